// A pasted or saved list as rows of tidy cells.
import Papa from "papaparse";
import { t } from "../../base/text";
import { type Row, holdsHeadings } from "./columns";

/** As the server tidies a name, and with an accent and its letter as one, which a Mac keeps apart. */
export const tidied = (text: string): string =>
  text
    .normalize("NFC")
    .replace(/\s/g, " ")
    .replace(/[\p{Cc}\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069]/gu, "")
    .replace(/ +/g, " ")
    .trim();

/** A comma comes last, since names hold commas too. */
function separatorOf(text: string): string {
  const lines = text
    .replace(/"[^"]*"/g, "x")
    .split("\n")
    .filter((line) => line.trim() !== "");
  const parts = (separator: string): boolean =>
    2 * lines.filter((line) => line.includes(separator)).length >= lines.length;
  return ["\t", ";", "|"].find(parts) ?? ",";
}

export function rowsIn(typed: string): { rows: Row[]; problem?: string } {
  const [, declared, text = ""] =
    /^\ufeff?(?:"?sep=(.)"?[,;\t]*\n)?(.*)/is.exec(typed.replace(/\r\n?/g, "\n")) ?? [];
  const delimiter = declared ?? separatorOf(text);
  const { data, errors } = Papa.parse<string[]>(text.replace(/(^|[,;\t]) +"/gm, '$1"'), {
    delimiter,
    newline: "\n",
  });
  const [error] = errors;
  if (error) return { rows: [], problem: t("classes.import.openQuote", { row: (error.row ?? 0) + 1 }) };
  const filled = data.filter((row) => row.some((cell) => tidied(cell) !== ""));
  // No spreadsheet puts a space after its commas, so "Curie, Marie" is one name.
  const isInverted =
    delimiter === "," &&
    !filled.some((row) => row.length > 1 && holdsHeadings(row)) &&
    filled.every((row) => row.length <= 2 && (row[1] ?? " ").startsWith(" "));
  const rows = filled.map((row) => (isInverted ? [row.join(",")] : row).map(tidied));
  // Names that were typed on one line.
  const [only = []] = rows;
  const isOneLine =
    rows.length === 1 && only.length > 2 && !holdsHeadings(only) && !only.some((cell) => /[\d@]/.test(cell));
  return { rows: isOneLine ? only.filter(Boolean).map((cell) => [cell]) : rows };
}
