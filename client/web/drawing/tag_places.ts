// Where a tag goes: the place that it asks for, or else the nearest one that covers least.
import { type Box, type Point, clamp, grown } from "../base/geometry";
import { type Crowding, TAKEN_BY } from "./crowding";

export interface TagPlace {
  /** The side of the point on which the tag sits, `gapPx` away. It is centred on it otherwise. */
  readonly side?: "above" | "below" | "left" | "right";
  readonly gapPx?: number;
  /** It sits beside this, in line with the point. */
  readonly about?: Box;
  /** It would mislead if it drifted, so it is left out where other tags leave it no room. */
  readonly optional?: boolean;
}

type Way = readonly [right: number, up: number];

const WAYS = { above: [0, 1], below: [0, -1], left: [-1, 0], right: [1, 0] } as const;
/** In the order of liking, as steps along the side that was asked for and across it. */
const TRIES: readonly Way[] = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
  [1, 1],
  [1, -1],
  [-1, 1],
  [-1, -1],
];
/** How many of its own heights a tag may stand further off. */
const FURTHEST = 3;
/** It would sooner lie on a cord than stand a step further off. */
const COST_OF_A_STEP = 12;

export interface Placed extends Box {
  /** It stands off, and needs a line to what it names. */
  readonly isAway: boolean;
}

/** `minded` are the bits of what it keeps off. `px` is a pixel, and the sizes are, in metres. */
export function placeTag(
  crowding: Crowding,
  sight: Box,
  px: number,
  at: Point,
  size: Point,
  { side, gapPx = 6, about, optional }: TagPlace,
  minded: number,
): Placed | undefined {
  const round = grown(about ?? { left: at.x, right: at.x, bottom: at.y, top: at.y }, gapPx * px);
  const [alongX, alongY] = WAYS[side ?? "below"];
  const boxFor = (right: number, up: number, steps: number): Placed => {
    const off = steps * (size.y + px);
    const corner = right && up ? gapPx * px : 0;
    const x =
      right > 0
        ? round.right + off - corner
        : right < 0
          ? round.left - off + corner - size.x
          : at.x - size.x / 2;
    const y = up > 0 ? round.top + off : up < 0 ? round.bottom - off - size.y : at.y - size.y / 2;
    const left = clamp(x, sight.left, sight.right - size.x);
    const bottom = clamp(y, sight.bottom, sight.top - size.y);
    return { left, right: left + size.x, bottom, top: bottom + size.y, isAway: steps > 0 };
  };
  let best = side ? boxFor(alongX, alongY, 0) : boxFor(0, 0, 0);
  let least = crowding.cost(best, minded);
  for (let steps = 0; steps <= (optional ? 1 : FURTHEST); steps++) {
    for (const [along, across] of TRIES) {
      if (least <= steps * COST_OF_A_STEP) break;
      const box = boxFor(
        along * alongX + across * Math.abs(alongY),
        along * alongY + across * Math.abs(alongX),
        steps,
      );
      const cost = crowding.cost(box, minded) + steps * COST_OF_A_STEP;
      if (cost < least) [best, least] = [box, cost];
    }
  }
  return optional && crowding.cost(best, TAKEN_BY.tag) > 0 ? undefined : best;
}
