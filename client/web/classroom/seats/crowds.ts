// Seats that a teacher may want to clear together. Students come in the order in which they joined.
import { t } from "../../base/text";
import type { Seat } from "../../proto/messages_pb";

const SEAT_LIMIT = 200;
/** More than share a device in earnest, and more than any one class. */
const MANY_FROM_ONE_DEVICE = 5;
const MANY_IN_A_LESSON = 60;

export interface Crowd {
  readonly id: string;
  readonly name: string;
  readonly seats: readonly Seat[];
  /** Its first seat, if that is likely to be somebody's real one. */
  readonly spared?: number;
}

interface Warning {
  readonly crowd: Crowd["id"];
  readonly count: number;
  readonly text: string;
}

export const AWAY = "away";
export const LATEST = "latest";

/** The largest first. */
function byDevice(students: readonly Seat[]): Crowd[] {
  const sources = new Set(students.map(({ source }) => source).filter((source) => source > 0));
  return [...sources]
    .map((source) => {
      const seats = students.filter((seat) => seat.source === source);
      return {
        id: `${source}`,
        name: t("classroom.crowd.fromDevice", { nickname: seats[0]?.nickname ?? "" }),
        seats,
        spared: seats[0]?.id,
      };
    })
    .filter(({ seats }) => seats.length > 1)
    .sort((a, b) => b.seats.length - a.seats.length);
}

/** `lastKept` is the last seat before the latecomers. */
export const crowdsOf = (students: readonly Seat[], lastKept: number): Crowd[] => [
  { id: AWAY, name: t("classroom.crowd.away"), seats: students.filter(({ present }) => !present) },
  { id: LATEST, name: t("classroom.crowd.latest"), seats: students.filter(({ id }) => id > lastKept) },
  ...byDevice(students),
];

export function warningsAbout(students: readonly Seat[]): Warning[] {
  const warnings = byDevice(students)
    .filter(({ seats }) => seats.length >= MANY_FROM_ONE_DEVICE)
    .map(({ id, seats: [first, ...others] }) => ({
      crowd: id,
      count: others.length + 1,
      text: t("classroom.crowd.manyFromDevice", {
        count: others.length + 1,
        nickname: first?.nickname ?? "",
      }),
    }));
  const count = students.length;
  if (count < MANY_IN_A_LESSON) return warnings;
  const away = students.filter(({ present }) => !present).length;
  const text = t("classroom.crowd.fillingUp", { count, limit: SEAT_LIMIT, away });
  return [...warnings, { crowd: 2 * away >= count ? AWAY : LATEST, count, text }];
}
