// The commands that hold what somebody has written down. They are worth as much later as now.
import { t } from "../base/text";
import type { TableChange } from "../proto/data_table_pb";
import type { Command } from "../proto/messages_pb";

type Action = Command["action"];

const WORK: readonly Action["case"][] = ["changeTable", "respond", "renameStudent", "renameSave"];

export const isWork = (action: Action): boolean => WORK.includes(action.case);

export const tableChangeIn = (action: Action): TableChange["change"] | undefined =>
  action.case === "changeTable" ? action.value.change : undefined;

function changeInWords(change: TableChange["change"]): string {
  if (change.case === "putColumn") return t("net.work.column", { label: change.value.label });
  if (change.case === "restore") return t("net.work.restoring");
  if (change.case !== "putRow") return t("net.work.deletion");
  const values = change.value.cells.flatMap(({ value }) => value.value ?? []).join("; ");
  if (change.value.id === 0) return values ? t("net.work.row", { values }) : t("net.work.newRow");
  return values ? t("net.work.cells", { values }) : t("net.work.emptying");
}

/** The subject of a sentence, with enough in it to do the work again. */
export function inWords(action: Action): string {
  if (action.case === "changeTable") return changeInWords(action.value.change);
  if (action.case === "respond") return t("net.work.answer");
  if (action.case === "renameStudent") return t("net.work.nickname", { nickname: action.value.nickname });
  if (action.case === "renameSave") return t("net.work.saveName", { name: action.value.name });
  return t("net.work.change");
}

/** Replaces every id of a column, a row or a deletion that a command names. */
export function mapTableIds(action: Action, replace: (id: number) => number): void {
  const change = tableChangeIn(action);
  if (change?.case === "putRow") for (const cell of change.value.cells) cell.column = replace(cell.column);
  if (change?.case === "putRow" || change?.case === "putColumn") change.value.id = replace(change.value.id);
  else if (change?.case && change.case !== "clear") change.value = replace(change.value);
}

export function tableIdsIn(action: Action): number[] {
  const ids: number[] = [];
  mapTableIds(action, (id) => (ids.push(id), id));
  return ids;
}

/** Whether its answer gives the id of a new column, row or deletion. */
export function makesTableId(action: Action): boolean {
  const change = tableChangeIn(action);
  if (change?.case === "putRow" || change?.case === "putColumn") return change.value.id === 0;
  return change !== undefined && change.case !== "restore";
}
