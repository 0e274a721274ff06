import { ArrowDown, ArrowUp, Plus, Trash, Undo2 } from "lucide";
import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../base/text";
import type { Scene } from "../proto/scene_pb";
import { Button } from "../widgets/button";
import { Section } from "../widgets/section";
import { inserted } from "./editing";
import { Line } from "./inputs";
import { type QuestionDraft, type StepDraft, questionDraft } from "./plan_draft";
import { QuestionForm } from "./question_form";

/** The server's limit. */
const MOST_QUESTIONS = 10;
const KINDS = ["number", "choice", "written"] as const;

interface QuestionsProps {
  step: StepDraft;
  scene?: Scene;
  change: (changes: Partial<StepDraft>) => void;
}

export function QuestionsForm({ step, scene, change }: QuestionsProps): VNode {
  const questions = [step.question, ...(step.moreQuestions ?? [])];
  const asked = questions.filter(({ kind }) => kind !== "none");
  const several = questions.length > 1;
  const [removed, setRemoved] = useState<readonly { index: number; question: QuestionDraft }[]>([]);
  const list = useRef<HTMLDivElement>(null);
  const focusOn = useRef<number>(undefined);
  // The button that was pressed is gone, or is now another question's.
  useLayoutEffect(() => {
    const group = focusOn.current === undefined ? undefined : list.current?.children[focusOn.current];
    if (group instanceof HTMLElement) group.focus();
    focusOn.current = undefined;
  });
  const set = (
    [question = questionDraft(), ...moreQuestions]: readonly QuestionDraft[],
    at?: number,
  ): void => {
    focusOn.current = at && Math.min(at, moreQuestions.length);
    change({ question, moreQuestions });
  };
  const without = (index: number): QuestionDraft[] => questions.filter((_, each) => each !== index);
  const lastRemoved = removed[removed.length - 1];
  return (
    <Section title={t(several ? "plans.step.questions" : "plans.step.question")}>
      <div ref={list}>
        {questions.map((question, index) => {
          const number = index + 1;
          const revise = (changes: Partial<QuestionDraft>): void =>
            set(inserted(without(index), index, { ...question, ...changes }));
          const moveTo = (place: number) => () => set(inserted(without(index), place, question), place);
          const remove = (): void => {
            setRemoved([...removed, { index, question }]);
            set(without(index), index);
          };
          return (
            <div
              key={index}
              class="one-question"
              role={several ? "group" : undefined}
              aria-label={several ? t("plans.question.nth", { number }) : undefined}
              tabIndex={-1}
            >
              {several && (
                <header>
                  <h4>{t("plans.question.nth", { number })}</h4>
                  <Button
                    look="icon"
                    icon={ArrowUp}
                    label={t("plans.question.moveEarlier", { number })}
                    disabled={index === 0}
                    onClick={moveTo(index - 1)}
                  />
                  <Button
                    look="icon"
                    icon={ArrowDown}
                    label={t("plans.question.moveLater", { number })}
                    disabled={number === questions.length}
                    onClick={moveTo(index + 1)}
                  />
                  <Button
                    look="icon"
                    icon={Trash}
                    label={t("plans.question.remove", { number })}
                    onClick={remove}
                  />
                </header>
              )}
              <QuestionForm
                kinds={several ? KINDS : ["none", ...KINDS]}
                scene={scene}
                question={question}
                change={revise}
              />
              {question.kind !== "none" && (
                <div class="points">
                  <Line
                    label={t("plans.question.points")}
                    placeholder={question.marked || question.kind === "written" ? "1" : "0"}
                    value={question.points ?? ""}
                    type={(points) => revise({ points })}
                  />
                </div>
              )}
            </div>
          );
        })}
      </div>
      {asked.length >= MOST_QUESTIONS ? (
        <p class="quiet">{t("plans.question.most", { most: MOST_QUESTIONS })}</p>
      ) : (
        <div class="row">
          {asked.length > 0 && (
            <Button
              icon={Plus}
              label={t("plans.question.add")}
              onClick={() => set([...asked, { ...questionDraft(), kind: "number" }], asked.length)}
            />
          )}
          {lastRemoved && (
            <Button
              icon={Undo2}
              label={t("plans.question.putBack")}
              onClick={() => {
                setRemoved(removed.slice(0, -1));
                set(inserted(asked, lastRemoved.index, lastRemoved.question), lastRemoved.index);
              }}
            />
          )}
        </div>
      )}
    </Section>
  );
}
