// What a change to a running plan does to the questions that have been answered.
import { t } from "../base/text";
import { kindOf, questionsOf } from "../model/questions";
import type { Plan, Question, Responses } from "../proto/plan_pb";
import { inMarkup } from "./writing/plan_texts";

export interface Revised {
  readonly was: Question;
  readonly answers: number;
  /** Absent if it has left the plan. */
  readonly is?: Question;
  /** Why its answers cannot stay. Without that it was only reworded, and the teacher must say. */
  readonly cause?: string;
}

/** The server goes by the same rule: an answer is a number in the unit, or the place of a choice. */
function whyAnswersGo(was: Question, is: Question | undefined): string | undefined {
  if (!is) return t("plans.revised.gone");
  if (kindOf(was) !== kindOf(is)) return t("plans.revised.otherKind");
  if (was.choices.length === 0) return was.unit === is.unit ? undefined : t("plans.revised.otherUnit");
  if (is.choices.length < was.choices.length) return t("plans.revised.fewerChoices");
  const moved = was.choices.some(
    (choice, place) => is.choices[place] !== choice && is.choices.includes(choice),
  );
  return moved ? t("plans.revised.movedChoices") : undefined;
}

const isReworded = (was: Question, is: Question): boolean =>
  was.text !== is.text || was.choices.some((choice, place) => is.choices[place] !== choice);

const questionsIn = ({ steps }: Plan): Question[] => steps.flatMap(questionsOf);

export function revisedQuestions(before: Plan, after: Plan, { responses, others }: Responses): Revised[] {
  const now = (was: Question): Question | undefined => questionsIn(after).find(({ id }) => id === was.id);
  // One that was set aside comes back with its step.
  const returning = others.flatMap(({ question }) => (question && now(question) ? question : []));
  const given = [...responses, ...others.flatMap((other) => other.responses)];
  // A text that was only escaped, as markup came into the plan, has not been reworded.
  return [...questionsIn(after.markdown ? inMarkup(before) : before), ...returning].flatMap((was) => {
    const answers = given.filter(({ question }) => question === was.id).length;
    const is = now(was);
    const cause = whyAnswersGo(was, is);
    return answers > 0 && (cause !== undefined || (is && isReworded(was, is)))
      ? { was, is, answers, cause }
      : [];
  });
}
