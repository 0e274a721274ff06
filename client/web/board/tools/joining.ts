// What a tap of the Pin tool means: which two parts, and just where.
import { type Point, between, distance, distanceTo, nearestOnSegment } from "../../base/geometry";
import { gently } from "../../base/rounding";
import { isFixed, kindOf, outlineOf } from "../../equipment/catalogue";
import { axisOf } from "../../equipment/shapes";
import type { Part } from "../../model/part";
import { Trait, is } from "../../model/schema";
import type { Connection } from "../../proto/scene_pb";
import type { Touch } from "../bench_feature";
import { slotOf, spotsOf } from "./catching";
import { nearest } from "./touches";

/** A pin may lie this far off a part, which is half of what the server allows. */
const MARGIN = 0.005;
const SAME_SPOT = 0.002;
const ROUNDS_TO_CROSS = 40;

export interface Joint {
  readonly at: Point;
  readonly part: Part;
  /** Absent for the board. */
  readonly other?: Part;
}

const liesOn = (part: Part, at: Point): boolean =>
  distanceTo(outlineOf(part), at) <= MARGIN ||
  spotsOf(part).some((spot) => distance(spot.at, at) <= SAME_SPOT);

/** A port if one is near; or else on the axis of what is slender, and so where two such cross. */
function placeAmong(parts: readonly Part[], { at, reach }: Touch, px: number): Point {
  const ports = parts.flatMap(spotsOf).map((spot) => spot.at);
  const shared = ports.filter((port) => parts.filter((part) => liesOn(part, port)).length > 1);
  const gapOf = (port: Point): number => distance(port, at);
  // A port of just one part must not draw the pin off the other.
  const isOverlap = parts.filter((part) => liesOn(part, at)).length > 1;
  const port = nearest(shared, gapOf, reach) ?? (isOverlap ? undefined : nearest(ports, gapOf, reach));
  if (port) return port;

  const [first, second] = parts
    .flatMap((part) => axisOf(part) ?? [])
    .filter(({ port }) => port !== "teeth")
    .map(({ ends }) => ends);
  if (!first) return at;
  let crossing = nearestOnSegment(at, ...first);
  const along = gently(distance(first[0], crossing), px) / distance(...first);
  for (let round = 0; second && round < ROUNDS_TO_CROSS; round++)
    crossing = nearestOnSegment(nearestOnSegment(crossing, ...second), ...first);
  return second && gapOf(crossing) < 2 * reach ? crossing : between(...first, Math.min(along, 1));
}

/** A part, and all that are joined to it at that place. */
function joinedAt(
  at: Point,
  part: Part,
  parts: readonly Part[],
  connections: readonly Connection[],
): Set<Part> {
  const owners = new Map(
    parts.flatMap((each) =>
      [...spotsOf(each), slotOf(each, at)].flatMap((spot) =>
        spot && distance(spot.at, at) <= SAME_SPOT ? [[spot.port, each] as const] : [],
      ),
    ),
  );
  const joined = new Set([part]);
  for (const member of joined) {
    for (const { a, b } of connections) {
      const [one, other] = [owners.get(a), owners.get(b)];
      if (one && other && (one === member || other === member)) joined.add(one).add(other);
    }
  }
  return joined;
}

/**
 * The front part that can move is joined to the next that is not joined to it there yet, and last to the
 * board. So each tap at one place goes one part deeper.
 */
export function jointAt(
  parts: readonly Part[],
  connections: readonly Connection[],
  touch: Touch,
  px: number,
): Joint | undefined {
  const near = parts
    .filter((part) => !is(part.piece, Trait.FLEXIBLE) && distanceTo(outlineOf(part), touch.at) <= touch.reach)
    .reverse()
    .sort((a, b) => kindOf(b.piece).layer - kindOf(a.piece).layer);
  const at = placeAmong(near, touch, px);
  const under = near.filter((part) => liesOn(part, at));
  const part = under.find(({ piece }) => !isFixed(piece));
  if (!part) return undefined;
  const joined = joinedAt(at, part, under, connections);
  const isHeld = [...joined].some((each) => isFixed(each.piece));
  const other = under.find((each) => !joined.has(each) && !(isHeld && isFixed(each.piece)));
  // One more tap on a finished joint must not lock a crank or a piston.
  const isMounted = joined.size > 1 && [...joined].some((each) => is(each.piece, Trait.MOUNTED));
  return other || !isMounted ? { at, part, other } : undefined;
}
