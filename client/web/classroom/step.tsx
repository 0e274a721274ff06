import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Lesson } from "../model/lesson";
import { unbroken } from "../model/units";

export const stepCount = (lesson: Lesson): number => lesson.plan.value?.steps.length ?? 0;

export const stepNumber = (lesson: Lesson): number => lesson.place.value?.step ?? 0;

export const stepOfAll = (lesson: Lesson): string => `Step ${stepNumber(lesson) + 1} of ${stepCount(lesson)}`;

/** It names the step that this page has in that place, which may have moved meanwhile. */
export function goToStep(lesson: Lesson, place: number, keepBenches = false): Promise<unknown> {
  const id = lesson.plan.peek()?.steps[place]?.id;
  return lesson.command({ case: "goToStep", value: { step: place, id, keepBenches } });
}

/** A double click is one decision, even if the button has a new job by its second half. */
export const once =
  (act: () => unknown) =>
  ({ detail }: MouseEvent): unknown =>
    detail > 1 ? undefined : act();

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
