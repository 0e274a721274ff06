import {
  type Box,
  ORIGIN,
  type Point,
  boundsOf,
  contains,
  distance,
  grown,
  middleOf,
  spanOf,
  union,
} from "../../base/geometry";
import { isFixed, outlineOf, rubs } from "../../equipment/catalogue";
import type { Moment } from "../../model/moment";
import { type Part, pieceOfPort } from "../../model/part";
import { Trait, is } from "../../model/schema";
import { sameRun } from "../../net/frame";
import type { Area, Scene } from "../../proto/scene_pb";
import { isClose } from "./camera";
import { isFromAbove } from "./extent";
import type { Mover } from "./widening";

const EMPTY_BENCH: Box = { left: -0.9, right: 0.9, bottom: 0, top: 1.4 };
const EMPTY_FROM_ABOVE: Box = { left: -0.9, right: 0.9, bottom: -0.7, top: 0.7 };
const LEAST_SIGHT = 0.6;
/** As shares of the sight's height: the gap down to a floor that is shown, if something may drop to it and if not. */
const FLOOR_WITHIN = { ofUse: 1.2, idle: 0.2 };
/** The share of its height that is added below what may sink, where the floor is left out. */
const ROOM_TO_SINK = 0.15;
/** From above, things glide off in any direction. They get this share of the sight on every side. */
const ROOM_TO_GLIDE = 0.15;
/** In metres or radians. Less from one picture to the next is no motion. */
const STILL = 1e-5;

const boxAt = ({ x, y }: Point): Box => ({ left: x, right: x, bottom: y, top: y });
const boxOf = (parts: readonly Part[]): Box | undefined => boundsOf(parts.map(outlineOf));

/** Of all the parts; or, once some are too far off for that, of `chosen` or else those that are nearest home. */
function closeBounds(parts: readonly Part[], chosen?: string): Box | undefined {
  const all = boxOf(parts);
  if (!all || isClose(all)) return all;
  const boxes = parts.flatMap((part) => {
    const box = boxOf([part]);
    if (!box) return [];
    // A long table or track comes last, since any look at all of it is a wide one.
    return { box, away: part.id === chosen ? -1 : isClose(box) ? distance(middleOf(box), ORIGIN) : 1e12 };
  });
  return boxes
    .sort((a, b) => a.away - b.away)
    .map(({ box }) => box)
    .reduce((kept, box) => (isClose(union(kept, box)) ? union(kept, box) : kept));
}

/** Whether there is a rope that can run or trail, or something loose with nothing to hold it or to land on. */
function mayDrop(parts: readonly Part[], scene?: Scene): boolean {
  const used = new Set(scene?.connections.flatMap(({ a, b }) => [a, b]));
  const tied = new Set([...used].map(pieceOfPort));
  const shelves = parts.flatMap((part) => (isFixed(part.piece) && rubs(part.piece) && boxOf([part])) || []);
  return parts.some(({ id, piece, pose: { x, y }, cord }) =>
    cord
      ? !is(piece, Trait.CLOSED) && (cord.route.length > 2 || !used.has(`${id}.a`) || !used.has(`${id}.b`))
      : is(piece, Trait.LOOSE) &&
        !tied.has(id) &&
        !shelves.some(({ left, right, bottom }) => left < x && x < right && bottom < y),
  );
}

/** With room for what moves and, if it is near or of use, the floor. */
function withSurroundings(box: Box | undefined, parts: readonly Part[], scene?: Scene): Box {
  if (!box) return isFromAbove(scene) ? EMPTY_FROM_ABOVE : EMPTY_BENCH;
  const sight = union(box, grown(boxAt(middleOf(box)), LEAST_SIGHT / 2));
  const loose = boxOf(parts.filter(({ piece, pose }) => is(piece, Trait.LOOSE) && contains(box, pose)));
  if (isFromAbove(scene))
    return loose && !scene?.sight ? union(sight, grown(loose, ROOM_TO_GLIDE * spanOf(sight))) : sight;
  const height = sight.top - sight.bottom;
  const bottom = Math.min(sight.bottom, (loose?.bottom ?? Infinity) - ROOM_TO_SINK * height);
  const within = FLOOR_WITHIN[!scene?.sight && mayDrop(parts, scene) ? "ofUse" : "idle"];
  return { ...sight, bottom: bottom < within * height ? 0 : bottom };
}

/** What the scene's author wants in view. */
const askedFor = ({ from, to }: Area): Box[] => [from ?? ORIGIN, to ?? ORIGIN].map(boxAt);

/** A look at the equipment in which its parts can be made out. */
export const sightOf = (parts: readonly Part[], scene?: Scene, chosen?: string): Box =>
  withSurroundings(closeBounds(parts, chosen), parts, scene);

/** A look at all of it, at the scene's own sight, and at some other places too. */
export function wholeSightOf(parts: readonly Part[], scene: Scene | undefined, others: readonly Box[]): Box {
  const own = [boxOf(parts) ?? [], scene?.sight ? askedFor(scene.sight) : []].flat();
  return withSurroundings(own[0] && [...own, ...others].reduce(union), parts, scene);
}

const tiedIn = new WeakMap<object, ReadonlySet<string>>();

/** Those that time has moved. A part that is carried or typed elsewhere during a pause is none. */
export function moversBetween(before: Moment, { scene, parts, from, to }: Moment): Mover[] {
  if (!sameRun(before.to, to) || (before.to.time === to.time && from.time === to.time)) return [];
  const tied = tiedIn.get(scene) ?? new Set(scene.connections.flatMap(({ a, b }) => [a, b].map(pieceOfPort)));
  tiedIn.set(scene, tied);
  const movers: Mover[] = [];
  parts.forEach((part, index) => {
    const was = before.parts[index];
    if (was?.id !== part.id) return;
    const moved = part.bodies.some((body, number) => {
      const earlier = was.bodies[number] ?? body;
      return distance(earlier, body) + Math.abs(earlier.angle - body.angle) > STILL;
    });
    const box = moved && boxOf([part]);
    if (!box) return;
    const climbs = !isFromAbove(scene) && Math.abs(part.pose.y - was.pose.y) > STILL;
    movers.push({ box, flies: climbs && !tied.has(part.id) });
  });
  return movers;
}
