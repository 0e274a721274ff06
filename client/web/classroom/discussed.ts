import { useRef } from "preact/hooks";
import type { Lesson } from "../model/lesson";
import { Poll_Phase } from "../proto/plan_pb";
import { type PosedQuestion, stepQuestions } from "./posed_question";

const stageOf = ({ question, phase }: PosedQuestion): string => [question.id, phase].join();

/** All of a step's questions while they are asked. A projector has room for one spread, so then the latest. */
export function useQuestionsOnShow(lesson: Lesson): PosedQuestion[] {
  const all = stepQuestions(lesson);
  const shown = all.filter(({ phase }) => phase !== Poll_Phase.ASKING);
  const order = useRef<string[]>([]);
  const stages = shown.map(stageOf);
  order.current = [...new Set([...order.current.filter((stage) => stages.includes(stage)), ...stages])];
  const latest = order.current[order.current.length - 1];
  return latest ? shown.filter((posed) => stageOf(posed) === latest) : all;
}
