// Giving a running lesson its changed plan, with no answer and no other tab's work lost on the way.
import type { VNode } from "preact";
import { counted } from "../base/counted";
import type { Lesson } from "../model/lesson";
import type { Action } from "../net/link";
import type { Answer } from "../proto/messages_pb";
import type { Plan, Question } from "../proto/plan_pb";
import { type Consult, tellOfBoth } from "./consulting";
import type { Editing } from "./editing";
import type { Saving } from "./editor";
import { Mistake, planDraft } from "./plan_draft";
import { type Revised, revisedQuestions } from "./revised_questions";

/** Leaves room for a few words more. */
const TITLE_CHARACTERS = 180;

async function ask(lesson: Lesson, action: Action): Promise<Answer> {
  const answer = await lesson.ask(action);
  if (answer.refusal) throw new Mistake(answer.refusal);
  return answer;
}

function keepAsOtherVersion(lesson: Lesson, plan: Plan): Promise<Answer> {
  const title = `${Array.from(plan.title).slice(0, TITLE_CHARACTERS).join("")} (other version)`;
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
      <Wording label={`With ${counted(answers, "answer")}`} of={was} />
      {is && <Wording label="Now" of={is} />}
      <p>{text}</p>
    </>
  );
  const aside = "set aside under the old question, in “Everybody’s answers”";
  if (cause || !is) {
    const body = explained(`${cause}, so its answers will be ${aside}.`);
    return (
      (await consult("Set its answers aside?", body, { edit: "Keep editing", aside: "Set them aside" })) ===
      "aside"
    );
  }
  const chosen = await consult(
    "Is it the same question?",
    explained(`If it is, its answers stay. If it is a new one, they are ${aside}.`),
    { new: "A new question", same: "The same question" },
  );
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
  const chosen = await consult(
    "Changed in another tab",
    <p>
      The steps were changed in another tab after you opened them. Which shall this lesson use? The other
      version will be kept at your desk.
    </p>,
    { copy: "Keep mine as a copy", mine: "Use mine anyway" },
  );
  if (chosen) await keepAsOtherVersion(lesson, chosen === "mine" ? theirs : mine);
  if (chosen === "copy") {
    lesson.notices.tell("Your version is kept at your desk.");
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
    return "It is kept at your desk, and this lesson uses it.";
  };
}
