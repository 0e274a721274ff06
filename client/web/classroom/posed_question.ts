// The questions that stand before a seat: its step's, and a quick one beside that.
import type { Lesson } from "../model/lesson";
import { type Poll, Poll_Phase, type Question } from "../proto/plan_pb";

export interface PosedQuestion {
  readonly question: Question;
  readonly quick: boolean;
  readonly poll?: Poll;
  readonly phase: Poll_Phase;
  /** This seat's. */
  readonly response?: number;
}

export function stepQuestion(lesson: Lesson): PosedQuestion | undefined {
  const question = lesson.step.value?.question;
  const { step, response } = lesson.place.value ?? {};
  // A new step's place may arrive before its poll.
  const poll = lesson.poll.value?.step === step ? lesson.poll.value : undefined;
  return question && { question, quick: false, poll, phase: poll?.phase ?? Poll_Phase.ASKING, response };
}

export function quickQuestion({ quickPoll: { value: poll }, place }: Lesson): PosedQuestion | undefined {
  const response = place.value?.quickResponse;
  return poll?.question && { question: poll.question, quick: true, poll, phase: poll.phase, response };
}

export const setPhase = (lesson: Lesson, { question }: PosedQuestion, phase: Poll_Phase): Promise<unknown> =>
  lesson.command({ case: "setPoll", value: { question: question.id, phase } });
