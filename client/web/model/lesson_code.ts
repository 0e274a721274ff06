export const CODE_LENGTH = 6;

/** A lesson's code as the server knows it, however it was typed. */
export const cleanCode = (typed: string): string =>
  typed
    .normalize("NFKC")
    .toUpperCase()
    .replace(/[^A-Z0-9]/g, "");
