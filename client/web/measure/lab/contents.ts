// What a step puts beside its bench.
import type { Step } from "../../proto/plan_pb";
import { wantedBy } from "../graph/suggestion";
import { fitAmong } from "../table/plot_fits";

/** The readings that it names, or else the one that its columns measure. */
export function graphedIn(step?: Step): string[] {
  const named = step?.display?.graph ?? [];
  return named.length > 0
    ? [...named]
    : wantedBy(step)
        .map(({ reading }) => reading)
        .slice(0, 1);
}

/** One that names a fit shows the plot of an earlier step's rows. */
export const hasPlot = (step?: Step): boolean =>
  (step?.columns.length ?? 0) > 1 || fitAmong(step?.display?.show) !== undefined;

/** Whether it has a chart or rows, which need a column of their own. */
export const isTall = (step?: Step): boolean =>
  graphedIn(step).length > 0 || hasPlot(step) || Boolean(step?.columns[0]);

export const hasLab = (step?: Step): boolean =>
  isTall(step) || Boolean(step?.display?.vary[0] ?? step?.display?.readings[0]);
