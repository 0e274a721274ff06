export const CODE_LENGTH = 6;
/** Of a personal code in a class. In a one-off lesson it is as long as the lesson's. */
export const LISTED_CODE_LENGTH = 8;

/** A lesson's code as the server knows it, however it was typed. */
export const cleanCode = (typed: string): string =>
  typed
    .normalize("NFKC")
    .toUpperCase()
    .replace(/[^A-Z0-9]/g, "");
