// Where each goal's machine stands.
import {
  type Box,
  type Outline,
  type Point,
  boundsOf,
  distance,
  overlap,
  rectangle,
  union,
} from "../base/geometry";
import { isFromAbove } from "../board/view/extent";
import { isFixed, outlineOf } from "../equipment/catalogue";
import { type Part, partOf } from "../model/part";
import { Goal_Machine, type Scene } from "../proto/scene_pb";

const [WIDTH, HEIGHT] = [0.3, 0.45];
/** It leaves room for a tag above a wheel. */
const GAP = 0.09;
/** Places are tried on a grid round the wheel, with this many steps each way. */
const GRID = { step: 0.05, steps: 24 };

/** Of a machine, by the middle of its base. */
export const boxAt = ({ x, y }: Point, gap = 0): Box => ({
  left: x - WIDTH / 2 - gap,
  right: x + WIDTH / 2 + gap,
  bottom: y - gap,
  top: y + HEIGHT + gap,
});

export const outlineAt = ({ x, y }: Point): Outline =>
  rectangle({ x, y: y + HEIGHT / 2, angle: 0 }, WIDTH, HEIGHT);

/** The nearest, where a place that widens the view counts as further off, since it shrinks the hubs. */
function freePlace(wheel: Point, taken: readonly Box[], sight: Box, lowest: number): Point {
  let best = { at: { x: wheel.x, y: sight.top + GAP }, cost: Infinity };
  for (let across = -GRID.steps; across <= GRID.steps; across++) {
    for (let up = GRID.steps; up >= -GRID.steps; up--) {
      const at = { x: wheel.x + across * GRID.step, y: Math.max(wheel.y + up * GRID.step, lowest) };
      const box = { ...boxAt(at, GAP / 3), bottom: at.y - GAP };
      const wider = Math.max(sight.left - box.left, box.right - sight.right, 0);
      // Ropes are pulled sideways and lie on the floor, so the room above is the least missed.
      const cost = distance(wheel, at) + 3 * wider + (at.y < wheel.y + GAP ? 0.5 : 0);
      if (cost < best.cost && !taken.some((other) => overlap(box, other))) best = { at, cost };
    }
  }
  return best.at;
}

/** In the order of the goals. What can move counts where it starts, so that no machine jumps aside in a run. */
export function placesOf(scene: Scene, parts: readonly Part[]): (Point | undefined)[] {
  const standing = parts.flatMap((part) =>
    part.cord ? [] : isFixed(part.piece) ? part : partOf(part.piece),
  );
  const taken = [
    ...standing.flatMap((part) => boundsOf([outlineOf(part)]) ?? []),
    ...scene.goals.flatMap(({ at, works }) => (at && works ? boxAt(at) : [])),
  ];
  return scene.goals.map(({ cogwheel, works, at }) => {
    const wheel = standing.find(({ id }) => id === cogwheel);
    if (!wheel || works === Goal_Machine.NOTHING) return undefined;
    if (at) return at;
    const place = freePlace(wheel.pose, taken, taken.reduce(union), isFromAbove(scene) ? -Infinity : 0);
    taken.push(boxAt(place));
    return place;
  });
}
