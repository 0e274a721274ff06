import type { VNode } from "preact";
import { useId, useMemo, useState } from "preact/hooks";
import { t } from "../../base/text";
import { parseQuantity } from "../../base/units";
import type { Lesson } from "../../model/lesson";
import { Poll_Phase } from "../../proto/plan_pb";
import { Button } from "../../widgets/button";
import type { PosedQuestion } from "../posed_question";
import { QuestionSection } from "../question_section";
import { ShownSpread } from "../spread";
import { answerText, isRight } from "../tally";
import { typedAnswer, waitingAnswer } from "./answering";
import "../../widgets/entry.css";
import "./answer.css";

interface AnswerProps {
  lesson: Lesson;
  posed: PosedQuestion;
}

function AnswerForm({ lesson, posed: { question, response } }: AnswerProps): VNode {
  const { choices, unit } = question;
  const id = useId();
  const draft = useMemo(() => typedAnswer(lesson, question.id), [lesson, question.id]);
  const typed = draft.value ?? "";
  const waiting = waitingAnswer(lesson, question.id);
  // A refusal is a notice, since by then this form may be gone.
  const respond = (value: number): unknown =>
    lesson.command(
      { case: "respond", value: { question: question.id, value } },
      t("classroom.answer.work", { answer: answerText(question, value) }),
    );
  const [problem, setProblem] = useState<string>();
  const submit = (event: Event): void => {
    event.preventDefault();
    const parsed = parseQuantity(typed, unit);
    if ("value" in parsed) respond(parsed.value);
    setProblem("problem" in parsed ? parsed.problem : undefined);
  };
  return (
    <form class={choices.length > 0 ? "choices" : "number"} onSubmit={submit}>
      {choices.map((choice, index) => (
        <Button
          key={index}
          label={choice}
          pressed={(waiting ?? response) === index}
          onClick={() => respond(index)}
        />
      ))}
      {choices.length === 0 && (
        <>
          <span class="entry">
            <input
              type="text"
              aria-label={t("classroom.answer.label")}
              aria-describedby={`${id}-unit ${id}-problem`}
              aria-invalid={Boolean(problem)}
              autocomplete="off"
              autocapitalize="off"
              spellcheck={false}
              enterkeyhint="send"
              value={typed}
              onInput={({ currentTarget }) => draft.set(currentTarget.value)}
            />
            <span id={`${id}-unit`}>{unit}</span>
          </span>
          <Button look="primary" label={t("classroom.answer.send")} />
        </>
      )}
      <p id={`${id}-problem`} class="problem" aria-live="polite">
        {problem}
      </p>
    </form>
  );
}

function verdictOf({ lesson, posed: { question, poll, phase, response } }: AnswerProps): string {
  const inWords = (value: number): string => answerText(question, value).replace(/\.$/, "");
  const waiting = waitingAnswer(lesson, question.id);
  if (waiting !== undefined) return t("classroom.answer.waiting", { answer: inWords(waiting) });
  const revealed = phase === Poll_Phase.REVEALED;
  if (response === undefined) return revealed ? t("classroom.answer.none") : "";
  const given = t("classroom.answer.given", { answer: inWords(response) });
  const solution = poll?.solution;
  if (!revealed) return `${given} ${t("classroom.answer.canChange")}`;
  return solution && isRight(question, solution, response)
    ? `${given} ${t("classroom.answer.right")}`
    : given;
}

export function Answer({ lesson, posed }: AnswerProps): VNode {
  return (
    <QuestionSection posed={posed}>
      {posed.phase !== Poll_Phase.REVEALED && (
        <AnswerForm key={posed.question.id} lesson={lesson} posed={posed} />
      )}
      <p role="status">{verdictOf({ lesson, posed })}</p>
      <ShownSpread posed={posed} />
    </QuestionSection>
  );
}
