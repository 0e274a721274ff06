// A bench has one table for a whole lesson, which may hold one experiment after another.
import { cellOf } from "../../measure/table/cells";
import type { Column, Row } from "../../proto/data_table_pb";
import type { Report } from "../../proto/homework_pb";
import type { Step } from "../../proto/plan_pb";

export interface Experiment {
  readonly columns: readonly Column[];
  readonly rows: readonly Row[];
  /** Those that plot its columns. */
  readonly steps: readonly Step[];
  /** Of the last step that has a part in it. Without a plan it is 0. */
  readonly place: number;
}

interface Gathered {
  columns: Column[];
  /** Those that no earlier experiment has. A row belongs to it if it fills one of them. */
  own: Column[];
  steps: Step[];
  place: number;
}

const fills = (row: Row, columns: readonly Column[]): boolean =>
  columns.some((column) => cellOf(row, column) !== undefined);

/** Every cell is in one of them, and none is empty. */
export function experimentsIn({ table, plan }: Pick<Report, "table" | "plan">): Experiment[] {
  const { columns: all = [], rows = [] } = table ?? {};
  const gathered: Gathered[] = [];
  const isNew = (column: Column): boolean => !gathered.some(({ own }) => own.includes(column));
  plan?.steps.forEach((step, place) => {
    const columns = all.filter(({ planned }) => step.columns.some(({ id }) => id === planned));
    if (columns.length === 0) return;
    const own = columns.filter(isNew);
    const steps = columns.length > 1 ? [step] : [];
    // A step may repeat an experiment, or add one column to the last.
    const earlier =
      gathered.find((each) => columns.every((column) => each.columns.includes(column))) ??
      (steps.length === 0 || own.length === 0 ? gathered[gathered.length - 1] : undefined);
    if (!earlier) return void gathered.push({ columns, own, steps, place });
    earlier.columns.push(...columns.filter((column) => !earlier.columns.includes(column)));
    earlier.own.push(...own);
    earlier.steps.push(...steps);
    earlier.place = place;
  });

  // A student's own column goes with the experiment that it shares most rows with.
  const rest: Gathered = {
    columns: [],
    own: [],
    steps: [],
    place: Math.max((plan?.steps.length ?? 0) - 1, 0),
  };
  for (const column of all.filter(isNew)) {
    const shared = gathered.map(
      ({ own }) => rows.filter((row) => fills(row, own) && fills(row, [column])).length,
    );
    const most = Math.max(...shared);
    const home = (most > 0 ? gathered[shared.lastIndexOf(most)] : undefined) ?? rest;
    home.columns.push(column);
    home.own.push(column);
  }
  return [...gathered, rest]
    .map(({ own, ...each }) => ({ ...each, rows: rows.filter((row) => fills(row, own)) }))
    .filter((each) => each.rows.length > 0);
}
