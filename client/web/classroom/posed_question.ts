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
  /** Groups have values of their own, so their answers may rightly differ. */
  readonly unknowns: boolean;
}

const haveUnknowns = ({ live, classroom }: Lesson): boolean =>
  Boolean(live.scene.value?.unknowns.length && classroom.value?.groupSize);

export function stepQuestion(lesson: Lesson): PosedQuestion | undefined {
  const question = lesson.step.value?.question;
  const { step, response } = lesson.place.value ?? {};
  // A new step's place may arrive before its poll.
  const poll = lesson.poll.value?.step === step ? lesson.poll.value : undefined;
  const phase = poll?.phase ?? Poll_Phase.ASKING;
  return question && { question, quick: false, poll, phase, response, unknowns: haveUnknowns(lesson) };
}

export function quickQuestion(lesson: Lesson): PosedQuestion | undefined {
  const [poll, response] = [lesson.quickPoll.value, lesson.place.value?.quickResponse];
  return (
    poll?.question && {
      question: poll.question,
      quick: true,
      poll,
      phase: poll.phase,
      response,
      unknowns: haveUnknowns(lesson),
    }
  );
}

export const setPhase = (lesson: Lesson, { question }: PosedQuestion, phase: Poll_Phase): Promise<unknown> =>
  lesson.command({ case: "setPoll", value: { question: question.id, phase } });
