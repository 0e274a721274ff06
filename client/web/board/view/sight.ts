import { type Box, ORIGIN, boundsOf, distance, middleOf, union } from "../../base/geometry";
import { outlineOf } from "../../equipment/catalogue";
import type { Moment } from "../../model/moment";
import { type Part, pieceOfPort } from "../../model/part";
import { sameRun } from "../../net/frame";
import type { Scene } from "../../proto/scene_pb";
import { isClose } from "./camera";
import { isFromAbove } from "./extent";
import type { Mover } from "./widening";

const EMPTY_BENCH: Box = { left: -0.9, right: 0.9, bottom: 0, top: 1.4 };
const EMPTY_FROM_ABOVE: Box = { left: -0.9, right: 0.9, bottom: -0.7, top: 0.7 };
const LEAST_SIGHT = 0.6;
/** From above, things glide off in any direction. This share of the sight is added on every side. */
const ROOM_TO_GLIDE = 0.15;
/** In metres or radians. Less from one picture to the next is no motion. */
const STILL = 1e-5;

/** Of all the parts; or, once some are too far off for that, of `chosen` or else those that are nearest home. */
function closeBounds(parts: readonly Part[], chosen?: string): Box | undefined {
  const all = boundsOf(parts.map(outlineOf));
  if (!all || isClose(all)) return all;
  const boxes = parts.flatMap((part) => {
    const box = boundsOf([outlineOf(part)]);
    if (!box) return [];
    // A long table or track comes last, since any look at all of it is a wide one.
    return { box, away: part.id === chosen ? -1 : isClose(box) ? distance(middleOf(box), ORIGIN) : 1e12 };
  });
  return boxes
    .sort((a, b) => a.away - b.away)
    .map(({ box }) => box)
    .reduce((kept, box) => (isClose(union(kept, box)) ? union(kept, box) : kept));
}

/** With some room round it and, unless it hangs far above it, the floor. */
function withSurroundings(box: Box | undefined, scene?: Scene): Box {
  if (!box) return isFromAbove(scene) ? EMPTY_FROM_ABOVE : EMPTY_BENCH;
  const height = Math.max(box.top - box.bottom, LEAST_SIGHT);
  const { x, y } = middleOf(box);
  const [left, right] = [Math.min(box.left, x - LEAST_SIGHT / 2), Math.max(box.right, x + LEAST_SIGHT / 2)];
  const [bottom, top] = [y - height / 2, y + height / 2];
  if (!isFromAbove(scene))
    return { left, right, bottom: bottom < 1.2 * height ? 0 : bottom - 0.15 * height, top };
  const room = ROOM_TO_GLIDE * Math.max(height, right - left);
  return { left: left - room, right: right + room, bottom: bottom - room, top: top + room };
}

/** A look at the equipment in which its parts can be made out. */
export const sightOf = (parts: readonly Part[], scene?: Scene, chosen?: string): Box =>
  withSurroundings(closeBounds(parts, chosen), scene);

/** A look at all of it, and at some other places too. */
export function wholeSightOf(parts: readonly Part[], scene: Scene | undefined, others: readonly Box[]): Box {
  const all = boundsOf(parts.map(outlineOf));
  return withSurroundings(all && others.reduce(union, all), scene);
}

/** Those that time has moved. A part that is carried or typed elsewhere during a pause is none. */
export function moversBetween(before: Moment, { scene, parts, from, to }: Moment): Mover[] {
  if (!sameRun(before.to, to) || (before.to.time === to.time && from.time === to.time)) return [];
  const tied = new Set(scene.connections.flatMap(({ a, b }) => [a, b].map(pieceOfPort)));
  return parts.flatMap((part, index) => {
    const was = before.parts[index];
    if (was?.id !== part.id) return [];
    const moved = part.bodies.some((body, number) => {
      const earlier = was.bodies[number] ?? body;
      return distance(earlier, body) + Math.abs(earlier.angle - body.angle) > STILL;
    });
    const box = moved && boundsOf([outlineOf(part)]);
    if (!box) return [];
    const climbs = !isFromAbove(scene) && Math.abs(part.pose.y - was.pose.y) > STILL;
    return { box, flies: climbs && !tied.has(part.id) };
  });
}
