// The line that a rope's cord follows: its route where it is taut, and its shape where it is slack.
import {
  type Point,
  TURN,
  between,
  distance,
  mix,
  nearestOnSegment,
  pairs,
  polar,
  shortest,
  subtract,
} from "../base/geometry";
import type { Bend, RopeState, Slack } from "../proto/snapshot_pb";

export interface CordPoint extends Point {
  /** Metres of cord from end a. */
  readonly along: number;
}

export type Wrap = Pick<Bend, "piece" | "corner" | "x" | "y" | "radius" | "arrive" | "sweep" | "along">;

export interface Cord {
  readonly points: readonly CordPoint[];
  readonly route: readonly Wrap[];
}

const ARC_STEP = TURN / 40;
const SAME_LENGTH = 1e-3;

export const wrapEnd = (wrap: Wrap): number => wrap.along + Math.abs(wrap.radius) * wrap.sweep;
const directionAt = (wrap: Wrap, swept: number): number => wrap.arrive + Math.sign(wrap.radius) * swept;

function onWrap(wrap: Wrap, swept: number): CordPoint {
  const radius = Math.abs(wrap.radius);
  const { x, y } = polar(wrap, radius, directionAt(wrap, swept));
  return { x, y, along: wrap.along + radius * swept };
}

function routePoints(route: readonly Wrap[], length: number): CordPoint[] {
  const points: CordPoint[] = [];
  for (const wrap of route) {
    const steps = wrap.radius === 0 ? 0 : Math.ceil(wrap.sweep / ARC_STEP);
    for (let step = 0; step <= steps; step++) points.push(onWrap(wrap, steps && (wrap.sweep * step) / steps));
  }
  const [first] = points;
  const isBelt = route[0]?.piece !== "";
  if (first && isBelt) points.push({ ...first, along: first.along + length });
  return points;
}

function slackStretches(rope: RopeState): CordPoint[][] {
  return rope.slack.map(({ along, x, y }) =>
    along.map((at, index) => ({ along: at, x: x[index] ?? 0, y: y[index] ?? 0 })),
  );
}

const covers = (stretch: readonly CordPoint[], along: number): boolean =>
  along >= (stretch[0]?.along ?? Infinity) - 1e-6 &&
  along <= (stretch[stretch.length - 1]?.along ?? -Infinity) + 1e-6;

function join(route: readonly Wrap[], length: number, stretches: readonly CordPoint[][]): Cord {
  const taut = routePoints(route, length);
  if (stretches.length === 0) return { route, points: taut };
  const points = taut
    .filter(({ along }) => !stretches.some((stretch) => covers(stretch, along)))
    .concat(...stretches)
    .sort((a, b) => a.along - b.along);
  return { route, points };
}

export const cordOf = (rope: RopeState): Cord => join(rope.route, rope.length, slackStretches(rope));

export function pointAt({ points }: Cord, along: number): Point {
  let low = 0;
  let high = points.length - 1;
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if ((points[middle]?.along ?? 0) <= along) low = middle;
    else high = middle;
  }
  const a = points[low];
  const b = points[high];
  if (!a || !b) return { x: 0, y: 0 };
  if (along >= b.along) return b;
  return along <= a.along ? a : between(a, b, (along - a.along) / (b.along - a.along));
}

/** A wrap of no angle that touches the span from `before` to `after`, standing in for `wrap`. */
function standIn(wrap: Wrap, before: Wrap, after: Wrap): Wrap {
  const from = onWrap(before, before.sweep);
  const to = onWrap(after, 0);
  const middle = onWrap(wrap, wrap.sweep / 2);
  const touch = nearestOnSegment(middle, from, to);
  const share = distance(from, touch) / (distance(from, to) || 1);
  return {
    ...wrap,
    ...subtract(touch, subtract(middle, wrap)),
    arrive: directionAt(wrap, wrap.sweep / 2),
    sweep: 0,
    along: mix(from.along, to.along, share),
  };
}

const sameWrap = (a: Wrap, b: Wrap): boolean =>
  a.piece === b.piece && a.corner === b.corner && Math.sign(a.radius) === Math.sign(b.radius);

