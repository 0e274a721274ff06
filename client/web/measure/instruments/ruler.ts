import {
  type Point,
  type Pose,
  TURN,
  add,
  boundsOf,
  clamp,
  distance,
  heading,
  place,
  polar,
  subtract,
} from "../../base/geometry";
import { numeral } from "../../base/numerals";
import { withUnit } from "../../base/units";
import type { Touch } from "../../board/bench_feature";
import type { BenchSession } from "../../board/bench_session";
import type { Pen } from "../../drawing/pen";
import { kindOf, outlineOf } from "../../equipment/catalogue";
import type { Part } from "../../model/part";
import { Trait, is } from "../../model/schema";
import { formatFixed, roundUp, tidy } from "../numbers/format";
import type { Trails } from "../overlays/trails";
import { type Drag, HANDLE_PX, Placed, drawHandle, squared } from "./placed";

/** Distances are along the marked edge, which starts at `pose` and runs in its direction. */
interface RulerState {
  readonly pose: Pose;
  readonly length: number;
  readonly zero: number;
  /** Where the marker is while it follows no part. */
  readonly marker: number;
  readonly follows?: string;
  /** The strobe mark that the marker was put level with. */
  readonly snappedTo?: Point;
}

const WIDTH_PX = 44;
const LEAST_TICK_PX = 5;
const LEAST_NUMBER_PX = 34;
const MARKER_PX = 16;

const SNAP_PX = 10;

const onRuler = (length: number, unit: string): string =>
  withUnit(formatFixed(length, unit === "m" ? 2 : 1), unit);

function local({ x, y, angle }: Pose, point: Point): Point {
  return place({ x: 0, y: 0, angle: -angle }, point.x - x, point.y - y);
}

/** A part's centre, or a flexible one's lower end. */
function markOn({ piece, pose, bodies: [a, b] }: Part): Point {
  if (!is(piece, Trait.FLEXIBLE) || !a || !b) return pose;
  return a.y < b.y ? a : b;
}

const markerOf = ({ pose, marker }: RulerState, part?: Part): number =>
  part ? local(pose, markOn(part)).x : marker;

/** It grows to stay beside the part that it follows. */
const endsOf = ({ length }: RulerState, marker: number, px: number): [number, number] => [
  Math.min(0, marker - MARKER_PX * px),
  Math.max(length, marker + MARKER_PX * px),
];

export class Ruler extends Placed<RulerState> {
  constructor(
    bench: BenchSession,
    private readonly trails: Trails,
  ) {
    super(bench, ".ruler");
  }

  format(metres: number): string {
    return this.inDigits(metres, Math.abs(metres) < 10 ? "cm" : "m", onRuler);
  }

  /** Counts from where the marker is now. */
  zero(): void {
    const state = this.state.peek();
    if (state) this.set({ zero: markerOf(state, this.followed(state)) });
  }

  protected placeBy(part: Part | undefined): RulerState {
    const { centre, box } = this.bench.camera.view.peek();
    const length = 0.5 * (box.top - box.bottom);
    const angle = -TURN / 4;
    if (!part || part.cord) {
      const pose = { x: centre.x - 0.3 * (box.right - box.left), y: centre.y + length / 2, angle };
      return { pose, length, zero: 0, marker: length / 2 };
    }
    const mark = markOn(part);
    const x = (boundsOf([outlineOf(part)])?.right ?? mark.x) + 24 * this.px;
    const above = 0.3 * length;
    const pose = kindOf(part.piece).slides
      ? { ...place(part.pose, -above, -(WIDTH_PX + 80) * this.px), angle: part.pose.angle }
      : { x, y: mark.y + above, angle };
    return { pose, length, zero: above, marker: above, follows: part.id };
  }

  protected measure(state: RulerState, followed: Part | undefined): number {
    return markerOf(state, followed) - state.zero;
  }

