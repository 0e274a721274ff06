import type { BenchSession } from "../../board/bench_session";
import { isNarrow } from "../../board/panels/side_panel";
import { hasChart, hasLab } from "./contents";

/**
 * Where the step's lab stands, if anywhere: beside the bench, under it, under it without its chart and rows, or in the
 * task's panel.
 */
export function placeOfLab(bench: BenchSession): "beside" | "under" | "brief" | "task" | undefined {
  const [step, panel] = [bench.lesson.step.value, bench.panel.value];
  if (!hasLab(step) || bench.cover.value) return undefined;
  if (isNarrow.value) return panel === "task" ? "task" : panel ? undefined : "under";
  if (panel === "graph" || panel === "table") return "brief";
  return hasChart(step) ? "beside" : "under";
}
