// How far a student's paper has come, as this device knows it.
import type { Lesson } from "../../model/lesson";
import { questionsOf } from "../../model/questions";
import { parseQuantity } from "../../base/units";
import { Verdict } from "../../proto/homework_pb";
import type { Question, Step } from "../../proto/plan_pb";
import { entryOf } from "../posed_question";
import { typedAnswer, waitingAnswer } from "../student/answering";
import { writingOf } from "./writing";

/** "unsent" is typed or chosen, and needs its button pressed. "unsaved" is a text that needs its writer. */
export type Progress = "unanswered" | "unsent" | "unsaved" | "sending" | "answered" | "right" | "wrong";

export function progressOf(lesson: Lesson, { id, unit }: Question): Progress {
  const { verdict = Verdict.UNANSWERED, value, closed } = entryOf(lesson, id) ?? {};
  const writing = writingOf(lesson).stateOf(id);
  if (writing === "saving" || writing === "waiting" || waitingAnswer(lesson, id) !== undefined)
    return "sending";
  if (writing !== "saved") return "unsaved";
  const typed = closed ? undefined : typedAnswer(lesson, id).value?.trim();
  if (typed) {
    const parsed = parseQuantity(typed, unit);
    if (!("value" in parsed) || parsed.value !== value) return "unsent";
  }
  if (verdict === Verdict.RIGHT) return "right";
  if (verdict === Verdict.WRONG) return "wrong";
  return verdict === Verdict.UNANSWERED ? "unanswered" : "answered";
}

/** A step's puzzle stands in the paper under the step's id. Absent if it has none. */
export function isSolved(lesson: Lesson, { id }: Step): boolean | undefined {
  const entry = entryOf(lesson, id);
  return entry && entry.verdict !== Verdict.UNANSWERED;
}

export const allQuestions = ({ plan }: Lesson): Question[] => plan.value?.steps.flatMap(questionsOf) ?? [];
