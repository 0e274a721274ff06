// Taking a change to a table back, when others may have changed the table since.
import { worthIn } from "../../base/unit_algebra";
import { scaled } from "../../base/units";
import type { Column, DataTable, Row } from "../../proto/data_table_pb";
import { cellOf, isHidden } from "./cells";
import { type Change, changeOf, putRow } from "./changes";
import { isFormula } from "./formulas";

/** A change, and the one that it takes back. */
export interface Move {
  readonly change: Change;
  readonly undoes?: Change;
}

/** `id` is what the change was answered with. */
export function inverseOf({ change, undoes }: Move, before: DataTable, id: number): Change | undefined {
  if (change.case === "restore") return undoes;
  if (change.case === "putRow") {
    const row = before.rows.find((each) => each.id === change.value.id);
    if (change.value.id === 0) return changeOf({ case: "deleteRow", value: id });
    return (
      row &&
      putRow(
        id || row.id,
        change.value.cells.map(({ column }) => [column, cellOf(row, { id: column })]),
        (column) => isHidden(row, { id: column }),
      )
    );
  }
  if (change.case !== "putColumn") return changeOf({ case: "restore", value: id });
  const column = before.columns.find((each) => each.id === change.value.id);
  if (change.value.id === 0) return changeOf({ case: "deleteColumn", value: id });
  return column && { case: "putColumn", value: column };
}

/** Whether somebody has typed over a cell since. */
export function isInTheWay({ change, undoes }: Move, { columns, rows }: DataTable): boolean {
  if (change.case !== "putRow" || undoes?.case !== "putRow") return false;
  const row = rows.find(({ id }) => id === change.value.id);
  return columns
    .filter((column) => !isFormula(column) && change.value.cells.some((cell) => cell.column === column.id))
    .some(
      (column) => row && [change, undoes].every(({ value }) => cellOf(value, column) !== cellOf(row, column)),
    );
}

function converted(rows: readonly Row[], from: Column | undefined, to: Column): Move[] {
  const worth = from?.unit && to.unit && !isFormula(to) ? (worthIn(from.unit, to.unit) ?? 1) : 1;
  return rows.flatMap((row) => {
    const cell = cellOf(row, to);
    return worth !== 1 && typeof cell === "number"
      ? { change: putRow(row.id, [[to.id, scaled(cell, worth)]]) }
      : [];
  });
}

/** With the conversions for a row that comes back to another unit, and for a unit that comes back to other rows. */
export function withConversions(moves: readonly Move[], then: DataTable, now: DataTable): Move[] {
  const columnIn = ({ columns }: DataTable, { id }: Column): Column | undefined =>
    columns.find((each) => each.id === id);
  const isSet = ({ id }: Row): boolean =>
    moves.some(({ change }) => change.case === "putRow" && change.value.id === id);
  const conversions = moves.flatMap(({ change, undoes }) => {
    if (change.case === "putColumn")
      return converted(
        now.rows.filter((row) => !isSet(row)),
        columnIn(now, change.value),
        change.value,
      );
    const back = then.rows.filter(
      ({ id }) => undoes?.case === "clear" || (undoes?.case === "deleteRow" && undoes.value === id),
    );
    return now.columns.flatMap((column) => converted(back, columnIn(then, column), column));
  });
  return [...moves, ...conversions];
}
