export type Cell = number | string | null | undefined;

/** A spreadsheet that writes decimal commas expects semicolons between cells. */
export const DIALECTS = {
  comma: { separator: ",", decimal: "." },
  semicolon: { separator: ";", decimal: "," },
} as const;

export type Dialect = keyof typeof DIALECTS;

/** Without it, Excel reads "m/s²" and "Zoë" in a legacy encoding. */
const BYTE_ORDER_MARK = "\ufeff";
const LIKE_FORMULA = /^\s*[=+\-@＝＋－＠]|^[\t\r\n]/;
/** What a spreadsheet would turn into a number, a date, a time or a truth value, quoted or not. */
const LIKE_VALUE = /^\s*(?:[(.,$€£]*\d[\d\s.,:/%()$€£e+-]*(?:[ap]m)?|true|false)\s*$/i;
/** The same for a date with its month in words, such as the second student who is called June. */
const LIKE_DATE =
  /^(?=.*\d)[\d\s.,/-]*(?:(?:jan|ene|feb|m[aä][ryi]|a[pb]r|ju[nl]|aug|ago|sep|o[ck]t|nov|d[ei][cz])(?:r?uary?|ch|zo?|i?o|il|[eiyt]|ust|t?ember|ober)?|月\d*日?)[\d\s.,/-]*$/i;

function textCell(text: string): string {
  const guard = [LIKE_FORMULA, LIKE_VALUE, LIKE_DATE].some((like) => like.test(text)) ? "'" : "";
  return `"${guard}${text.replace(/"/g, '""')}"`;
}

export function toCsv(rows: readonly (readonly Cell[])[], dialect: Dialect): string {
  const { separator, decimal } = DIALECTS[dialect];
  const write = (cell: Cell): string => {
    if (typeof cell === "number") return Number.isFinite(cell) ? String(cell).replace(".", decimal) : "";
    return cell ? textCell(cell) : "";
  };
  return BYTE_ORDER_MARK + rows.map((row) => `${row.map(write).join(separator)}\r\n`).join("");
}
