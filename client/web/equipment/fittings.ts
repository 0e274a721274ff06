// What any piece with a body can be fitted with: named points, and something that catches the air.
import { ORIGIN, type Box, type Point, type Pose, TURN, disc, heading, polar } from "../base/geometry";
import type { Pen } from "../drawing/pen";
import type { Drag } from "../proto/scene_pb";
import { legible, pin } from "./details";
import type { Known } from "./kind";

/** In m/s. A parachute trails as if its piece sank this much faster, so that at rest it stands above it. */
const SINKING = 0.2;

/** A pin is round and steel, and a clamp square and brass. Each is a hole until something is hooked to it. */
export function drawPoint(pen: Pen, at: Pose, isClamp: boolean, isJoined: boolean): void {
  const { board, brass, brassEdge, steelEdge } = pen.colours;
  const radius = legible(pen, 0.009, 4, 11);
  if (!isClamp) return isJoined ? pin(pen, at, radius) : pen.disc(at, 0.7 * radius, board, steelEdge, 2);
  pen.at(at, () => {
    pen.slab(ORIGIN, 2.2 * radius, 2.2 * radius, 0.25 * radius, brass, brassEdge);
    if (!isJoined) return pen.slab(ORIGIN, radius, radius, 0, board, brassEdge);
    for (const [width, height] of [
      [1.4, 0.35],
      [0.35, 1.4],
    ] as const) {
      pen.slab(ORIGIN, width * radius, height * radius, 0, brassEdge);
    }
  });
}

/** Along +x from the centre of a piece whose edge is `reach` away. `unit` is the canopy's radius. */
function drawParachute(pen: Pen, unit: number, reach: number): void {
  const { redPaint, onIron, steelEdge, muted } = pen.colours;
  const hem = reach + 1.2 * unit;
  for (const across of [-1, -0.4, 0.4, 1]) pen.line([ORIGIN, { x: hem, y: across * unit }], muted, 1);
  for (const [width, colour] of [
    [1, redPaint],
    [0.4, onIron],
  ] as const) {
    pen.ctx.beginPath();
    pen.ctx.ellipse(hem, 0, 0.8 * unit, width * unit, 0, -TURN / 4, TURN / 4);
    pen.ctx.quadraticCurveTo(hem + 0.2 * width * unit, 0, hem, -width * unit);
    pen.paint(colour, steelEdge, 1);
  }
}

/** A parachute for drag that goes with the speed squared, and else a sail. */
export function drawDrag(pen: Pen, centre: Point, box: Box, drag: Drag, { state, hides }: Known): void {
  const { danger, onIron, steelEdge } = pen.colours;
  const reach = Math.min(box.right - box.left, box.top - box.bottom) / 2;
  const unit = legible(pen, Math.max(1.1 * reach, 0.04), 12, Infinity);
  if (drag.quadratic > 0 || hides("drag.quadratic")) {
    const { vx = 0, vy = 0 } = state?.bodies[0] ?? {};
    const angle = heading({ x: vx, y: vy - SINKING }, ORIGIN);
    pen.reserve(disc(polar(centre, reach + 1.2 * unit, angle), unit), "part");
    pen.at({ x: centre.x, y: centre.y, angle }, () => drawParachute(pen, unit, reach));
  } else if (drag.linear > 0 || hides("drag.linear")) {
    const mast = (up: number): Point => ({ x: centre.x + 0.5 * reach, y: box.top + up * unit });
    const clew = { x: mast(0).x + 0.9 * unit, y: mast(0.2).y };
    pen.polygon([mast(0.2), mast(1.4), clew], onIron, steelEdge);
    pen.line([{ x: mast(0).x, y: centre.y }, mast(1.4)], danger, 2);
  }
}
