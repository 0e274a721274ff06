// A student's answers, from the first key until the server has them. They outlast a reload.
import { Draft } from "../../base/drafts";
import type { Lesson } from "../../model/lesson";
import { seatLabel } from "../../net/seat_label";

const seatsDraft = ({ welcome: { value } }: Lesson, question: number): string | undefined =>
  value && `answer.${seatLabel(value.seatToken)}.${question}`;

/** What the seat has typed to a question. */
export const typedAnswer = (lesson: Lesson, question: number): Draft<string> =>
  new Draft(() => seatsDraft(lesson, question));

/** The last value given to a question, if the server does not have it yet. */
export function waitingAnswer({ link }: Lesson, question: number): number | undefined {
  const given = link.outbox.waiting.value.flatMap(({ command: { action } }) =>
    action.case === "respond" && action.value.question === question ? action.value.value : [],
  );
  return given.at(-1);
}
