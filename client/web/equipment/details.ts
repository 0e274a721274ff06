// Details that several kinds of equipment share.
import {
  ORIGIN,
  type Point,
  type Pose,
  TURN,
  boundsOf,
  clamp,
  place,
  polar,
  rectangle,
} from "../base/geometry";
import { formatMass } from "../base/units";
import { type Pen, textScale } from "../drawing/pen";
import type { Part } from "../model/part";

const LEAST_TEXT_PX = 11;
/** The share of its width that a label may be narrowed to. */
const NARROWEST = 0.8;

/** A size in metres, held to what stays visible and in proportion on the screen. */
export const legible = (pen: Pen, metres: number, leastPx: number, mostPx: number): number =>
  clamp(metres, leastPx * pen.px, mostPx * pen.px);

/** A slab with the light on its upper side. */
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
  pen.light("bar", centre, width, height);
}

/** A bar of wood, with its grain along it. */
export function plank(pen: Pen, centre: Point, width: number, height: number, corner: number): void {
  const { ctx, colours } = pen;
  bar(pen, centre, width, height, corner, colours.wood, colours.woodEdge);
  if (height < 7 * pen.px) return;
  const streaks = clamp(Math.round((1.2 * width) / height), 5, 24);
  const length = Math.min(0.55 * width, 7 * height);
  ctx.beginPath();
  // Strewn by two irrational steps, which never fall into a pattern.
  for (let streak = 0; streak < streaks; streak++) {
    const x = centre.x + (((0.618 * streak) % 1) - 0.5) * (0.92 * width - length);
    const y = centre.y + (((0.1 + 0.414 * streak) % 1) - 0.5) * 0.75 * height;
    ctx.moveTo(x - length / 2, y);
    ctx.quadraticCurveTo(x, y + (streak % 2 ? 0.12 : -0.12) * height, x + length / 2, y);
  }
  pen.faded(0.25, () => pen.paint(undefined, colours.woodEdge, 1));
}

/** A disc with the light on its face. It is drawn unturned, since the light stays where it is. */
export function litDisc(pen: Pen, centre: Point, radius: number, fill?: string, edge?: string): void {
  pen.disc(centre, radius, fill, edge);
  pen.light("face", centre, 2 * radius);
}

/** The sawn end of a round bar. */
export function logEnd(pen: Pen, centre: Point, radius: number): void {
  const { wood, woodEdge } = pen.colours;
  litDisc(pen, centre, radius, wood, woodEdge);
  pen.faded(0.3, () => {
    for (const ring of [0.62, 0.82]) pen.disc(centre, ring * radius, undefined, woodEdge, 1);
  });
}

/** A caliper, as on a bicycle, that stands still while a wheel's rim runs through it. */
export function drawBrake(pen: Pen, { x, y }: Point, radius: number): void {
  const { redPaint, iron, steelLight } = pen.colours;
  const size = legible(pen, 0.3 * radius, 11, 26);
  pen.at({ x, y, angle: -TURN / 11 }, () => {
    pen.slab({ x: radius - 0.1 * size, y: 0 }, 0.4 * size, 1.5 * size, 0.1 * size, iron);
    bar(pen, { x: radius, y: 0 }, 0.8 * size, 1.1 * size, 0.25 * size, redPaint, iron);
    for (const side of [-1, 1]) pen.disc({ x: radius, y: 0.26 * side * size }, 0.11 * size, steelLight);
  });
}

/** A ring that a hook or a rope can take. */
export function eyelet(pen: Pen, at: Point): void {
  const radius = legible(pen, 0.01, 3, 11);
  const widthPx = Math.max(2, (0.6 * radius) / pen.px);
  pen.disc(at, radius, undefined, pen.colours.steelEdge, widthPx + 0.5);
  pen.paint(undefined, pen.colours.steelLight, widthPx - 1.25);
}

/** The head of an axle or a pivot. */
export function pin(pen: Pen, at: Point, radius: number): void {
  pen.disc(at, radius, pen.colours.steelLight, pen.colours.steelEdge);
  pen.disc(at, 0.4 * radius, pen.colours.steelEdge);
}

/** Adds the windows between spokes to the current path. They run clockwise, and so are holes in a disc. */
export function traceWindows(pen: Pen, inner: number, outer: number, count: number): void {
  if (outer - inner < 2 * pen.px) return;
  const halfSpoke = Math.min(0.1 * outer, (0.8 * inner * Math.PI) / count);
  const [outerGap, innerGap] = [Math.asin(halfSpoke / outer), Math.asin(halfSpoke / inner)];
  for (let spoke = 0; spoke < count; spoke++) {
    const [from, to] = [(spoke * TURN) / count, ((spoke + 1) * TURN) / count];
    const start = polar(ORIGIN, outer, to - outerGap);
    pen.ctx.moveTo(start.x, start.y);
    pen.ctx.arc(0, 0, outer, to - outerGap, from + outerGap, true);
    pen.ctx.arc(0, 0, inner, from + innerGap, to - innerGap);
    pen.ctx.closePath();
  }
}

export function spokedWheel(pen: Pen, pose: Pose, radius: number, heavy: boolean): void {
  const { steel, steelLight, steelEdge, iron, redPaint } = pen.colours;
  litDisc(pen, pose, radius, heavy ? iron : steelLight, steelEdge);
  pen.at(pose, () => {
    pen.ctx.beginPath();
    traceWindows(pen, 0.32 * radius, 0.7 * radius, 5);
    pen.paint(heavy ? steel : steelEdge);
    if (radius > 16 * pen.px) pen.disc(ORIGIN, 0.82 * radius, undefined, steel, 1.25);
    // One marked spoke lets people count turns.
    pen.disc({ x: 0.55 * radius, y: 0 }, 0.08 * radius, redPaint);
  });
}

/** Writes the mass on a face of the given size or, if it would not be legible there, beside the `whole` piece. */
export function massLabel(
  pen: Pen,
  pose: Pose,
  mass: number,
  width: number,
  height: number,
  colour: string,
  carries = false,
  whole = rectangle(pose, width, height),
): void {
  const about = boundsOf([whole]);
  if (!about || (!carries && about.right - about.left <= 3 * pen.px)) return;
  // These bodies cannot be massless, so theirs has been hidden.
  const text = mass > 0 ? formatMass(mass) : "?";
  const roomPx = (0.9 * width) / pen.px;
  const sizePx = Math.min(roomPx / NARROWEST / pen.textWidthPx(text, 1), (0.66 * height) / pen.px, 28);
  // Never upside down.
  const level = { ...pose, angle: pose.angle - Math.PI * Math.round(pose.angle / Math.PI) };
  const box = boundsOf([
    rectangle(level, Math.min(0.8 * width, pen.textWidthPx(text, sizePx) * pen.px), 0.7 * sizePx * pen.px),
  ]);
  const write = (): void => pen.at(level, () => pen.text(text, ORIGIN, colour, sizePx, roomPx));
  pen.tag(text, pose, {
    // Below, it would seem to be the mass of what hangs there.
    side: carries ? "left" : "below",
    gapPx: 4,
    about,
    optional: !carries,
    onFace: box && sizePx >= LEAST_TEXT_PX * textScale.value ? { box, write } : undefined,
  });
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
