import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { rich, t } from "../base/text";
import { unbroken } from "../base/units";
import type { Lesson } from "../model/lesson";
import { Poll_Phase } from "../proto/plan_pb";
import type { PosedQuestion } from "./posed_question";
import "./question_section.css";

export function Responded({ lesson, posed }: { lesson: Lesson; posed: PosedQuestion }): VNode {
  const responded = posed.poll?.responded ?? 0;
  // Somebody may have answered and left.
  const students = Math.max(lesson.classroom.value?.students ?? 0, responded);
  return <span class="responded">{rich("classroom.responded", { responded, students })}</span>;
}

/** Scrolls to the question when its spread or solution appears, which on a small screen is out of sight. */
export function QuestionSection({
  posed: { question, phase, quick },
  children,
}: {
  posed: PosedQuestion;
  children: ComponentChildren;
}): VNode {
  const ref = useRef<HTMLElement>(null);
  useEffect(() => {
    if (phase !== Poll_Phase.ASKING) ref.current?.scrollIntoView({ block: "nearest" });
  }, [phase]);
  return (
    <section
      ref={ref}
      class="question"
      aria-label={quick ? t("plans.quick.title") : t("classroom.question.title")}
    >
      <p class="asked prose">{unbroken(question.text)}</p>
      {children}
    </section>
  );
}
