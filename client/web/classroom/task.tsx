import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { inOwnLanguage } from "../base/library_text";
import type { Lesson } from "../model/lesson";
import { Prose } from "../prose/prose";
import { stepOfAll } from "./steps";
import "./task.css";

export function Task({ lesson }: { lesson: Lesson }): VNode {
  const { id, title, task } = lesson.step.value ?? {};
  const ref = useRef<HTMLDivElement>(null);
  useEffect(() => ref.current?.closest(".body")?.scrollTo(0, 0), [id]);
  // It takes the focus, so that a panel with nothing but text can be scrolled by keyboard.
  return (
    <div ref={ref} class="task" tabIndex={0}>
      <small class="quiet">{stepOfAll(lesson)}</small>
      {title && <h3>{inOwnLanguage(title)}</h3>}
      {task && <Prose text={inOwnLanguage(task)} />}
    </div>
  );
}
