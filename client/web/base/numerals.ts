// Digits as this person's language writes them.
import { wording } from "./language";

/** For a number that is to be shown, or its digits as JavaScript writes them: "1.5" is "1,5" in German. */
export const numeral = (number: number | string): string => String(number).replace(".", wording.value.mark);

/** A Chinese keyboard types "１２。５". Other letters stay, since "m²" and "½" would not mean the same in plain ones. */
export const inPlainDigits = (typed: string): string =>
  typed.replace(/[！-～]/g, (wide) => wide.normalize("NFKC")).replace(/。(?=\d)/g, ".");
