import { distance } from "../../base/geometry";
import type { Touch } from "../bench_feature";

/** A press that slips by less than this share of its reach is a click: 10 px of a mouse, 18 of a finger. */
const CLICK_SHARE = 0.82;

/** The keyboard's hand, whose touches are not timed, does not slip. */
export const isDrag = (start: Touch, { at }: Touch): boolean =>
  distance(at, start.at) > (start.ms === undefined ? 0 : CLICK_SHARE * start.reach);

/** Of several things the nearest, if it is within reach. Of two that are as near, the first. */
export function nearest<Thing>(
  things: readonly Thing[],
  gapOf: (thing: Thing) => number,
  reach: number,
): Thing | undefined {
  let best: { thing: Thing; gap: number } | undefined;
  for (const thing of things) {
    const gap = gapOf(thing);
    if (gap <= reach && gap < (best?.gap ?? Infinity)) best = { thing, gap };
  }
  return best?.thing;
}
