import type { VNode } from "preact";
import { t } from "../base/text";
import { answerText } from "../classroom/tally";
import { Words } from "../prose/prose";
import { type Paper_Entry, Verdict } from "../proto/homework_pb";
import type { Question } from "../proto/plan_pb";
import "./given.css";

/** What a student answered. A puzzle's entry has only its verdict. */
export function Given({ question, entry }: { question?: Question; entry?: Paper_Entry }): VNode {
  const { value, text = "", verdict = Verdict.UNANSWERED } = entry ?? {};
  const answer = question && value !== undefined ? answerText(question, value) : text;
  return (
    <blockquote class={answer ? "given-answer prose" : "given-answer quiet"} dir="auto">
      {answer && value !== undefined ? (
        <Words inline text={answer} />
      ) : (
        answer || t(verdict === Verdict.UNANSWERED ? "marks.answer.none" : "marks.answer.solved")
      )}
    </blockquote>
  );
}
