// A table as it will be, once the server has the changes that wait.
import { equals } from "@bufbuild/protobuf";
import type { Waiting } from "../../net/outbox";
import { tableChangeIn } from "../../net/work";
import { CellSchema, type DataTable, type Row } from "../../proto/data_table_pb";
import type { Command } from "../../proto/messages_pb";
import type { Change } from "./changes";

const filled = ({ cells }: Row): Row["cells"] => cells.filter(({ value }) => value.case !== undefined);

const sameCells = (a: Row, b: Row): boolean =>
  filled(a).length === filled(b).length &&
  filled(a).every((cell) =>
    b.cells.some((other) => equals(CellSchema, cell, { ...other, hidden: cell.hidden, unit: cell.unit })),
  );

function withCells(row: Row, given: Row): Row {
  const others = row.cells.filter(({ column }) => !given.cells.some((cell) => cell.column === column));
  return { ...row, cells: [...others, ...filled(given)] };
}

/** One that was sent may be in the table already, with only its answer still to come. It is then
 * newer than `sentAfter`, the table's last id at the time. */
function applied(table: DataTable, change: Change, id: number, sentAfter?: number): DataTable {
  const { columns, rows } = table;
  const wasSent = sentAfter !== undefined;
  if (change.case === "deleteRow") return { ...table, rows: rows.filter((each) => each.id !== change.value) };
  if (change.case === "deleteColumn")
    return { ...table, columns: columns.filter((each) => each.id !== change.value) };
  if (change.case === "clear") return { ...table, rows: [], columns: change.value.columnsToo ? [] : columns };
  if (change.case === "putRow") {
    const row = change.value;
    if (row.id !== 0)
      return { ...table, rows: rows.map((each) => (each.id === row.id ? withCells(each, row) : each)) };
    const isThere =
      wasSent && table.rows.some((each) => each.id === id || (each.id > sentAfter && sameCells(row, each)));
    return isThere ? table : { ...table, rows: [...rows, { ...row, id }] };
  }
  if (change.case !== "putColumn") return table;
  const column = change.value;
  if (column.id !== 0)
    return { ...table, columns: columns.map((each) => (each.id === column.id ? column : each)) };
  const isThere = wasSent && columns.some(({ label }) => label === column.label);
  return isThere ? table : { ...table, columns: [...columns, { ...column, id }] };
}

export function withWaiting(
  table: DataTable,
  waiting: readonly Waiting[],
  lastIdBefore: (command: Command) => number = () => 0,
): DataTable {
  const changes = waiting.map(({ command }) => tableChangeIn(command.action));
  const restored = changes.flatMap((change) => (change?.case === "restore" ? change.value : []));
  return waiting.reduce((so, { command, tableId = 0, unsaved }, index) => {
    const change = changes[index];
    return !change || unsaved || restored.includes(tableId)
      ? so
      : applied(so, change, tableId, command.number > 0n ? lastIdBefore(command) : undefined);
  }, table);
}

/** Without a column, whether the row itself waits; and without a row, the column. */
export function waits(
  waiting: readonly Waiting[],
  { row, column }: { row?: number; column?: number },
): boolean {
  return waiting.some(({ command, tableId }) => {
    const change = tableChangeIn(command.action);
    if (change?.case === "putColumn") return row === undefined && (tableId ?? change.value.id) === column;
    if (change?.case !== "putRow" || (tableId ?? change.value.id) !== row) return false;
    return tableId !== undefined || change.value.cells.some((cell) => cell.column === column);
  });
}
