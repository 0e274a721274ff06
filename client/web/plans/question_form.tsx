import { Plus, X } from "lucide";
import type { VNode } from "preact";
import { useId } from "preact/hooks";
import { t } from "../base/text";
import { labelOf } from "../measure/readings/catalogue";
import type { Scene } from "../proto/scene_pb";
import { Button } from "../widgets/button";
import { Choice } from "../widgets/choice";
import { Toggle } from "../widgets/toggle";
import { Line } from "./inputs";
import type { QuestionDraft } from "./plan_draft";
import { unknownsIn, valueText } from "./unknowns";
import { Preview, RichField } from "./writing/rich_field";
import "./question_form.css";

const KINDS = {
  none: "plans.question.forNothing",
  number: "plans.question.forNumber",
  choice: "plans.question.forChoice",
  written: "plans.question.forWriting",
} as const;

const POWERS = [
  [1, "plain"],
  [0.5, "root"],
  [2, "square"],
  [-1, "inverse"],
  [-0.5, "inverseRoot"],
  [-2, "inverseSquare"],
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
        <div key={index}>
          <div class="cells">
            <Line
              label={t("plans.question.choice", { number: index + 1 })}
              value={text}
              type={(typed) =>
                change({ choices: choices.map((old, each) => (each === index ? typed : old)) })
              }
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
          <Preview inline text={text} />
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

/** Ties the right answer to an unknown, of which each group has its own value. */
function Follows({
  question: { unknown = "", power = 1 },
  change,
  scene,
}: QuestionProps & { scene?: Scene }): VNode | null {
  const unknowns = unknownsIn(scene);
  const chosen = unknowns.find(({ source }) => source === unknown);
  if (!unknown && unknowns.length === 0) return null;
  const powers = POWERS.map(([value, way]) => [String(value), t("plans.question.way", { way })] as const);
  const isUsual = POWERS.some(([value]) => value === power);
  return (
    <>
      <Choice
        label={t("plans.question.follows")}
        value={unknown}
        options={[
          ["", t("plans.question.sameForAll")],
          ...unknowns.map((each) => [each.source, labelOf(each)] as const),
          ...(unknown && !chosen ? [[unknown, unknown] as const] : []),
        ]}
        choose={(name) => change({ unknown: name })}
      />
      {unknown && (
        <Choice
          label={t("plans.question.how")}
          value={String(power)}
          options={isUsual ? powers : [...powers, [String(power), t("plans.question.otherPower", { power })]]}
          choose={(value) => change({ power: Number(value) })}
        />
      )}
      {chosen && <p class="quiet">{t("plans.question.writtenFor", { value: valueText(chosen) })}</p>}
    </>
  );
}

interface FormProps extends QuestionProps {
  /** Those on offer. */
  kinds: readonly QuestionDraft["kind"][];
  /** That the question is about. */
  scene?: Scene;
}

export function QuestionForm({ question, change, kinds, scene }: FormProps): VNode {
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
        options={kinds.map((id) => [id, t(KINDS[id])])}
        choose={(chosen) => change({ kind: chosen as QuestionDraft["kind"] })}
      />
      {kind !== "none" && <RichField label={t("plans.question.text")} {...text("text")} />}
      {kind === "written" && (
        <RichField
          label={t("plans.question.modelAnswer")}
          placeholder={t("plans.question.modelAnswerPrompt")}
          {...text("explanation")}
        />
      )}
      {(kind === "number" || kind === "choice") && (
        <>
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
          {marked && kind === "number" && <Follows question={question} change={change} scene={scene} />}
          {marked && <RichField label={t("plans.question.explanation")} {...text("explanation")} />}
        </>
      )}
    </>
  );
}
