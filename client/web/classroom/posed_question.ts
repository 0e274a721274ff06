// The questions that stand before a seat: its step's, and a quick one beside that.
import type { Lesson } from "../model/lesson";
import { questionsOf } from "../model/questions";
import type { Paper_Entry } from "../proto/homework_pb";
import { type Poll, Poll_Phase, type Question } from "../proto/plan_pb";

export interface PosedQuestion {
  readonly question: Question;
  /** From 1, where its step has several. */
  readonly number?: number;
  readonly quick: boolean;
  readonly poll?: Poll;
  readonly phase: Poll_Phase;
  /** This seat's. */
  readonly response?: number;
  /** Groups have values of their own, so their answers may rightly differ. */
  readonly unknowns: boolean;
}

/** What this seat's paper has for a question. */
export const entryOf = ({ paper }: Lesson, id: number): Paper_Entry | undefined =>
  paper.value?.entries.find(({ question }) => question === id);

const haveUnknowns = ({ live, classroom }: Lesson): boolean =>
  Boolean(live.scene.value?.unknowns.length && classroom.value?.groupSize);

export function stepQuestions(lesson: Lesson): PosedQuestion[] {
  const { step, response } = lesson.place.value ?? {};
  // A new step's place may arrive before its poll.
  const polls = lesson.poll.value?.step === step ? lesson.poll.value : undefined;
  return questionsOf(lesson.step.value).map((question, index, { length }) => {
    const poll = index === 0 ? polls : polls?.more[index - 1];
    return {
      question,
      number: length > 1 ? index + 1 : undefined,
      quick: false,
      poll,
      phase: poll?.phase ?? Poll_Phase.ASKING,
      response: index === 0 ? response : entryOf(lesson, question.id)?.value,
      unknowns: haveUnknowns(lesson),
    };
  });
}

/** The step's first question that has a spread. A demonstration is run once that has been shown. */
export const prediction = (lesson: Lesson): PosedQuestion | undefined =>
  stepQuestions(lesson).find(({ question }) => !question.written);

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
