import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { rich, t } from "../base/text";
import type { Lesson } from "../model/lesson";
import { Poll_Phase } from "../proto/plan_pb";
import type { PosedQuestion } from "./posed_question";
import { QuestionText } from "./question_text";
import "./question_section.css";

export function Responded({ lesson, posed }: { lesson: Lesson; posed: PosedQuestion }): VNode {
  const responded = posed.poll?.responded ?? 0;
  // Somebody may have answered and left.
  const students = Math.max(lesson.classroom.value?.students ?? 0, responded);
  return <span class="responded">{rich("classroom.responded", { responded, students })}</span>;
}

/** The id of a question's wording, which describes the field that answers it. */
export const askedId = (question: number): string => `asked-${question}`;

/** Scrolls to the question when its spread or solution appears, which on a small screen is out of sight. */
export function QuestionSection({
  posed: { question, number, phase, quick },
  children,
}: {
  posed: PosedQuestion;
  children: ComponentChildren;
}): VNode {
  const ref = useRef<HTMLElement>(null);
  useEffect(() => {
    // Not away from an answer that is being written.
    const writes = document.activeElement instanceof HTMLTextAreaElement;
    if (phase !== Poll_Phase.ASKING && !writes) ref.current?.scrollIntoView({ block: "nearest" });
  }, [phase]);
  const nth = number && t("plans.question.nth", { number });
  return (
    <section
      ref={ref}
      class="question"
      aria-label={quick ? t("plans.quick.title") : nth || t("classroom.question.title")}
    >
      <div id={askedId(question.id)} class="asked">
        {nth && <small class="quiet">{nth}</small>}
        <QuestionText text={question.text} />
      </div>
      {children}
    </section>
  );
}
