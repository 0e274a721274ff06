import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { t } from "../base/text";
import type { Lesson } from "../model/lesson";
import { Button } from "../widgets/button";
import { Dialog } from "../widgets/dialog";
import { Problem } from "./inputs";
import { planningOf } from "./lesson_planning";
import { type QuestionDraft, questionDraft, questionOf, refusalOf } from "./plan_draft";
import { QuestionForm } from "./question_form";
import "./plan_form.css";

const NEW_QUESTION: QuestionDraft = { ...questionDraft(), kind: "number" };

export function QuickQuestion({ lesson }: { lesson: Lesson }): VNode {
  const { asking, question } = planningOf(lesson);
  const [refusal, setRefusal] = useState("");
  const [sending, setSending] = useState(false);
  const typed = question.value ?? NEW_QUESTION;
  const send = async (): Promise<void> => {
    setSending(true);
    const problem = await refusalOf(
      async () => (await lesson.ask({ case: "askQuestion", value: { question: questionOf(typed) } })).refusal,
    );
    setSending(false);
    setRefusal(problem);
    if (problem) return;
    asking.value = false;
    question.set(undefined);
  };
  return (
    <Dialog
      narrow
      title={t("plans.quick.title")}
      close={() => (asking.value = false)}
      actions={
        <>
          <Problem text={refusal} />
          <Button look="primary" label={t("plans.quick.ask")} disabled={sending} onClick={send} />
        </>
      }
    >
      <div class="plan-form">
        <QuestionForm
          kinds={["number", "choice"]}
          scene={lesson.live.scene.value}
          question={typed}
          change={(changes) => question.set({ ...typed, ...changes })}
        />
      </div>
    </Dialog>
  );
}
