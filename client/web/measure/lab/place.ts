import type { BenchSession } from "../../board/bench_session";
import { isNarrow } from "../../board/panels/side_panel";
import { Spotlight_On } from "../../proto/classroom_pb";
import { hasLab, isTall } from "./contents";

/**
 * Where the step's lab stands, if anywhere: beside the bench, under it, under it without its chart and rows, or in the
 * task's panel.
 */
export function placeOfLab(bench: BenchSession): "beside" | "under" | "brief" | "task" | undefined {
  const [step, panel] = [bench.lesson.step.value, bench.panel.value];
  if (!hasLab(step) || bench.cover.value) return undefined;
  // A plot that the class is watching is in the task's panel, and would have a rival here.
  const shown = bench.lesson.classroom.value?.spotlight?.on;
  if (!bench.source.mayTouch.value && (shown === Spotlight_On.POOL || shown === Spotlight_On.TABLE))
    return undefined;
  if (isNarrow.value) return panel === "task" ? "task" : panel ? undefined : "under";
  if (panel === "graph" || panel === "table") return "brief";
  return isTall(step) ? "beside" : "under";
}
