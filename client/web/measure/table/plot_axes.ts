// What a plot of a table has on its axes.
import { inOwnLanguage } from "../../base/library_text";
import { t } from "../../base/text";
import type { Column, DataTable, Row } from "../../proto/data_table_pb";
import { bracketed } from "../numbers/format";
import { cellOf, isMeasured, isWithheld } from "./cells";
import { inputsOf, isFormula } from "./formulas";
import type { FitName } from "./plot_fits";

/** Ways to straighten a curve, such as a pendulum's period against its length. */
export const POWERS = {
  "1": { name: "measure.plot.plain", label: (label: string) => label, unit: (unit: string) => unit },
  "2": {
    name: "measure.plot.squared",
    label: (label: string) => t("measure.plot.squareOf", { label }),
    unit: (unit: string) => `${bracketed(unit)}²`,
  },
  "0.5": {
    name: "measure.plot.root",
    label: (label: string) => t("measure.plot.rootOf", { label }),
    unit: (unit: string) => `√${bracketed(unit)}`,
  },
  "-1": {
    name: "measure.plot.inverse",
    label: (label: string) => `1 / ${label}`,
    unit: (unit: string) => `1/${bracketed(unit)}`,
  },
} as const;

export interface PlotAxis {
  readonly column: Column;
  readonly power: keyof typeof POWERS;
}

/** The axes are by column id. */
export type AxisChoices = Partial<
  Record<"up" | "across", { id: number; power: PlotAxis["power"] }> & { fit: FitName }
>;

export const axisLabel = ({ column, power }: PlotAxis): string =>
  POWERS[power].label(inOwnLanguage(column.label));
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