  protected handleAt({ at, reach }: Touch, state: RulerState): Drag<RulerState> | undefined {
    const { pose, length, zero } = state;
    const { px, trails } = this;
    const markAt = (place: Point): Point | undefined => trails.under({ at: place, reach: SNAP_PX * px })?.at;
    const grip = Math.max(reach, (HANDLE_PX + 2) * px);
    const { x: along, y: aside } = local(pose, at);
    const marker = markerOf(state, this.bench.part(state.follows));
    if (distance(at, place(pose, marker, (WIDTH_PX + HANDLE_PX) * px)) < grip) {
      return (to) => {
        const free = clamp(local(pose, to).x + marker - along, 0, length);
        const snappedTo = trails.nearest(SNAP_PX * px, (place) => Math.abs(local(pose, place).x - free))?.at;
        return { follows: undefined, marker: snappedTo ? local(pose, snappedTo).x : free, snappedTo };
      };
    }
    const [start, end] = endsOf(state, marker, px);
    if (distance(at, place(pose, end, 0)) < grip) {
      // A zero that is on a mark stays there, and the ruler then measures to the mark that its end is put on.
      const pinned = markAt(place(pose, zero, 0)) ? zero : 0;
      const pivot = place(pose, pinned, 0);
      return (to) => {
        const snappedTo = distance(pivot, to) > SNAP_PX * px ? markAt(to) : undefined;
        const angle = snappedTo ? heading(pivot, snappedTo) : squared(heading(pivot, to));
        const span = pinned + distance(pivot, snappedTo ?? to);
        return {
          pose: { ...polar(pivot, -pinned, angle), angle },
          length: Math.max(span, 2 * WIDTH_PX * px),
          snappedTo,
          ...(snappedTo
            ? { follows: undefined, marker: span }
            : { follows: state.follows, marker: state.marker }),
        };
      };
    }
    if (along < start || along > end || aside < 0 || aside > WIDTH_PX * px) return undefined;
    return (to) => {
      const free = add(place(pose, zero, 0), subtract(to, at));
      return {
        pose: { ...polar(markAt(free) ?? free, -zero, pose.angle), angle: pose.angle },
        snappedTo: undefined,
      };
    };
  }

  protected paint(pen: Pen, state: RulerState, followed: Part | undefined): void {
    const { pose, zero } = state;
    const { px, colours } = pen;
    const at = (along: number, asidePx: number): Point => place(pose, along, asidePx * px);
    const marker = markerOf(state, followed);
    const [from, to] = endsOf(state, marker, px);
    const corners = [at(from, 0), at(to, 0), at(to, WIDTH_PX), at(from, WIDTH_PX)];
    pen.faded(0.85, () => pen.polygon(corners, colours.brassLight, colours.brassEdge));
    this.paintScale(pen, state, from, to);

    const measured = followed ? markOn(followed) : state.snappedTo;
    if (measured) pen.dashed(() => pen.line([measured, at(marker, 0)], colours.accent, 1.5));
    pen.line([at(marker, -MARKER_PX), at(marker, WIDTH_PX)], colours.accent, 2);
    drawHandle(pen, at(marker, WIDTH_PX + HANDLE_PX));
    drawHandle(pen, at(to, 0));
    const [sine, cosine] = [Math.sin(pose.angle), Math.cos(pose.angle)];
    const side = Math.abs(sine) > 0.7 ? (sine < 0 ? "right" : "left") : cosine > 0 ? "above" : "below";
    pen.tag(this.format(this.misread(marker - zero)), at(marker, WIDTH_PX + HANDLE_PX), {
      side,
      gapPx: HANDLE_PX + 4,
      background: colours.accent,
      colour: colours.onAccent,
    });
  }

  /** In centimetres, or from afar in metres, and only the part that is in sight. */
  private paintScale(pen: Pen, { pose, zero }: RulerState, from: number, to: number): void {
    const { px, ctx, sight, colours } = pen;
    const tick = Math.max(roundUp(LEAST_TICK_PX * px), 0.001);
    const rounded = roundUp(LEAST_NUMBER_PX * px);
    const perNumber = Number.isInteger(tidy(rounded / tick)) ? Math.round(rounded / tick) : 5;
    const middle = local(pose, pen.view.centre).x;
    const half = Math.hypot(sight.right - sight.left, sight.top - sight.bottom) / 2;
    const numbered: number[] = [];
    ctx.beginPath();
    const last = (Math.min(to, middle + half) - zero) / tick;
    for (let count = Math.ceil((Math.max(from, middle - half) - zero) / tick); count <= last; count++) {
      const along = zero + count * tick;
      const long = count % perNumber === 0;
      const [foot, tip] = [place(pose, along, 0), place(pose, along, (long ? 12 : 6) * px)];
      ctx.moveTo(foot.x, foot.y);
      ctx.lineTo(tip.x, tip.y);
      if (long && along > from + 8 * px && along < to - 8 * px) numbered.push(count * tick);
    }
    pen.paint(undefined, colours.ink, 1);
    for (const metres of numbered) {
      const text = rounded < 1 ? numeral(tidy(metres * 100)) : withUnit(numeral(tidy(metres)), "m");
      pen.text(
        text.replace("-", "−"),
        place(pose, zero + metres, 27 * px),
        colours.ink,
        rounded < 1 ? 11 : 9,
      );
    }
  }
}
