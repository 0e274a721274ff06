// Changes to a table, as the server takes them.
import { type MessageInitShape, create } from "@bufbuild/protobuf";
import { inOwnLanguage } from "../../base/library_text";
import { t } from "../../base/text";
import { worthIn } from "../../base/unit_algebra";
import { scaled } from "../../base/units";
import {
  type CellSchema,
  type Column,
  type DataTable,
  type Row,
  type TableChange,
  TableChangeSchema,
} from "../../proto/data_table_pb";
import type { Cell } from "../numbers/csv";
import { cellOf, isHidden, isWithheld } from "./cells";
import { inputsOf, isFormula, rescaled, rewritten } from "./formulas";

export type Change = TableChange["change"];
type ChangeInit = Exclude<MessageInitShape<typeof TableChangeSchema>, { $typeName: string }>["change"];
type ColumnInit = Partial<Omit<Column, "$typeName" | "$unknown">>;

export const changeOf = (change: ChangeInit): Change => create(TableChangeSchema, { change }).change;

function cellFor([column, cell]: readonly [number, Cell]): MessageInitShape<typeof CellSchema> {
  if (typeof cell === "number") return { column, value: { case: "number", value: cell } };
  return cell ? { column, value: { case: "text", value: cell } } : { column };
}

/** With id 0 it is added. `cells` are by column id. The server hides those that a teacher marks. */
export const putRow = (
  id: number,
  cells: Iterable<readonly [number, Cell]>,
  isSecret: (column: number) => boolean = () => false,
): Change =>
  changeOf({
    case: "putRow",
    value: { id, cells: Array.from(cells, (cell) => ({ ...cellFor(cell), hidden: isSecret(cell[0]) })) },
  });

/** A row's results, and perhaps a retyped cell. Those that rest on a hidden value say so themselves. */
export const putResults = (
  columns: readonly Column[],
  row: Row,
  cells: Iterable<readonly [number, Cell]>,
): Change =>
  putRow(row.id, cells, (id) =>
    columns.some(
      (column) => column.id === id && [...inputsOf(column, columns)].some((input) => isHidden(row, input)),
    ),
  );

/** Each number says what unit it is in, since a mate may change that while it waits. */
export function withUnits(changes: readonly Change[], columns: readonly Column[]): Change[] {
  const units = new Map(columns.map(({ id, unit }) => [id, unit]));
  return changes.map((change) => {
    if (change.case === "putColumn") units.set(change.value.id, change.value.unit);
    if (change.case !== "putRow") return change;
    const cells = change.value.cells.map((cell) =>
      cell.value.case === "number" ? { ...cell, unit: units.get(cell.column) } : cell,
    );
    return { ...change, value: { ...change.value, cells } };
  });
}

export const putColumn = (column: ColumnInit): Change => changeOf({ case: "putColumn", value: column });

/** Formulas go on meaning the same columns. Gives the reason if it cannot be done. */
export function deletingColumn({ columns }: DataTable, column: Column): Change[] | string {
  const others = columns.filter(({ id }) => id !== column.id);
  const user = others.find((each) => [...inputsOf(each, columns)].some(({ id }) => id === column.id));
  if (user) return t("measure.column.inUse", { label: inOwnLanguage(user.label) });
  return [changeOf({ case: "deleteColumn", value: column.id }), ...rewritten(columns, others).map(putColumn)];
}

/**
 * In a new unit, the column's numbers go on meaning the same, and so do the formulas that use them.
 * `from` is the unit that they are in. Gives the reason if it cannot be done.
 */
export function changingColumn(
  { columns, rows }: DataTable,
  changed: Column,
  from: string,
): Change[] | string {
  const { id, unit } = changed;
  const before = columns.find((each) => each.id === id);
  const numbers = rows.flatMap((row) => {
    const cell = cellOf(row, changed);
    return typeof cell === "number" ? { row: row.id, cell } : [];
  });
  // A new formula gives new numbers, and an empty unit is one that has yet to be named.
  const isNew = isFormula(changed) && changed.source !== before?.source;
  const worth = isNew || from === "" || unit === "" ? 1 : worthIn(from, unit);
  if (worth !== 1 && rows.some((row) => isWithheld(row, changed))) return t("measure.column.holdsSecrets");
  if (worth === undefined && numbers.length > 0) return t("measure.column.inconvertible", { from, unit });

  const renamed = columns.map((each) => (each.id === id ? changed : each));
  const formulas = rewritten(columns, renamed);
  const after = renamed.map((each) => formulas.find((formula) => formula.id === each.id) ?? each);
  const converts = worth !== undefined && worth !== 1;
  const puts = (converts ? rescaled(after, id, worth) : after).filter(
    (each, index) => each.id === id || each.source !== columns[index]?.source,
  );
  const cells = converts && !isFormula(changed) ? numbers : [];
  return [
    ...puts.map(putColumn),
    ...cells.map(({ row, cell }) => putRow(row, [[id, scaled(cell, worth ?? 1)]])),
  ];
}
