import type { Question, Step } from "../proto/plan_pb";

export type QuestionKind = "number" | "choice" | "written";

/** In the order in which they are asked. */
export const questionsOf = (step?: Pick<Step, "question" | "moreQuestions">): Question[] => [
  ...(step?.question ? [step.question] : []),
  ...(step?.moreQuestions ?? []),
];

export const kindOf = ({ choices, written }: Pick<Question, "choices" | "written">): QuestionKind =>
  choices.length > 0 ? "choice" : written ? "written" : "number";
