import { boundsOf, contains } from "../../base/geometry";
import type { Pen } from "../../drawing/pen";
import { outlineOf } from "../../equipment/catalogue";
import { type Part, partOf } from "../../model/part";
import { Trait, is, remembered } from "../../model/schema";
import type { Piece } from "../../proto/scene_pb";

const MARK_PX = 4.5;

/** What follows its ends is drawn as a line, which shows at any scale. */
const sizeOf = remembered((piece: Piece): number => {
  const box = is(piece, Trait.FLEXIBLE) ? undefined : boundsOf([outlineOf(partOf(piece))]);
  return box ? Math.max(box.right - box.left, box.top - box.bottom) : Infinity;
});

/** Marks each part that is too small to see: a dot for what can travel, and a square for what cannot. */
export function drawSpecks(pen: Pen, parts: readonly Part[]): void {
  const { paint, steel, steelEdge, surface } = pen.colours;
  const radius = MARK_PX * pen.px;
  const specks = parts.filter(({ piece, pose }) => sizeOf(piece) < radius && contains(pen.sight, pose));
  for (const { piece, pose } of specks)
    if (!is(piece, Trait.TRAVELS)) pen.slab(pose, 1.4 * radius, 1.4 * radius, 0, steel, steelEdge);
  for (const { piece, pose } of specks) if (is(piece, Trait.TRAVELS)) pen.disc(pose, radius, paint, surface);
}
