// From a freehand stroke to a few corners.
import { simplified } from "../../base/fitting";
import { type Point, distance, nearestOnSegment } from "../../base/geometry";

/** How far a hand that means a straight edge strays from it, and how far a round one may be cut. */
const SHAKE_PX = 4;
const OVERRUN_PX = 36;

const offLine = (point: Point, a: Point, b: Point): number => distance(point, nearestOnSegment(point, a, b));

export function cornersAlong(stroke: readonly Point[], px: number, most: number): Point[] {
  const kept: Point[] = [];
  // The point furthest from a chord may lie in the middle of an edge that is parallel to it.
  for (const next of simplified(stroke, offLine, SHAKE_PX * px, most)) {
    const [before, last] = kept.slice(-2);
    if (before && last && offLine(last, before, next) < 1.5 * SHAKE_PX * px) kept.pop();
    kept.push(next);
  }
  return kept;
}

/** A hand seldom stops just where it began. What runs past the start is cut off, since it would cross it. */
export function outlineAlong(stroke: readonly Point[], px: number, most: number): Point[] {
  const quarter = Math.floor(stroke.length / 4);
  let seam = { from: 0, to: stroke.length, gap: OVERRUN_PX * px };
  stroke.slice(0, quarter).forEach((head, from) =>
    stroke.slice(-quarter).forEach((tail, index) => {
      const gap = distance(head, tail);
      if (gap < seam.gap) seam = { from, to: stroke.length - quarter + index, gap };
    }),
  );
  const ring = stroke.slice(seam.from, seam.to);
  const [first] = ring;
  if (!first) return [];
  // It is opened at its furthest point, which is a true corner, as the start may not be.
  const reaches = ring.map((point) => distance(point, first));
  const far = reaches.indexOf(Math.max(...reaches));
  return cornersAlong([...ring.slice(far), ...ring.slice(0, far + 1)], px, most + 1).slice(0, -1);
}
