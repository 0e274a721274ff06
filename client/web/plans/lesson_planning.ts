// What a teacher is typing in a running lesson: a change to its plan, or a question beside it.
import { type Signal, signal } from "@preact/signals";
import { Draft } from "../base/drafts";
import type { Lesson } from "../model/lesson";
import { lessonsDraft } from "./draft_names";
import { Editing } from "./editing";
import type { QuestionDraft } from "./plan_draft";

interface Planning {
  readonly editing: Editing;
  readonly asking: Signal<boolean>;
  readonly settingUncertainty: Signal<boolean>;
  /** It waits here if its dialog is closed. */
  readonly question: Draft<QuestionDraft>;
}

const plannings = new WeakMap<Lesson, Planning>();

export function planningOf(lesson: Lesson): Planning {
  const planning = plannings.get(lesson) ?? {
    editing: new Editing(() => lessonsDraft(lesson, "plan")),
    asking: signal(false),
    settingUncertainty: signal(false),
    question: new Draft<QuestionDraft>(() => lessonsDraft(lesson, "question")),
  };
  plannings.set(lesson, planning);
  return planning;
}
