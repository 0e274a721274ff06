// Details that several kinds of equipment share.
import {
  ORIGIN,
  type Point,
  type Pose,
  TURN,
  boundsOf,
  clamp,
  middleOf,
  place,
  polar,
  rectangle,
} from "../base/geometry";
import { formatMass } from "../base/units";
import type { Pen } from "../drawing/pen";
import type { Part } from "../model/part";

const LEAST_TEXT_PX = 10;

/** A size in metres, held to what stays visible and in proportion on the screen. */
export const legible = (pen: Pen, metres: number, leastPx: number, mostPx: number): number =>
  clamp(metres, leastPx * pen.px, mostPx * pen.px);

/** A slab with the light on its upper half. */
export function bar(
  pen: Pen,
  centre: Point,
  width: number,
  height: number,
  corner: number,
  fill: string,
  edge: string,
): void {
  pen.slab(centre, width, height, corner, fill, edge);
  const inset = Math.max(Math.min(corner, height / 2), 2 * pen.px);
  if (height < 8 * pen.px || width < 3 * inset) return;
  const shine = { x: centre.x, y: centre.y + 0.27 * height };
  pen.faded(0.22, () => pen.slab(shine, width - 2 * inset, 0.2 * height, corner, pen.colours.onIron));
}

/** Two shoes that stand still while a wheel turns between them. */
export function brakeShoes(pen: Pen, centre: Point, radius: number, depth = 0.28 * radius): void {
  const widthPx = Math.max(2, depth / pen.px);
  for (const side of [0, Math.PI])
    pen.arc(centre, radius, side - 0.7, side + 0.7, pen.colours.danger, widthPx);
}

/** A ring that a hook or a rope can take. */
export function eyelet(pen: Pen, at: Point): void {
  const radius = legible(pen, 0.008, 2.5, 11);
  pen.disc(at, radius, undefined, pen.colours.steelEdge, Math.max(1.5, (0.55 * radius) / pen.px));
}

/** The head of an axle or a pivot. */
export function pin(pen: Pen, at: Point, radius: number): void {
  pen.disc(at, radius, pen.colours.steelLight, pen.colours.steelEdge);
  pen.disc(at, 0.4 * radius, pen.colours.steelEdge);
}

/** Windows between spokes, in the current frame, so that a wheel is seen to turn. */
export function spokes(pen: Pen, inner: number, outer: number, count: number, fill: string): void {
  if (outer - inner < 2 * pen.px) return;
  const halfSpoke = Math.min(0.1 * outer, (0.8 * inner * Math.PI) / count);
  const [outerGap, innerGap] = [Math.asin(halfSpoke / outer), Math.asin(halfSpoke / inner)];
  pen.ctx.beginPath();
  for (let spoke = 0; spoke < count; spoke++) {
    const [from, to] = [(spoke * TURN) / count, ((spoke + 1) * TURN) / count];
    const start = polar(ORIGIN, outer, from + outerGap);
    pen.ctx.moveTo(start.x, start.y);
    pen.ctx.arc(0, 0, outer, from + outerGap, to - outerGap);
    pen.ctx.arc(0, 0, inner, to - innerGap, from + innerGap, true);
    pen.ctx.closePath();
  }
  pen.paint(fill);
}

export function spokedWheel(pen: Pen, pose: Pose, radius: number, heavy: boolean): void {
  const { steel, steelLight, steelEdge, iron, accent } = pen.colours;
  pen.at(pose, () => {
    pen.disc(ORIGIN, radius, heavy ? iron : steel, steelEdge);
    spokes(pen, 0.3 * radius, 0.74 * radius, 5, heavy ? steel : steelLight);
    // One marked spoke lets people count turns.
    pen.disc({ x: 0.55 * radius, y: 0 }, 0.065 * radius, heavy ? steelLight : accent);
  });
}

/** Writes the mass on a face of the given size or, if it would not be legible there, below the `whole` piece. */
export function massLabel(
  pen: Pen,
  pose: Pose,
  mass: number,
  width: number,
  height: number,
  colour: string,
  carries = false,
  whole = rectangle({ ...pose, angle: 0 }, width, height),
): void {
  const box = boundsOf([whole]);
  if (!box || (!carries && box.right - box.left <= 3 * pen.px)) return;
  // These bodies cannot be massless, so theirs has been hidden.
  const text = mass > 0 ? formatMass(mass) : "?";
  const sizeOf = (lines: string[]): number => {
    const widest = Math.max(...lines.map((line) => pen.textWidthPx(line, 1)));
    return Math.min(
      (0.88 * width) / widest / pen.px,
      (0.86 * height) / Math.max(lines.length, 1.4) / pen.px,
      32,
    );
  };
  const lines =
    sizeOf([text]) > 1.3 * LEAST_TEXT_PX || sizeOf([text]) > sizeOf(text.split(" "))
      ? [text]
      : text.split(" ");
  const sizePx = sizeOf(lines);
  if (sizePx < LEAST_TEXT_PX) {
    // Below, it would seem to be the mass of what hangs there.
    if (carries) pen.tag(text, { x: box.left, y: pose.y }, { side: "left" });
    else
      pen.tag(
        text,
        { x: middleOf(box).x, y: box.bottom },
        { side: "below", gapPx: 4, otherwiseAbove: { x: middleOf(box).x, y: box.top } },
      );
    return;
  }
  // Never upside down.
  const angle = pose.angle - Math.PI * Math.round(pose.angle / Math.PI);
  pen.at({ ...pose, angle }, () =>
    lines.forEach((line, index) => {
      pen.text(
        line,
        { x: 0, y: ((lines.length - 1) / 2 - index + 0.05) * 0.95 * sizePx * pen.px },
        colour,
        sizePx,
      );
    }),
  );
}

/** The middles of a rectangular body's sides, and its centre. */
export function boxPorts(
  { pose }: Part,
  width: number,
  height: number,
): Record<"left" | "right" | "top" | "bottom" | "centre", Point> {
  return {
    left: place(pose, -width / 2, 0),
    right: place(pose, width / 2, 0),
    top: place(pose, 0, height / 2),
    bottom: place(pose, 0, -height / 2),
    centre: pose,
  };
}
