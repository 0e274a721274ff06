// A puzzle's goal, as an arrow on its cogwheel.
import { type Point, TURN, clamp, distanceTo, mix, polar } from "../../base/geometry";
import type { Pen } from "../../drawing/pen";
import { outlineOf, pitchRadiusOf } from "../../equipment/catalogue";
import type { Part } from "../../model/part";
import { type Goal, Way } from "../../proto/scene_pb";

const SWEEP = 0.62 * TURN;

export type Turning = "right" | "wrong" | "still";

/** Anticlockwise is 1. */
export const senseOf = ({ way }: Goal): number => (way === Way.CW ? -1 : 1);

/** Over the top of the wheel, with its gap where the number of teeth is written. It fills from its tail. */
function drawArrow(
  pen: Pen,
  centre: Point,
  radius: number,
  sense: number,
  colour: string,
  filled: number,
): void {
  const widthPx = clamp((0.11 * radius) / pen.px, 4, 10);
  const head = 1.6 * widthPx * pen.px;
  const [tail, end] = [TURN / 4 - (sense * SWEEP) / 2, TURN / 4 + (sense * SWEEP) / 2];
  const barbs = [
    polar(centre, radius - head, end),
    polar(centre, radius, end + (sense * 2 * head) / radius),
    polar(centre, radius + head, end),
  ];
  const draw = (share: number, paint: string, edgePx: number): void => {
    const tip = mix(tail, end, share);
    pen.arc(centre, radius, Math.min(tail, tip), Math.max(tail, tip), paint, widthPx + edgePx);
    if (share < 1) return;
    pen.polygon(barbs, paint);
    pen.paint(undefined, paint, edgePx + 0.5);
  };
  draw(1, pen.colours.surface, 4);
  draw(1, colour, 0);
  if (filled <= 0) return;
  draw(filled, pen.colours.surface, 7);
  draw(filled, pen.colours.accent, 4);
}

const MARKS = {
  right: [
    [
      { x: -5, y: 0 },
      { x: -1.5, y: 4 },
      { x: 5, y: -4 },
    ],
  ],
  wrong: [-4, 4].map((y) => [
    { x: -4, y },
    { x: 4, y: -y },
  ]),
};

/** A tick or a cross, so that the colour does not speak alone. */
function drawMark(pen: Pen, at: Point, turning: keyof typeof MARKS, colour: string): void {
  pen.disc(at, 11 * pen.px, colour, pen.colours.surface, 2);
  pen.inPixels(at, () =>
    MARKS[turning].forEach((line) => pen.line(line, pen.colours.onAccent, 2.5 / pen.px)),
  );
}

interface Standing {
  readonly turning?: Turning;
  /** From 0 to 1. */
  readonly progress?: number;
  /** How far a ring has spread from the wheel, from 0 to 1. */
  readonly ripple?: number;
}

export function drawGoal(pen: Pen, parts: readonly Part[], goal: Goal, standing: Standing = {}): void {
  const { turning = "still", progress = 0, ripple = 1 } = standing;
  const part = parts.find(({ id }) => id === goal.cogwheel);
  const pitch = part && pitchRadiusOf(part.piece);
  if (!part || pitch === undefined) return;
  const { accent, danger, ink } = pen.colours;
  // Inside a ring, the arrow would seem to mark the wheels that lie there.
  const isRing = distanceTo(outlineOf(part), part.pose) > 0;
  const radius = Math.max((isRing ? 1.08 : 0.76) * pitch, 14 * pen.px);
  const colour = { right: accent, wrong: danger, still: ink }[turning];
  drawArrow(pen, part.pose, radius, senseOf(goal), turning === "wrong" ? danger : ink, progress);
  if (turning !== "still") drawMark(pen, polar(part.pose, radius, TURN / 4), turning, colour);
  if (ripple >= 1) return;
  pen.animating = true;
  pen.faded(0.6 * (1 - ripple), () =>
    pen.disc(part.pose, pitch + 70 * Math.sqrt(ripple) * pen.px, undefined, accent, 6),
  );
}
