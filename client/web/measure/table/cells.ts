import { parseQuantity } from "../../model/units";
import type { Column, DataTable, Row } from "../../proto/data_table_pb";
import type { Cell } from "../numbers/csv";
import { bracketed, formatSignificant, heading } from "../numbers/format";
import { calculator, inputsOf, isFormula } from "./formulas";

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

const isMeasured = ({ source }: Column): boolean => source !== "" && !source.includes(".set.");

/** A measured value has four digits, and a typed one those that were typed. */
export function showCell(cell: Cell, column: Column): string {
  if (typeof cell !== "number") return cell ?? "";
  return isMeasured(column) ? formatSignificant(cell, 4) : String(cell).replace(/^-/, "−");
}

/** With a header. */
export const rowsOf = ({ columns, rows }: DataTable): Cell[][] => [
  columns.map(({ label, unit }) => heading(label, unit)),
  ...rows.map((row) => columns.map((column) => cellOf(row, column))),
];

/** Ways to straighten a curve, such as a pendulum's period against its length. */
export const POWERS = {
  "1": { name: "as it is", label: (label: string) => label, unit: (unit: string) => unit },
  "2": {
    name: "squared",
    label: (label: string) => `${label}, squared`,
    unit: (unit: string) => `${bracketed(unit)}²`,
  },
  "0.5": {
    name: "root",
    label: (label: string) => `root of ${label}`,
    unit: (unit: string) => `√${bracketed(unit)}`,
  },
  "-1": {
    name: "inverse",
    label: (label: string) => `1 / ${label}`,
    unit: (unit: string) => `1/${bracketed(unit)}`,
  },
} as const;

export interface PlotAxis {
  readonly column: Column;
  readonly power: keyof typeof POWERS;
}

/** By column id. */
export type AxisChoices = Partial<Record<"up" | "across", { id: number; power: PlotAxis["power"] }>>;

export const axisLabel = ({ column, power }: PlotAxis): string => POWERS[power].label(column.label);
export const axisUnit = ({ column, power }: PlotAxis): string =>
  column.unit && POWERS[power].unit(column.unit);

/** What was set goes across and what was measured up. A formula stands in for the columns that it uses. */
export function usualAxes({ columns, rows: all }: DataTable): { across?: Column; up?: Column } {
  // A table may hold one experiment after another, and the newest has the last columns.
  const holding = (column: Column, type: string): Row[] =>
    all.filter((row) => typeof cellOf(row, column) === type && !isWithheld(row, column));
  const figures = columns.filter((each) => holding(each, "number").length > holding(each, "string").length);
  const rows = figures.map((column) => holding(column, "number")).pop() ?? all;
  const measured = (column: Column): boolean =>
    [column, ...inputsOf(column, columns)].some((each) => !isFormula(each) && isMeasured(each));
  const numeric = columns
    .filter(
      (column) => 2 * rows.filter((row) => typeof cellOf(row, column) === "number").length >= rows.length,
    )
    .sort((a, b) => Number(measured(a)) - Number(measured(b)));
  const used = new Set(numeric.flatMap((column) => [...inputsOf(column, columns)]));
  const outcomes = numeric.filter((column) => !used.has(column));
  const [across, ...others] = [outcomes, numeric].find(({ length }) => length > 1) ?? columns;
  return { across, up: others.find(measured) ?? others[0] };
}

/** The rows that have a number on both axes, from left to right. */
export function pointsOf(
  rows: readonly Row[],
  across: PlotAxis,
  up: PlotAxis,
): { xs: number[]; ys: number[] } {
  const value = (row: Row, { column, power }: PlotAxis): number => {
    const cell = cellOf(row, column);
    return typeof cell === "number" ? cell ** Number(power) : NaN;
  };
  const points = rows
    .map((row) => ({ x: value(row, across), y: value(row, up) }))
    .filter(({ x, y }) => Number.isFinite(x) && Number.isFinite(y))
    .sort((a, b) => a.x - b.x);
  return { xs: points.map(({ x }) => x), ys: points.map(({ y }) => y) };
}
