import { numeral } from "../../base/numerals";
import { parseQuantity } from "../../base/units";
import { toResolution } from "../../model/accuracy";
import type { Column, DataTable, Row } from "../../proto/data_table_pb";
import type { Cell } from "../numbers/csv";
import { formatSignificant, heading, tidy } from "../numbers/format";
import { calculator, inputsOf, isFormula } from "./formulas";
import { isSlider } from "./slider_sources";

/** The server's limit on a label. */
const MOST_CHARACTERS = 100;

const find = (row: Row, { id }: Pick<Column, "id">): Row["cells"][number] | undefined =>
  row.cells.find(({ column }) => column === id);

/** From students. */
export const isHidden = (row: Row, column: Pick<Column, "id">): boolean => find(row, column)?.hidden === true;

/** From this seat. */
export const isWithheld = (row: Row, column: Pick<Column, "id">): boolean =>
  isHidden(row, column) && find(row, column)?.value.case === undefined;

export const cellOf = (row: Row, column: Pick<Column, "id">): Cell =>
  isWithheld(row, column) ? "?" : find(row, column)?.value.value;

/** "250 g" in a column of kilograms is 0.25. Words are kept as text, but not a number that would be misread. */
export function parseCell(text: string, unit: string): { cell: Cell } | { problem: string } {
  const parsed = parseQuantity(text, unit);
  if ("value" in parsed) return { cell: parsed.value };
  return parsed.isNumber ? parsed : { cell: text.trim() || undefined };
}

/** Gives what works out a row's formulas, with one cell retyped. It leaves out those that rest on a withheld value. */
export function resultsIn(
  columns: readonly Column[],
): (row: Row, typed?: readonly [column: number, cell: Cell]) => Map<number, number | undefined> {
  const calculate = calculator(columns);
  const formulas = columns.filter(isFormula).map((column) => [column, ...inputsOf(column, columns)] as const);
  return (row, typed) => {
    const results = calculate((column) => (column.id === typed?.[0] ? typed[1] : cellOf(row, column)));
    for (const used of formulas)
      if (used.some((column) => isWithheld(row, column))) results.delete(used[0].id);
    return results;
  };
}

/** The label itself or, if one of the columns has it, with the first number that is free. */
export function freeLabel(wanted: string, columns: readonly Pick<Column, "label">[]): string {
  const numbered = (number: number): string => {
    const ending = number > 1 ? ` ${number}` : "";
    return (
      Array.from(wanted)
        .slice(0, MOST_CHARACTERS - ending.length)
        .join("") + ending
    );
  };
  let number = 1;
  while (columns.some(({ label }) => label === numbered(number))) number++;
  return numbered(number);
}

export const isMeasured = ({ source }: Column): boolean =>
  source !== "" && !source.includes(".set.") && !isSlider(source);

/** A measured value has four digits or those of its resolution, and a typed one those that were typed. */
export function showCell(cell: Cell, column: Column, resolution?: number): string {
  if (typeof cell !== "number") return cell ?? "";
  // One that was typed over, or is from another scene, must not be rounded to look like the rest.
  if (resolution && Number.isInteger(tidy(cell / resolution))) return toResolution(cell, resolution);
  return isMeasured(column) ? formatSignificant(cell, 4) : numeral(cell).replace(/^-/, "−");
}

/** With a header. */
export const rowsOf = ({ columns, rows }: DataTable): Cell[][] => [
  columns.map(({ label, unit }) => heading(label, unit)),
  ...rows.map((row) => columns.map((column) => cellOf(row, column))),
];
