import { type Box, ORIGIN, boundsOf, distance, middleOf, union } from "../../base/geometry";
import { outlineOf } from "../../equipment/catalogue";
import type { Part } from "../../model/part";
import { fitsInSight } from "./camera";

const EMPTY_BENCH: Box = { left: -0.9, right: 0.9, bottom: 0, top: 1.4 };
const LEAST_SIGHT = 0.6;

/** Of all the parts; or, once some have run too far off for that, of `chosen` or else those that are nearest home. */
function boundsInSight(parts: readonly Part[], chosen?: string): Box | undefined {
  const all = boundsOf(parts.map(outlineOf));
  if (!all || fitsInSight(all)) return all;
  const boxes = parts.flatMap((part) => {
    const box = boundsOf([outlineOf(part)]);
    return box ? { box, away: part.id === chosen ? -1 : distance(middleOf(box), ORIGIN) } : [];
  });
  return boxes
    .sort((a, b) => a.away - b.away)
    .map(({ box }) => box)
    .reduce((kept, box) => (fitsInSight(union(kept, box)) ? union(kept, box) : kept));
}

/** What to look at: the equipment and, unless it hangs far above it, the floor. */
export function sightOf(parts: readonly Part[], chosen?: string): Box {
  const box = boundsInSight(parts, chosen);
  if (!box) return EMPTY_BENCH;
  const height = Math.max(box.top - box.bottom, LEAST_SIGHT);
  const { x, y } = middleOf(box);
  const bottom = Math.min(box.bottom, y - height / 2);
  return {
    left: Math.min(box.left, x - LEAST_SIGHT / 2),
    right: Math.max(box.right, x + LEAST_SIGHT / 2),
    bottom: bottom < 1.2 * height ? 0 : bottom - 0.15 * height,
    top: Math.max(box.top, y + height / 2),
  };
}
