// A puzzle's goal, as an arrow on its cogwheel.
import { type Point, TURN, clamp, distanceTo, polar } from "../../base/geometry";
import type { Pen } from "../../drawing/pen";
import { outlineOf, pitchRadiusOf } from "../../equipment/catalogue";
import type { Part } from "../../model/part";
import { type Goal, Way } from "../../proto/scene_pb";

const SWEEP = 0.62 * TURN;

export type Turning = "right" | "wrong" | "still";

/** Anticlockwise is 1. */
export const senseOf = ({ way }: Goal): number => (way === Way.CW ? -1 : 1);

/** Over the top of the wheel, with its gap where the number of teeth is written. */
function drawArrow(pen: Pen, centre: Point, radius: number, sense: number, colour: string): void {
  const widthPx = clamp((0.09 * radius) / pen.px, 3, 8);
  const head = 1.7 * widthPx * pen.px;
  const end = TURN / 4 + (sense * SWEEP) / 2;
  const barbs = [
    polar(centre, radius - head, end),
    polar(centre, radius, end + (sense * 2 * head) / radius),
    polar(centre, radius + head, end),
  ];
  for (const [paint, edgePx] of [
    [pen.colours.surface, 4],
    [colour, 0],
  ] as const) {
    pen.arc(centre, radius, TURN / 4 - SWEEP / 2, TURN / 4 + SWEEP / 2, paint, widthPx + edgePx);
    pen.polygon(barbs, paint);
    pen.paint(undefined, paint, edgePx + 0.5);
  }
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

/** `ripple` is how far a ring has spread from the wheel, from 0 to 1. */
export function drawGoal(pen: Pen, parts: readonly Part[], goal: Goal, turning: Turning, ripple = 1): void {
  const part = parts.find(({ id }) => id === goal.cogwheel);
  const pitch = part && pitchRadiusOf(part.piece);
  if (!part || pitch === undefined) return;
  const { accent, danger, ink } = pen.colours;
  // Inside a ring, the arrow would seem to mark the wheels that lie there.
  const isRing = distanceTo(outlineOf(part), part.pose) > 0;
  const radius = Math.max((isRing ? 1.08 : 0.76) * pitch, 14 * pen.px);
  const colour = { right: accent, wrong: danger, still: ink }[turning];
  drawArrow(pen, part.pose, radius, senseOf(goal), colour);
  if (turning !== "still") drawMark(pen, polar(part.pose, radius, TURN / 4), turning, colour);
  if (ripple >= 1) return;
  pen.animating = true;
  pen.faded(0.6 * (1 - ripple), () =>
    pen.disc(part.pose, pitch + 70 * Math.sqrt(ripple) * pen.px, undefined, accent, 6),
  );
}
