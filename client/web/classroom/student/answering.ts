// A student's answers, from the first key until the server has them. They outlast a reload.
import { Draft } from "../../base/drafts";
import { t } from "../../base/text";
import type { Lesson } from "../../model/lesson";
import { seatLabel } from "../../net/seat_label";
import type { Question } from "../../proto/plan_pb";
import { answerText } from "../tally";

const seatsDraft = ({ welcome: { value } }: Lesson, question: number): string | undefined =>
  value && `answer.${seatLabel(value.seatToken)}.${question}`;

/** What the seat has typed to a question. */
export const typedAnswer = (lesson: Lesson, question: number): Draft<string> =>
  new Draft(() => seatsDraft(lesson, question));

/** A refusal is a notice, since by then the question's form may be gone. */
export const respond = (lesson: Lesson, question: Question, value: number): Promise<unknown> =>
  lesson.command(
    { case: "respond", value: { question: question.id, value } },
    t("classroom.answer.work", { answer: answerText(question, value) }),
  );

/** The last value given to a question, if the server does not have it yet. */
export function waitingAnswer({ link }: Lesson, question: number): number | undefined {
  const given = link.outbox.waiting.value.flatMap(({ command: { action } }) =>
    action.case === "respond" && action.value.question === question ? action.value.value : [],
  );
  return given.at(-1);
}
