// The steps of a quick event, as samples.
import { create } from "@bufbuild/protobuf";
import { clamp } from "../../base/geometry";
import { type BenchFrame, STEPS_PER_SECOND } from "../../net/frame";
import type { Instant } from "../../proto/messages_pb";
import { PieceReadingsSchema } from "../../proto/readings_pb";
import type { PieceState, RopeState } from "../../proto/snapshot_pb";
import { type Seen, takesImpacts } from "./catalogue";
import type { Sample } from "./history";

const UNREAD = create(PieceReadingsSchema);

export const timeOf = ({ step }: Instant): number => Number(step) / STEPS_PER_SECOND;

/** The step before an event has its motion and energy, but nothing that the solver measured. */
export const lacksForces = ({ readings }: Instant): boolean => !readings?.pieces.length;

const byId = <Item extends { id: string }>(items: readonly Item[] = []): Map<string, Item> =>
  new Map(items.map((item) => [item.id, item]));

/** The frame as it was at one of its instants. `before` is the frame before. */
export function seenAt(instant: Instant, frame: BenchFrame, before = frame): Seen {
  const [then, now, read] = [
    byId(instant.states),
    byId(frame.snapshot.pieces),
    byId(instant.readings?.pieces),
  ];
  // A strand is known by the rims that it joins, so those must be where they were.
  const ropeThen = (rope: RopeState): RopeState => ({
    ...rope,
    route: rope.route.map((bend) => {
      const [from, to] = [now, then].map((states) => states.get(bend.piece)?.bodies[0]);
      return from && to ? { ...bend, x: bend.x + to.x - from.x, y: bend.y + to.y - from.y } : bend;
    }),
  });
  const timed = byId((timeOf(instant) < frame.time ? before : frame).snapshot.pieces);
  const stateThen = (state: PieceState): PieceState => ({
    ...state,
    bodies: then.get(state.id)?.bodies ?? state.bodies,
    rope: state.rope && ropeThen(state.rope),
    timing: timed.get(state.id)?.timing,
  });
  const pieces = frame.readings.pieces.map(({ id, hefts }) => ({ ...(read.get(id) ?? UNREAD), hefts }));
  return {
    scene: frame.scene,
    snapshot: { ...frame.snapshot, pieces: frame.snapshot.pieces.map(stateThen) },
    readings: { ...frame.readings, pieces, energy: instant.readings?.energy },
  };
}

/**
 * Fills in what the step before an event lacks. Nothing abrupt had happened yet, so each value goes on along
 * its line, though not past the next. A line drawn straight to the event would start it too early.
 */
export function carryOn(lacking: Sample, earlier: readonly Sample[], next: Sample): void {
  const [older, last = older] = earlier.slice(-2);
  for (const [source, place] of lacking.places) {
    if (!takesImpacts(source) && !Number.isNaN(lacking.values[place])) continue;
    const [a = NaN, b = NaN, c = NaN] = [older, last, next].map(
      (sample) => sample?.values[sample.places.get(source) ?? -1],
    );
    const rise = older && last ? ((b - a) / (last.time - older.time)) * (lacking.time - last.time) : 0;
    lacking.values[place] = clamp(b + (rise || 0), Math.min(b, c), Math.max(b, c));
  }
}
