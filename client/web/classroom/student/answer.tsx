import { Check, X } from "lucide";
import type { VNode } from "preact";
import { useId, useMemo, useState } from "preact/hooks";
import { rich, t } from "../../base/text";
import { parseQuantity } from "../../base/units";
import type { Lesson } from "../../model/lesson";
import { Poll_Phase } from "../../proto/plan_pb";
import { Button } from "../../widgets/button";
import { Icon } from "../../widgets/icon";
import type { PosedQuestion } from "../posed_question";
import { QuestionSection } from "../question_section";
import { ShownSpread } from "../spread";
import { answerText, isRight, solutionText } from "../tally";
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

const unstopped = (text: string): string => text.replace(/\.$/, "");

/** How this seat's answer stands. Once the solution is out, it says whether the answer was right. */
function Verdict({ lesson, posed: { question, poll, phase, response } }: AnswerProps): VNode {
  const inWords = (value: number): string => unstopped(answerText(question, value));
  const waiting = waitingAnswer(lesson, question.id);
  const revealed = phase === Poll_Phase.REVEALED;
  const solution = revealed ? poll?.solution : undefined;
  if (waiting !== undefined)
    return <p role="status">{t("classroom.answer.waiting", { answer: inWords(waiting) })}</p>;
  if (response === undefined) return <p role="status">{revealed && t("classroom.answer.none")}</p>;
  const given = t("classroom.answer.given", { answer: inWords(response) });
  if (!solution)
    return <p role="status">{revealed ? given : `${given} ${t("classroom.answer.canChange")}`}</p>;
  const right = isRight(question, solution, response);
  const answer = unstopped(solutionText(question, solution));
  return (
    <p role="status" class={right ? "verdict right" : "verdict wrong"}>
      <Icon of={right ? Check : X} />
      <span>
        {given}{" "}
        {right ? <strong>{t("classroom.answer.right")}</strong> : rich("classroom.answer.wrong", { answer })}
      </span>
    </p>
  );
}

export function Answer({ lesson, posed }: AnswerProps): VNode {
  return (
    <QuestionSection posed={posed}>
      {posed.phase !== Poll_Phase.REVEALED && (
        <AnswerForm key={posed.question.id} lesson={lesson} posed={posed} />
      )}
      <Verdict lesson={lesson} posed={posed} />
      <ShownSpread own posed={posed} />
    </QuestionSection>
  );
}
