import type { VNode } from "preact";
import { useId, useState } from "preact/hooks";
import type { Lesson } from "../../model/lesson";
import { parseQuantity } from "../../model/units";
import { Poll_Phase, type Question } from "../../proto/plan_pb";
import { Button } from "../../widgets/button";
import { QuestionSection, ShownSpread, phaseOf, pollOf } from "../spread";
import { stepNumber } from "../step";
import { answerText, isRight } from "../tally";

interface AnswerProps {
  lesson: Lesson;
  question: Question;
}

function AnswerForm({ lesson, question: { choices, unit } }: AnswerProps): VNode {
  const id = useId();
  const [typed, setTyped] = useState("");
  const [problem, setProblem] = useState<string>();
  const respond = async (value: number): Promise<void> =>
    setProblem((await lesson.ask({ case: "respond", value: { step: stepNumber(lesson), value } })).refusal);
  const submit = (event: Event): void => {
    event.preventDefault();
    const parsed = parseQuantity(typed, unit);
    if ("value" in parsed) void respond(parsed.value);
    else setProblem(parsed.problem);
  };
  return (
    <form class={choices.length > 0 ? "choices" : "number"} onSubmit={submit}>
      {choices.map((choice, index) => (
        <Button
          key={index}
          label={choice}
          pressed={lesson.place.value?.response === index}
          onClick={() => respond(index)}
        />
      ))}
      {choices.length === 0 && (
        <>
          <span class="entry">
            <input
              type="text"
              aria-label="Your answer"
              aria-describedby={`${id}-unit ${id}-problem`}
              aria-invalid={Boolean(problem)}
              autocomplete="off"
              autocapitalize="off"
              spellcheck={false}
              enterkeyhint="send"
              value={typed}
              onInput={({ currentTarget }) => setTyped(currentTarget.value)}
            />
            <span id={`${id}-unit`}>{unit}</span>
          </span>
          <Button look="primary" label="Send" />
        </>
      )}
      <p id={`${id}-problem`} class="problem" aria-live="polite">
        {problem}
      </p>
    </form>
  );
}

function verdictOf({ lesson, question }: AnswerProps): string {
  const response = lesson.place.value?.response;
  const revealed = phaseOf(lesson) === Poll_Phase.REVEALED;
  if (response === undefined) return revealed ? "You gave no answer." : "";
  const given = `Your answer: ${answerText(question, response).replace(/\.$/, "")}.`;
  const solution = pollOf(lesson)?.solution;
  if (!revealed) return `${given} You can still change it.`;
  return solution && isRight(question, solution, response) ? `${given} That is right.` : given;
}

export function Answer({ lesson, question }: AnswerProps): VNode {
  return (
    <QuestionSection lesson={lesson} question={question}>
      {phaseOf(lesson) !== Poll_Phase.REVEALED && <AnswerForm lesson={lesson} question={question} />}
      <p role="status">{verdictOf({ lesson, question })}</p>
      <ShownSpread lesson={lesson} question={question} />
    </QuestionSection>
  );
}
