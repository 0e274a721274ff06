// Columns that are worked out from the rest of their row. Their cells hold plain numbers, like any other.
import { inOwnLanguage } from "../../base/library_text";
import { t } from "../../base/text";
import type { Column } from "../../proto/data_table_pb";
import type { Cell } from "../numbers/csv";
import { tidy } from "../numbers/format";
import {
  type Formula,
  inPlainSigns,
  parseFormula,
  parseStored,
  renameIn,
  withOwnMark,
} from "../numbers/formula";

type Heading = Pick<Column, "id" | "label" | "source">;

export const isFormula = ({ source }: Pick<Column, "source">): boolean => source.startsWith("=");
export const letterOf = (index: number): string => String.fromCharCode("A".charCodeAt(0) + index);

const named = <Each extends Heading>(columns: readonly Each[], name: string): Each | undefined =>
  columns.find(({ label }, index) => name === letterOf(index) || name === `[${label}]`);

function formulaOf(column: Heading): Formula | undefined {
  const parsed = isFormula(column) ? parseStored(column.source) : undefined;
  return parsed && "names" in parsed ? parsed : undefined;
}

/** Every column that a formula uses, itself or through other formulas. */
export function inputsOf<Each extends Heading>(column: Heading, columns: readonly Each[]): Set<Each> {
  const inputs = new Set<Each>();
  const gather = (user: Heading): void => {
    for (const name of formulaOf(user)?.names ?? []) {
      const input = named(columns, name);
      if (!input || inputs.has(input)) continue;
      inputs.add(input);
      gather(input);
    }
  };
  gather(column);
  return inputs;
}

export const withOwnLabels = (formula: string): string =>
  renameIn(formula, (name) => (name.startsWith("[") ? `[${inOwnLanguage(name.slice(1, -1))}]` : name));

/** With the labels and the decimal mark that this person sees. */
export const asRead = (formula: string): string => withOwnMark(withOwnLabels(formula));

/** With the labels as the table has them, so that it means the same to those who read another language. */
export function asStored(typed: string, columns: readonly Heading[]): string {
  const stored = (name: string): string => {
    const column = named(columns, name)
      ? undefined
      : columns.find(({ label }) => name === `[${inOwnLanguage(label)}]`);
    return column ? `[${column.label}]` : name;
  };
  return isFormula({ source: typed }) ? renameIn(inPlainSigns(typed), stored) : typed;
}

/** What is wrong with the formula of one of the columns, if anything. Its numbers are read as they were `typed`. */
export function problemWith(
  column: Heading,
  columns: readonly Heading[],
  typed = column.source,
): string | undefined {
  const parsed = parseFormula(typed);
  if ("problem" in parsed) return parsed.problem;
  const unknown = formulaOf(column)?.names.find((name) => !named(columns, name));
  if (unknown) return t("measure.formula.noColumn", { name: unknown });
  return inputsOf(column, columns).has(column) ? t("measure.formula.circular") : undefined;
}

/** Gives what works out a row's formulas, by column id. One that lacks a number has no result. */
export function calculator(
  columns: readonly Heading[],
): (cellIn: (column: Heading) => Cell) => Map<number, number | undefined> {
  const formulas = new Map(columns.filter(isFormula).map((column) => [column, formulaOf(column)]));
  return (cellIn) => {
    const results = new Map<number, number | undefined>();
    const numberIn = (column: Heading | undefined): number => {
      if (column && formulas.has(column) && !results.has(column.id)) {
        // Set first, so that formulas which use each other come to an end.
        results.set(column.id, undefined);
        const value = formulas.get(column)?.evaluate((name) => numberIn(named(columns, name))) ?? NaN;
        if (Number.isFinite(value)) results.set(column.id, tidy(value));
      }
      const cell = column && (formulas.has(column) ? results.get(column.id) : cellIn(column));
      return typeof cell === "number" ? cell : NaN;
    };
    columns.forEach(numberIn);
    return results;
  };
}

/** Short enough for a heading. */
export const inLetters = ({ source }: Heading, columns: readonly Heading[]): string =>
  renameIn(withOwnMark(source), (name) => {
    const column = named(columns, name);
    return column ? letterOf(columns.indexOf(column)) : name;
  }).replace(/\s/g, "");

/** The formulas that must be written anew, to mean the same columns after one is renamed or deleted. */
export function rewritten<Each extends Heading>(before: readonly Heading[], after: readonly Each[]): Each[] {
  const rename = (name: string): string => {
    const index = after.findIndex(({ id }) => id === named(before, name)?.id);
    const label = after[index]?.label;
    if (label === undefined) return name;
    return name === `[${label}]` ? name : letterOf(index);
  };
  return after.filter(isFormula).flatMap((column) => {
    const source = renameIn(column.source, rename);
    return source === column.source ? [] : { ...column, source };
  });
}

/** The same columns, once each number in one of them is to be `worth` times as large. */
export function rescaled<Each extends Heading>(columns: readonly Each[], id: number, worth: number): Each[] {
  const times = (factor: number): string => {
    const [operator, number] = factor < 1 ? ["/", 1 / factor] : ["*", factor];
    return `${operator}${Number(number.toPrecision(12))}`;
  };
  const asBefore = (name: string): string =>
    named(columns, name)?.id === id ? `(${name}${times(1 / worth)})` : name;
  return columns.map((column) => {
    if (!isFormula(column)) return column;
    const source =
      column.id === id ? `=(${column.source.slice(1)})${times(worth)}` : renameIn(column.source, asBefore);
    return { ...column, source };
  });
}
