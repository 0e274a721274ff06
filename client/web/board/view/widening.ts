// How a view that nobody has moved grows, to keep in sight what moves. It never shrinks, so it cannot jitter.
import { type Box, contains, grown, middleOf, mix, nearestIn, spanOf, union } from "../../base/geometry";

/** A part that has moved since the last picture. */
export interface Mover {
  readonly box: Box;
  /** It goes up or down with nothing tied to it, so it is bound for the floor. */
  readonly flies: boolean;
}

/** In metres beyond the first sight. What rolls or glides may never stop, and is soon let go. */
const REACH = { flying: 100, gliding: 1.5 };
/** The time constant with which the floor is brought in. */
const EASING_SECONDS = 0.2;
/** How many times its own size the sight can grow by in a second. */
const FASTEST = 12;
/** As a share of its size. */
const CLOSE_ENOUGH = 1e-3;

function cutTo(limit: Box, { left, right, bottom, top }: Box): Box {
  const [low, high] = [nearestIn(limit, { x: left, y: bottom }), nearestIn(limit, { x: right, y: top })];
  return { left: low.x, right: high.x, bottom: low.y, top: high.y };
}

export class Widening {
  sight: Box;
  /** Of the movers so far, with the first sight. */
  private needed: Box;
  private seeksFloor = false;

  constructor(private readonly first: Box) {
    this.sight = this.needed = first;
  }

  /** For each picture. Gives whether the sight has grown. `inCuts` is for those who want less motion. */
  advance(movers: readonly Mover[], seconds: number, inCuts = false): boolean {
    const { first, sight } = this;
    const gliding = Math.max(REACH.gliding, spanOf(first) / 2);
    for (const { box, flies } of movers) {
      if (!contains(grown(first, Math.max(gliding, flies ? REACH.flying : 0)), middleOf(box))) continue;
      this.needed = union(this.needed, box);
      this.seeksFloor ||= flies && box.bottom < first.bottom && first.bottom < REACH.flying;
    }
    const slack = CLOSE_ENOUGH * spanOf(sight);
    if (inCuts) return this.cut(slack);
    const next = cutTo(grown(sight, FASTEST * seconds * spanOf(sight)), union(sight, this.needed));
    const lowered = mix(sight.bottom, -slack, 1 - Math.exp(-seconds / EASING_SECONDS));
    const bottom = this.seeksFloor ? Math.min(next.bottom, Math.max(lowered, 0)) : next.bottom;
    const growth =
      sight.left - next.left + next.right - sight.right + sight.bottom - bottom + next.top - sight.top;
    // A part that rests on the edge of the sight must not stir the view.
    if (growth < (this.seeksFloor ? Number.MIN_VALUE : slack)) return false;
    this.sight = { ...next, bottom };
    return true;
  }

  /** Goes at once, and far enough that the next cut is a while away. */
  private cut(slack: number): boolean {
    const { sight, needed } = this;
    const far = grown(needed, spanOf(sight) / 2);
    const side = (name: keyof Box, way: number): number =>
      way * (needed[name] - sight[name]) > slack ? far[name] : sight[name];
    const floor = Math.min(sight.bottom, 0);
    const next = {
      left: side("left", -1),
      right: side("right", 1),
      top: side("top", 1),
      bottom: this.seeksFloor ? floor : side("bottom", -1),
    };
    this.sight = next;
    return (
      next.left < sight.left || next.right > sight.right || next.top > sight.top || next.bottom < sight.bottom
    );
  }
}
