// Every answer of a lesson, under the question that it was given to.
import { inOwnLanguage } from "../../base/library_text";
import { type TextKey, t } from "../../base/text";
import type { Cell } from "../../measure/numbers/csv";
import { tidy } from "../../measure/numbers/format";
import { questionsOf } from "../../model/questions";
import type { Plan, Question, Responses, Responses_Response } from "../../proto/plan_pb";

const HEADINGS: readonly TextKey[] = [
  "classroom.csv.nickname",
  "classroom.csv.group",
  "classroom.csv.step",
  "classroom.csv.question",
  "classroom.csv.answer",
  "classroom.csv.unit",
  "classroom.csv.right",
];

export interface AnswerSheet {
  readonly id: number;
  /** The step's number, or for a question in no step, a name such as "Quick 2". */
  readonly where: number | string;
  readonly question?: Question;
  readonly responses: readonly Responses_Response[];
}

export function answerSheets(plan: Plan | undefined, { responses, others }: Responses): AnswerSheet[] {
  const steps = new Map(responses.map(({ question, step }) => [question, step]));
  const planned = Array.from(steps, ([id, step]) => ({
    id,
    where: step + 1,
    question: plan?.steps.flatMap(questionsOf).find((question) => question.id === id),
    responses: responses.filter(({ question }) => question === id),
  }));
  const apart = (quick: boolean): AnswerSheet[] =>
    others
      .filter((other) => other.quick === quick && other.responses.length > 0)
      .map(({ question, responses: given }, index) => ({
        id: question?.id ?? 0,
        where: t(quick ? "classroom.answers.quick" : "classroom.answers.setAside", { number: index + 1 }),
        question,
        responses: given,
      }));
  return [...planned, ...apart(true), ...apart(false)];
}

export const respondent = ({ nickname, removed }: Responses_Response): string =>
  removed ? t("classroom.answers.removed", { nickname }) : nickname;

export function answerRows(sheets: readonly AnswerSheet[]): Cell[][] {
  const haveOwn = sheets.some(({ responses }) => responses.some(({ expected }) => expected !== undefined));
  const rows = sheets.flatMap(({ where, question, responses }) =>
    responses.map((response): Cell[] => {
      const { group, value, right, expected } = response;
      const { text, unit, choices = [] } = question ?? {};
      const verdict = right === undefined ? undefined : t(right ? "classroom.csv.yes" : "classroom.csv.no");
      const row = [
        respondent(response),
        group || undefined,
        where,
        text && inOwnLanguage(text),
        response.text || inOwnLanguage(choices[value] ?? "") || value,
        unit,
        verdict,
      ];
      return haveOwn ? [...row, expected && tidy(expected)] : row;
    }),
  );
  return [[...HEADINGS.map((key) => t(key)), ...(haveOwn ? [t("classroom.csv.own")] : [])], ...rows];
}
