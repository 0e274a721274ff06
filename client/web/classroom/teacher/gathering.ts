// Who is at which bench.
import type { Lesson } from "../../model/lesson";

/** Without a bench, everybody goes back to their own. */
export const gather = (lesson: Lesson, bench?: number): Promise<unknown> =>
  lesson.command({ case: "gather", value: { bench } });

export const visit = async (lesson: Lesson, bench: number): Promise<boolean> =>
  (await lesson.command({ case: "visit", value: { bench } })) !== undefined;
