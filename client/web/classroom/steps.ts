import { t } from "../base/text";
import type { Lesson } from "../model/lesson";
import { type Step, Step_Setting } from "../proto/plan_pb";

export const stepCount = (lesson: Lesson): number => lesson.plan.value?.steps.length ?? 0;

export const stepNumber = (lesson: Lesson): number => lesson.place.value?.step ?? 0;

export const stepOfAll = (lesson: Lesson): string =>
  t("plans.step.ofAll", { step: stepNumber(lesson) + 1, count: stepCount(lesson) });

/** The step that the teacher has brought the class to. Groups that set their own pace may be at others. */
export const classStep = ({ plan, classroom }: Lesson): Step | undefined =>
  plan.value?.steps[classroom.value?.step ?? 0];

/** Whether that step has everybody at the demonstration bench, in groups or not. */
export const isStepForAll = (lesson: Lesson): boolean =>
  (classStep(lesson)?.setting ?? Step_Setting.GROUPS) !== Step_Setting.GROUPS;

/** It names the step that this page has in that place, which may have moved meanwhile. */
export function goToStep(lesson: Lesson, place: number, keepBenches = false): Promise<unknown> {
  const id = lesson.plan.peek()?.steps[place]?.id;
  return lesson.command({ case: "goToStep", value: { step: place, id, keepBenches } });
}
