// Giving a running lesson its changed plan, with no answer and no other tab's work lost on the way.
import type { VNode } from "preact";
import { t } from "../base/text";
import type { Lesson } from "../model/lesson";
import type { Action } from "../net/link";
import type { Answer } from "../proto/messages_pb";
import type { Plan, Question } from "../proto/plan_pb";
import { type Consult, tellOfBoth } from "./consulting";
import type { Editing } from "./editing";
import type { Saving } from "./editor";
import { accepted, planDraft } from "./plan_draft";
import { type Revised, revisedQuestions } from "./revised_questions";

/** Leaves room for a few words more. */
const TITLE_CHARACTERS = 180;

const ask = (lesson: Lesson, action: Action): Promise<Answer> => lesson.ask(action).then(accepted);

function keepAsOtherVersion(lesson: Lesson, plan: Plan): Promise<Answer> {
  const title = t("plans.conflict.copysTitle", {
    title: Array.from(plan.title).slice(0, TITLE_CHARACTERS).join(""),
  });
  return ask(lesson, { case: "keepPlan", value: { from: { case: "plan", value: { ...plan, title } } } });
}

function Wording({ label, of: { text, unit, choices } }: { label: string; of: Question }): VNode {
  return (
    <blockquote class="prose">
      <small class="quiet">{label}</small>
      {text}
      <small>{choices.join(" · ") || unit}</small>
    </blockquote>
  );
}

/** False if the teacher would rather go on editing. A new question loses its id. */
async function settle({ was, is, answers, cause }: Revised, consult: Consult): Promise<boolean> {
  const explained = (text: string): VNode => (
    <>
      <Wording label={t("plans.revised.before", { count: answers })} of={was} />
      {is && <Wording label={t("plans.revised.after")} of={is} />}
      <p>{text}</p>
    </>
  );
  if (cause || !is) {
    const body = explained(t("plans.revised.setAsideBecause", { cause: cause ?? t("plans.revised.gone") }));
    return (
      (await consult(t("plans.revised.setAsideTitle"), body, {
        edit: t("plans.editor.keepEditing"),
        aside: t("plans.revised.setAside"),
      })) === "aside"
    );
  }
  const chosen = await consult(t("plans.revised.sameTitle"), explained(t("plans.revised.sameOrNew")), {
    new: t("plans.revised.new"),
    same: t("plans.revised.same"),
  });
  if (chosen === "new") is.id = 0;
  return chosen !== undefined;
}

/** Gives false if the lesson is not to take `mine`. Whichever it does not take goes to the desk. */
async function overrule(
  lesson: Lesson,
  editing: Editing,
  mine: Plan,
  theirs: Plan,
  consult: Consult,
): Promise<boolean> {
  const chosen = await consult(t("plans.conflict.title"), <p>{t("plans.conflict.question")}</p>, {
    copy: t("plans.conflict.keepCopy"),
    mine: t("plans.conflict.useMine"),
  });
  if (chosen) await keepAsOtherVersion(lesson, chosen === "mine" ? theirs : mine);
  if (chosen === "copy") {
    lesson.notices.tell(t("plans.conflict.copyKept"));
    editing.close();
  }
  return chosen === "mine";
}

/** With `keep`, the plan goes to the desk too, and the editor stays open. */
export function applying(lesson: Lesson, editing: Editing, keep: boolean): Saving["save"] {
  return async (plan, work, consult) => {
    // Another tab's changes come first, or they would be taken for this one's.
    const { plan: running = plan, revision } = await ask(lesson, { case: "readPlan", value: {} });
    if (revision !== work.revision && !(await overrule(lesson, editing, plan, running, consult))) return "";
    editing.update({ revision });

    const { responses } = await ask(lesson, { case: "readResponses", value: {} });
    for (const revised of responses ? revisedQuestions(running, plan, responses) : []) {
      if (!(await settle(revised, consult))) return "";
    }
    const { keptBeside } = await ask(lesson, { case: "changePlan", value: { plan, revision, keep } });
    editing.update({ unsaved: false });
    if (keptBeside) await tellOfBoth(consult);
    // What was new has ids now.
    const applied = keep ? await lesson.ask({ case: "readPlan", value: {} }) : undefined;
    if (applied?.plan) editing.update({ plan: planDraft(applied.plan), revision: applied.revision });
    else editing.close();
    return t("plans.editor.kept");
  };
}
