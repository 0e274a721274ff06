import { Plus, X } from "lucide";
import type { VNode } from "preact";
import { useId } from "preact/hooks";
import { Button } from "../widgets/button";
import { Choice } from "../widgets/choice";
import { Toggle } from "../widgets/toggle";
import { Line, Paragraphs } from "./inputs";
import type { QuestionDraft } from "./plan_draft";
import "./question_form.css";

const KINDS = [
  ["none", "Nothing"],
  ["number", "A number"],
  ["choice", "One of some choices"],
] as const;

interface QuestionProps {
  question: QuestionDraft;
  change: (changes: Partial<QuestionDraft>) => void;
}

function Choices({ question: { choices, choice, marked }, change }: QuestionProps): VNode {
  const group = useId();
  const remove = (index: number): void =>
    change({
      choices: choices.filter((_, each) => each !== index),
      choice: index < choice ? choice - 1 : choice,
    });
  return (
    <>
      {choices.map((text, index) => (
        <div key={index} class="cells">
          <Line
            label={`Choice ${index + 1}`}
            value={text}
            type={(typed) => change({ choices: choices.map((old, each) => (each === index ? typed : old)) })}
          />
          {marked && (
            <label class="right">
              <input
                type="radio"
                name={group}
                aria-label={`Choice ${index + 1} is right`}
                checked={choice === index}
                onChange={() => change({ choice: index })}
              />
              Right
            </label>
          )}
          <Button
            look="icon"
            icon={X}
            label={`Remove choice ${index + 1}`}
            disabled={choices.length <= 2 || (marked && choice === index)}
            onClick={() => remove(index)}
          />
        </div>
      ))}
      <div class="row">
        <Button icon={Plus} label="Add a choice" onClick={() => change({ choices: [...choices, ""] })} />
      </div>
    </>
  );
}

export function QuestionForm({ question, change, optional }: QuestionProps & { optional?: boolean }): VNode {
  const { kind, marked } = question;
  const text = (
    key: "text" | "unit" | "number" | "tolerance" | "explanation",
  ): { value: string; type: (typed: string) => void } => ({
    value: question[key],
    type: (typed) => change({ [key]: typed }),
  });
  return (
    <>
      <Choice
        label="Ask for"
        value={kind}
        options={KINDS.slice(optional ? 0 : 1)}
        choose={(chosen) => change({ kind: chosen as QuestionDraft["kind"] })}
      />
      {kind !== "none" && (
        <>
          <Paragraphs label="Question" {...text("text")} />
          <Toggle label="It has a right answer" on={marked} turn={(on) => change({ marked: on })} />
          {kind === "choice" ? (
            <Choices question={question} change={change} />
          ) : (
            <div class="cells">
              {marked && <Line label="Right answer" {...text("number")} />}
              {marked && <Line label="Give or take" placeholder="0.5, or 2 %" {...text("tolerance")} />}
              <Line label="Unit" {...text("unit")} />
            </div>
          )}
          {marked && <Paragraphs label="Explanation, shown with the answer" {...text("explanation")} />}
        </>
      )}
    </>
  );
}
