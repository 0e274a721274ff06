// The order of a student's home.
import type { ClassLesson } from "../../proto/classes_pb";

/** Few teachers end a lesson, so one that was left open stops being "now" after a school day. */
const SCHOOL_DAY_SECONDS = 8 * 3600;

export interface Agenda {
  readonly now: ClassLesson[];
  /** What is due first comes first, and what has no due time last. */
  readonly toDo: ClassLesson[];
  readonly handedIn: ClassLesson[];
  readonly returned: ClassLesson[];
  readonly earlier: ClassLesson[];
}

function placeOf({ homework, own, ended, openedUnixSeconds }: ClassLesson, nowSeconds: number): keyof Agenda {
  if (own?.returned) return "returned";
  if (homework && own?.handedIn) return "handedIn";
  if (ended) return "earlier";
  if (homework) return "toDo";
  return nowSeconds - Number(openedUnixSeconds) < SCHOOL_DAY_SECONDS ? "now" : "earlier";
}

export function agendaOf(lessons: readonly ClassLesson[], nowSeconds: number): Agenda {
  const agenda: Agenda = { now: [], toDo: [], handedIn: [], returned: [], earlier: [] };
  for (const lesson of lessons) agenda[placeOf(lesson, nowSeconds)].push(lesson);
  const due = ({ homework }: ClassLesson): number => Number(homework?.due) || Number.MAX_SAFE_INTEGER;
  agenda.toDo.sort((a, b) => due(a) - due(b));
  return agenda;
}
