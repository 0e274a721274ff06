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

function textCell(text: string): string {
  const guard = LIKE_FORMULA.test(text) || LIKE_VALUE.test(text) ? "'" : "";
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