/** Pairs the wraps of two routes, so that a wrap which only one has grows from, or fades into, a span. */
function align(from: readonly Wrap[], to: readonly Wrap[]): [Wrap, Wrap][] | undefined {
  const aligned: [Wrap, Wrap][] = [];
  for (let i = 0, j = 0; i < from.length || j < to.length;) {
    const [a, b, lastA, lastB] = [from[i], to[j], from[i - 1], to[j - 1]];
    if (!a || !b) return undefined;
    if (sameWrap(a, b)) {
      aligned.push([a, b]);
      i++;
      j++;
    } else if (!lastA || !lastB) {
      return undefined;
    } else if (to.slice(j).some((later) => sameWrap(a, later))) {
      aligned.push([standIn(b, lastA, a), b]);
      j++;
    } else {
      aligned.push([a, standIn(a, lastB, b)]);
      i++;
    }
  }
  return aligned;
}

function blendWraps(a: Wrap, b: Wrap, t: number, length: number): Wrap {
  // A belt's places are named only up to whole laps.
  const laps = a.piece === "" ? 0 : Math.trunc((b.along - a.along) / (0.75 * length));
  return {
    piece: b.piece,
    corner: b.corner,
    x: mix(a.x, b.x, t),
    y: mix(a.y, b.y, t),
    radius: mix(a.radius, b.radius, t),
    arrive: a.arrive + shortest(b.arrive - a.arrive) * t,
    sweep: mix(a.sweep, b.sweep, t),
    along: mix(a.along + laps * length, b.along, t),
  };
}

/** Cord that runs round a wheel follows the rim, while a straight blend would take the chord. */
function blendPlaces(a: Point, b: Point, t: number, wraps: readonly [Wrap, Wrap][]): Point {
  const point = between(a, b, t);
  for (const [before, after] of wraps) {
    if (after.radius === 0) continue;
    const centre = between(before, after, t);
    const reach = distance(centre, point);
    const least = Math.min(Math.abs(after.radius), mix(distance(before, a), distance(after, b), t));
    if (reach < least && reach > 0) return between(centre, point, least / reach);
  }
  return point;
}

/** The places that are slack in either state: the later one's, and the earlier one's beyond those. */
function slackPlaces(from: RopeState, to: RopeState): number[][] {
  const later = slackStretches(to);
  const earlier = slackStretches(from);
  const all = [...earlier, ...later];
  const places = earlier
    .flat()
    .filter(({ along }) => !later.some((stretch) => covers(stretch, along)))
    .concat(...later)
    .map(({ along }) => along)
    .sort((a, b) => a - b);
  const groups = places.length > 0 ? [places.slice(0, 1)] : [];
  for (const [previous, next] of pairs(places)) {
    if (all.some((stretch) => covers(stretch, (previous + next) / 2))) groups[groups.length - 1]?.push(next);
    else groups.push([next]);
  }
  return groups;
}

const samePlaces = (a: Slack, b: Slack | undefined): boolean =>
  a.along.length === b?.along.length && a.along.every((along, index) => along === b.along[index]);

/** Where each of those places is in both states. */
function slackMoves(from: RopeState, to: RopeState): { along: number; a: Point; b: Point }[][] {
  // Most often the same particles are slack in both, or none.
  if (
    from.slack.length === to.slack.length &&
    from.slack.every((a, index) => samePlaces(a, to.slack[index]))
  ) {
    const earlier = slackStretches(from);
    return slackStretches(to).map((stretch, number) =>
      stretch.map((b, index) => ({ along: b.along, a: earlier[number]?.[index] ?? b, b })),
    );
  }
  const [before, after] = [cordOf(from), cordOf(to)];
  return slackPlaces(from, to).map((places) =>
    places.map((along) => ({ along, a: pointAt(before, along), b: pointAt(after, along) })),
  );
}

/** The cord at any share of the way between two states; nothing if they are not the same cord. */
export function cordBlend(from: RopeState, to: RopeState): ((t: number) => Cord) | undefined {
  const aligned = Math.abs(from.length - to.length) < SAME_LENGTH && align(from.route, to.route);
  if (!aligned) return undefined;
  const moves = slackMoves(from, to);
  return (t) => {
    const route = aligned.map(([a, b]) => blendWraps(a, b, t, to.length));
    const stretches = moves.map((stretch) =>
      stretch.map(({ along, a, b }) => {
        const { x, y } = blendPlaces(a, b, t, aligned);
        return { x, y, along };
      }),
    );
    return join(route, to.length, stretches);
  };
}
