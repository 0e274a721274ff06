import { Plus, X } from "lucide";
import type { VNode } from "preact";
import { useId } from "preact/hooks";
import { t } from "../base/text";
import { Button } from "../widgets/button";
import { Choice } from "../widgets/choice";
import { Toggle } from "../widgets/toggle";
import { Line, Paragraphs } from "./inputs";
import type { QuestionDraft } from "./plan_draft";
import "./question_form.css";

const KINDS = [
  ["none", "plans.question.forNothing"],
  ["number", "plans.question.forNumber"],
  ["choice", "plans.question.forChoice"],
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
            label={t("plans.question.choice", { number: index + 1 })}
            value={text}
            type={(typed) => change({ choices: choices.map((old, each) => (each === index ? typed : old)) })}
          />
          {marked && (
            <label class="right">
              <input
                type="radio"
                name={group}
                aria-label={t("plans.question.choiceIsRight", { number: index + 1 })}
                checked={choice === index}
                onChange={() => change({ choice: index })}
              />
              {t("plans.question.right")}
            </label>
          )}
          <Button
            look="icon"
            icon={X}
            label={t("plans.question.removeChoice", { number: index + 1 })}
            disabled={choices.length <= 2 || (marked && choice === index)}
            onClick={() => remove(index)}
          />
        </div>
      ))}
      <div class="row">
        <Button
          icon={Plus}
          label={t("plans.question.addChoice")}
          onClick={() => change({ choices: [...choices, ""] })}
        />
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
        label={t("plans.question.askFor")}
        value={kind}
        options={KINDS.slice(optional ? 0 : 1).map(([id, key]) => [id, t(key)])}
        choose={(chosen) => change({ kind: chosen as QuestionDraft["kind"] })}
      />
      {kind !== "none" && (
        <>
          <Paragraphs label={t("plans.question.text")} {...text("text")} />
          <Toggle label={t("plans.question.marked")} on={marked} turn={(on) => change({ marked: on })} />
          {kind === "choice" ? (
            <Choices question={question} change={change} />
          ) : (
            <div class="cells">
              {marked && <Line label={t("plans.question.rightAnswer")} {...text("number")} />}
              {marked && (
                <Line
                  label={t("plans.question.tolerance")}
                  placeholder={t("plans.question.tolerancePrompt")}
                  {...text("tolerance")}
                />
              )}
              <Line label={t("plans.question.unit")} {...text("unit")} />
            </div>
          )}
          {marked && <Paragraphs label={t("plans.question.explanation")} {...text("explanation")} />}
        </>
      )}
    </>
  );
}
