// The students who have made saves, for a teacher to clear them.
import type { Lesson } from "../model/lesson";
import { type Mark, Mark_Kind } from "../proto/archive_pb";
import { Role } from "../proto/messages_pb";

/** All who have been removed count as one, so that many seats' saves go at once too. */
export const REMOVED = -1;

/** A student's seat or `REMOVED`; nothing for a teacher's save, or one whose maker is not known. */
function saverOf(lesson: Lesson, { kind, seat }: Mark): number | undefined {
  if (kind !== Mark_Kind.SAVE || seat === 0) return undefined;
  const role = lesson.seats.value.find(({ id }) => id === seat)?.role;
  return role === undefined ? REMOVED : role === Role.STUDENT ? seat : undefined;
}

/** Each with their number of saves, the busiest first. */
export function saversOf(lesson: Lesson, marks: readonly Mark[]): [saver: number, count: number][] {
  const counts = new Map<number, number>();
  for (const mark of marks) {
    const saver = saverOf(lesson, mark);
    if (saver !== undefined) counts.set(saver, (counts.get(saver) ?? 0) + 1);
  }
  return [...counts].sort(([, a], [, b]) => b - a);
}

/** Gives how many went. It stops at a refusal, which the lesson shows. */
export async function deleteSavesOf(
  lesson: Lesson,
  saver: number,
  benches: readonly number[],
): Promise<number> {
  let deleted = 0;
  for (const bench of benches) {
    const timeline = (await lesson.command({ case: "readTimeline", value: { bench } }))?.timeline;
    if (!timeline) break;
    const saves = timeline.marks.filter((mark) => saverOf(lesson, mark) === saver).map(({ save }) => save);
    if (saves.length > 0 && !(await lesson.command({ case: "deleteSaves", value: { bench, saves } }))) break;
    deleted += saves.length;
  }
  return deleted;
}
