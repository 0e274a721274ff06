import { numeral } from "../base/numerals";
import { type TextKey, t } from "../base/text";
import { type Mark, Mark_Kind, type Timeline } from "../proto/archive_pb";
import type { Span } from "./playhead";

const NAMES: Record<Mark_Kind, TextKey> = {
  [Mark_Kind.CUT]: "replay.marks.cut",
  [Mark_Kind.JAM]: "replay.marks.jam",
  [Mark_Kind.RESET]: "replay.marks.reset",
  [Mark_Kind.SAVE]: "replay.marks.save",
  [Mark_Kind.GAP]: "replay.marks.gap",
  [Mark_Kind.SOLVED]: "replay.marks.solved",
};

export const nameOf = ({ kind, name }: Mark): string => name || t(NAMES[kind]);

export const wholeOf = ({ lengthMs }: Timeline): Span => [0, Number(lengthMs)];

/** From the reset at or before a place, to just before the next. */
export function runAround({ marks, lengthMs }: Timeline, ms: number): Span {
  const resets = marks.filter(({ kind }) => kind === Mark_Kind.RESET).map((mark) => Number(mark.ms));
  const next = resets.find((reset) => reset > ms);
  return [resets.filter((reset) => reset <= ms).pop() ?? 0, next === undefined ? Number(lengthMs) : next - 1];
}

/** From the release, since the building that came before is not what anybody asks to see again. */
export function lastRunOf(timeline: Timeline): Span {
  const fromMs = Number(timeline.lastRunMs);
  return [fromMs, runAround(timeline, fromMs)[1]];
}

const marksIn = (marks: readonly Mark[], [from, to]: Span): Mark[] =>
  marks.filter(({ ms }) => ms >= from && ms <= to);

/** The nearest mark on one side of a place, or else that end of the span. */
export function markBeside(marks: readonly Mark[], span: Span, ms: number, direction: 1 | -1): number {
  const places = marksIn(marks, span).map((mark) => Number(mark.ms));
  return direction > 0
    ? (places.find((place) => place > ms) ?? span[1])
    : (places.filter((place) => place < ms).pop() ?? span[0]);
}

/** As many as a bar has room for. Where they crowd, the rarer kinds are kept before the resets. */
export function spread(marks: readonly Mark[], span: Span, room: number): Mark[] {
  const order = [Mark_Kind.SAVE, Mark_Kind.GAP, Mark_Kind.SOLVED, Mark_Kind.JAM, Mark_Kind.CUT];
  const leastMs = (span[1] - span[0]) / room;
  const inSpan = marksIn(marks, span);
  const kept: Mark[] = [];
  for (const mark of [...order, Mark_Kind.RESET].flatMap((each) =>
    inSpan.filter(({ kind }) => kind === each),
  ))
    if (kept.every(({ ms }) => Math.abs(Number(ms - mark.ms)) > leastMs)) kept.push(mark);
  return inSpan.filter((mark) => kept.includes(mark));
}

/** As a player shows it: 1:05.3 */
export function formatPlace(ms: number): string {
  const tenths = Math.floor(ms / 100);
  return `${Math.floor(tenths / 600)}:${numeral(((tenths % 600) / 10).toFixed(1)).padStart(4, "0")}`;
}
