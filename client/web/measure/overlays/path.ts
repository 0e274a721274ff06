// Where something has been, between frames too. Each span is the cubic that has the measured place and velocity at
// both of its ends, which is exact under a steady force.
import { ORIGIN, type Point, add, between, distance, scale, subtract } from "../../base/geometry";
import { sizeOf } from "../readings/forces";

/** One measurement. Without a velocity, the way to it is taken as straight. */
export interface Fix {
  readonly time: number;
  readonly at: Point;
  readonly velocity?: Point;
}

export type Mark = Required<Fix>;

export interface Span {
  readonly from: Mark;
  readonly to: Mark;
  readonly afterBounce?: boolean;
}

/** In metres: what the rounding of two frames can come to. */
const ROUNDING = 4e-4;
/** In m/s: a smaller jolt bends the path by less than that. */
const LEAST_JOLT = 0.1;
/** In m/s²: more than enough for a body to leave and come back to rest between two frames. */
const HOP = 20;
const INSTANT = 1e-9;

const moved = (from: Point, rate: Point, seconds: number): Point => add(from, scale(rate, seconds));

const accelerationIn = ({ from, to }: Span): Point =>
  scale(subtract(to.velocity, from.velocity), 1 / (to.time - from.time));

/** The two inner points of its Bézier curve. */
export function controlsOf({ from, to }: Span): [Point, Point] {
  const third = (to.time - from.time) / 3;
  return [moved(from.at, from.velocity, third), moved(to.at, to.velocity, -third)];
}

export function markIn(span: Span, time: number): Mark {
  const { from, to } = span;
  const seconds = to.time - from.time;
  const share = (time - from.time) / seconds;
  const [first, second] = controlsOf(span);
  const middle = between(first, second, share);
  const a = between(between(from.at, first, share), middle, share);
  const b = between(middle, between(second, to.at, share), share);
  return { time, at: between(a, b, share), velocity: scale(subtract(b, a), 3 / seconds) };
}

/** A sudden change of velocity is a bounce, which a curve would round off. Its time follows from the place after it. */
function splitAtBounce(span: Span, acceleration: Point): Span[] {
  const { from, to } = span;
  const seconds = to.time - from.time;
  const coast = (later: number): Mark => ({
    time: from.time + later,
    at: moved(moved(from.at, from.velocity, later), acceleration, later ** 2 / 2),
    velocity: moved(from.velocity, acceleration, later),
  });
  const unhindered = coast(seconds);
  const [jolt, shift] = [subtract(to.velocity, unhindered.velocity), subtract(to.at, unhindered.at)];
  if (sizeOf(jolt) < LEAST_JOLT + 2 * sizeOf(acceleration) * seconds) return [span];
  const since = (shift.x * jolt.x + shift.y * jolt.y) / sizeOf(jolt) ** 2;
  const corner = coast(seconds - Math.min(Math.max(since, 1e-3 * seconds), 0.999 * seconds));
  return [
    { from, to: corner },
    { from: { ...corner, velocity: add(corner.velocity, jolt) }, to, afterBounce: true },
  ];
}

export class Path {
  /** In the order of time. There are none where it stood still, was carried or was not seen. */
  readonly spans: Span[] = [];
  private strobe = { interval: NaN, marks: [] as Mark[], until: -Infinity };

  join(from: Fix, to: Fix): void {
    const seconds = to.time - from.time;
    const chord = scale(subtract(to.at, from.at), 1 / seconds);
    const span = {
      from: { ...from, velocity: from.velocity ?? chord },
      to: { ...to, velocity: to.velocity ?? chord },
    };
    const fastest = Math.max(sizeOf(span.from.velocity), sizeOf(span.to.velocity));
    if (fastest * seconds < INSTANT || sizeOf(chord) > 1.5 * fastest + HOP * seconds) return;
    const last = this.spans[this.spans.length - 1];
    // The first span of all has nothing to tell a bounce from a steady force by, and a second in a row is a curve.
    if (!last || last.afterBounce || !to.velocity) this.spans.push(span);
    else this.spans.push(...splitAtBounce(span, last.to.time === from.time ? accelerationIn(last) : ORIGIN));
  }

  /** Keeps only what lies between two times. */
  trim(earliest: number, latest: number): void {
    const { spans, strobe } = this;
    while ((spans[spans.length - 1]?.to.time ?? -Infinity) > latest) spans.pop();
    while ((spans[0]?.from.time ?? Infinity) < earliest) spans.shift();
    strobe.until = Math.min(strobe.until, latest);
    while ((strobe.marks[strobe.marks.length - 1]?.time ?? -Infinity) > latest + INSTANT) strobe.marks.pop();
    while ((strobe.marks[0]?.time ?? Infinity) < earliest) strobe.marks.shift();
  }

  /** At each multiple of the interval since the run began, but for those that would lie on the one before. */
  marks(interval: number): readonly Mark[] {
    if (this.strobe.interval !== interval) this.strobe = { interval, marks: [], until: -Infinity };
    const { spans, strobe } = this;
    let first = spans.length;
    while ((spans[first - 1]?.to.time ?? -Infinity) > strobe.until) first--;
    for (const span of spans.slice(first)) {
      const end = span.to.time + INSTANT;
      for (let count = Math.ceil((span.from.time - INSTANT) / interval); count * interval <= end; count++) {
        const mark = markIn(span, Math.abs(count * interval));
        const last = strobe.marks[strobe.marks.length - 1];
        if (!last || distance(last.at, mark.at) > ROUNDING) strobe.marks.push(mark);
      }
      strobe.until = span.to.time;
    }
    return strobe.marks;
  }
}
