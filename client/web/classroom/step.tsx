import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Lesson } from "../model/lesson";
import { unbroken } from "../model/units";
import { type Step, Step_Setting } from "../proto/plan_pb";

export const stepCount = (lesson: Lesson): number => lesson.plan.value?.steps.length ?? 0;

export const stepNumber = (lesson: Lesson): number => lesson.place.value?.step ?? 0;

export const stepOfAll = (lesson: Lesson): string => `Step ${stepNumber(lesson) + 1} of ${stepCount(lesson)}`;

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

export function Task({ lesson }: { lesson: Lesson }): VNode {
  const { id, title, task } = lesson.step.value ?? {};
  const ref = useRef<HTMLDivElement>(null);
  useEffect(() => ref.current?.closest(".body")?.scrollTo(0, 0), [id]);
  // It takes the focus, so that a panel with nothing but text can be scrolled by keyboard.
  return (
    <div ref={ref} class="task" tabIndex={0}>
      <small class="quiet">{stepOfAll(lesson)}</small>
      {title && <h3>{title}</h3>}
      {task && <p class="prose">{unbroken(task)}</p>}
    </div>
  );
}
