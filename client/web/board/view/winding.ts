// A ring round each hub that a held rope goes round. It closes at one full turn, when the rope grips.
import { type Point, TURN, polar } from "../../base/geometry";
import { type Pen, prefersStillness } from "../../drawing/pen";
import type { Moment } from "../../model/moment";
import { Trait, is } from "../../model/schema";
import { type BenchFrame, sameRun } from "../../net/frame";
import type { Bend } from "../../proto/snapshot_pb";
import type { Overlay } from "../bench_feature";

const PULSE_MS = 550;
/** A rope that only brushes a hub is not being wound. */
const LEAST_SWEEP = TURN / 10;

const isOnHub = (bend: Bend, { scene }: BenchFrame): boolean =>
  scene.equipment.some((piece) => piece.id === bend.piece && is(piece, Trait.TOOTHED));

const gripsIn = ({ snapshot }: BenchFrame): Bend[] =>
  snapshot.pieces.flatMap(({ rope }) => rope?.route.filter(({ knot }) => knot) ?? []);

/** Where a rope grips a wheel that none gripped in an earlier frame of the run. */
export function newGrips(before: BenchFrame | undefined, frame: BenchFrame): Bend[] {
  if (!before || !sameRun(before, frame) || frame.hands.length === 0) return [];
  const old = gripsIn(before);
  const on = (bends: Bend[], wheel: string): number => bends.filter(({ piece }) => piece === wheel).length;
  return gripsIn(frame).filter(({ piece }, _, all) => on(all, piece) > on(old, piece));
}

const ringRadius = (pen: Pen, { radius }: Bend): number => Math.abs(radius) + 13 * pen.px;

/** It grows from the strand that stays towards the one that the hand leads. */
function drawRing(pen: Pen, bend: Bend, handIsBeyond: boolean): void {
  const { paint, surface } = pen.colours;
  const radius = ringRadius(pen, bend);
  pen.faded(0.85, () => pen.disc(bend, radius, undefined, surface, 10));
  const onward = Math.sign(bend.radius);
  const sense = handIsBeyond ? onward : -onward;
  const tail = bend.arrive + (handIsBeyond ? 0 : onward * bend.sweep);
  const tip = tail + sense * Math.min(bend.sweep, TURN);
  const head = 7 * pen.px;
  const near = (out: number, on: number): Point => polar(bend, radius + out, tip + (sense * on) / radius);
  pen.faded(0.25, () => pen.disc(bend, radius, undefined, paint, 4));
  pen.arc(bend, radius, Math.min(tail, tip), Math.max(tail, tip), paint, 4);
  pen.polygon([near(-head, -head), near(0, 0.7 * head), near(head, -head)], paint, surface);
}

function drawRings(pen: Pen, { to }: Moment): void {
  for (const { piece, along } of to.hands) {
    const route = to.snapshot.pieces.find(({ id }) => id === piece)?.rope?.route ?? [];
    // A belt has no end to wind with.
    if (route[0]?.piece) continue;
    for (const bend of route)
      if (!bend.knot && bend.sweep > LEAST_SWEEP && isOnHub(bend, to))
        drawRing(pen, bend, along > bend.along);
  }
}

export function windings(): Overlay {
  let last: BenchFrame | undefined;
  let pulses: { bend: Bend; fromMs: number }[] = [];
  return (pen, moment) => {
    if (moment.to !== last)
      for (const bend of newGrips(last, moment.to)) pulses.push({ bend, fromMs: pen.nowMs });
    last = moment.to;
    drawRings(pen, moment);
    if (pulses.length === 0) return;
    pen.animating = true;
    pulses = pulses.filter(({ fromMs }) => pen.nowMs < fromMs + PULSE_MS);
    for (const { bend, fromMs } of pulses) {
      const age = Math.max(pen.nowMs - fromMs, 0) / PULSE_MS;
      const radius = ringRadius(pen, bend) + (prefersStillness() ? 12 : 45 * Math.sqrt(age)) * pen.px;
      pen.faded(0.7 * (1 - age), () => pen.disc(bend, radius, pen.colours.shine, pen.colours.accent, 7));
    }
  };
}
