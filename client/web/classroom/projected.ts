// The graph and the readings on the projector: the teacher's choice, or else the step's.
import { AGAINST } from "../measure/display";
import type { Graph } from "../measure/graph/graph";
import type { Lesson } from "../model/lesson";
import { Poll_Phase } from "../proto/plan_pb";
import { prediction, stepQuestions } from "./posed_question";
import { isStepForAll } from "./steps";

/** These stand among the sources in a spotlight's lists. An empty list is the step's, so none needs a word. */
export const NONE = "none";
export const STACKED = "stacked";

export type Measure = "graph" | "readings";

export const sourcesAmong = (list: readonly string[]): string[] => list.filter((name) => name.includes("."));

function listOf(sources: readonly string[], stacked: boolean, against: boolean): string[] {
  return [...sources, ...(against ? [AGAINST] : stacked && sources.length > 0 ? [STACKED] : [])];
}

/** A graph as a spotlight has it. */
export function listFor({ listed, across, wantsStack }: Graph): string[] {
  const quantities = [...listed.value, ...(across.value ? [across.value] : [])];
  return listOf(
    quantities.map(({ source }) => source),
    wantsStack.value,
    across.value !== undefined,
  );
}

export function stepsOwn(lesson: Lesson, measure: Measure): readonly string[] {
  const display = lesson.step.value?.display;
  if (!display || measure === "readings") return display?.readings ?? [];
  return listOf(display.graph, display.stacked, display.show.includes(AGAINST));
}

/** Even a bench at rest has its tensions and accelerations, and its graph may hold a rehearsal. */
function isPredicting(lesson: Lesson, atStart: boolean): boolean {
  const open = stepQuestions(lesson).some(({ phase }) => phase !== Poll_Phase.REVEALED);
  return isStepForAll(lesson) && (prediction(lesson)?.phase === Poll_Phase.ASKING || (open && atStart));
}

/** `atStart` is whether the bench or replay that is shown has yet to run. */
export function projected(lesson: Lesson, measure: Measure, atStart: boolean): readonly string[] {
  const chosen = lesson.classroom.value?.spotlight?.[measure] ?? [];
  if (chosen.length > 0) return chosen.filter((name) => name !== NONE);
  return isPredicting(lesson, atStart) ? [] : stepsOwn(lesson, measure);
}
