import { ORIGIN, type Point, contains, distance, heading, nearestIn, polar } from "../../base/geometry";
import type { Pen, TagStyle } from "../../drawing/pen";
import { formatReading } from "../numbers/format";
import { sizeOf } from "../readings/forces";
import { VECTORS, type VectorKind, alongAxis, componentsOf } from "./vectors";

export const KEY_PX = 56;
const SHORTEST_PX = 2;
/** An impact's arrow would cross the bench. It is cut short, and dashed to say so. */
const LONGEST_PX = 5 * KEY_PX;
/** A vector that is closer than this to an axis is its own component. */
const LEAST_COMPONENT_PX = 3;

export interface Arrow {
  readonly kind: VectorKind;
  readonly from: Point;
  readonly vector: Point;
  readonly colour: string;
  /** It is the sum of the forces, and no force itself. */
  readonly isNet?: boolean;
  /** Shows one of its part's readings as well as that can be measured, if the arrow is of those. */
  readonly read?: (key: string, value: number, unit: string) => string;
}

interface Extras {
  /** Splits it along axes with this direction. */
  readonly axes?: number;
  /** Without it, neither the arrow nor its components are labelled. */
  readonly label?: string;
  /** For the label of an upright arrow: its side, and a place that it must be beyond. */
  readonly side?: TagStyle["side"];
  readonly clearOf?: number;
  readonly bareComponents?: boolean;
}

/** Colour is not all that tells them apart: each kind has its own head. */
function drawShape(pen: Pen, { kind, from, colour, isNet }: Arrow, tip: Point, weight: number): void {
  const direction = heading(from, tip);
  const head = Math.min(11 * Math.sqrt(weight) * pen.px, distance(from, tip));
  const barbs = (at: Point): Point[] => [
    polar(at, -head, direction + 0.5),
    at,
    polar(at, -head, direction - 0.5),
  ];
  if (kind === "force") {
    pen.arrow(from, tip, colour, (isNet ? 6.5 : 4.5) * weight);
    if (isNet) pen.line([from, polar(tip, -1.7 * head, direction)], pen.colours.board, 2 * weight);
    return;
  }
  pen.line([from, tip], colour, 3 * weight);
  if (kind === "momentum") {
    pen.polygon(barbs(tip), pen.colours.board);
    pen.paint(undefined, colour, 2 * weight);
  } else {
    pen.line(barbs(tip), colour, 3 * weight);
  }
  if (kind === "acceleration" && distance(from, tip) > 1.6 * head)
    pen.line(barbs(polar(tip, -0.65 * head, direction)), colour, 3 * weight);
}

/** A label goes beside an upright arrow, and past the tip of a level one. */
function tagTip(pen: Pen, text: string, { from, colour }: Arrow, tip: Point, extras: Extras): void {
  const { side: upright = "right", clearOf = tip.x } = extras;
  const direction = heading(from, tip);
  const side: TagStyle["side"] =
    Math.abs(Math.sin(direction)) > 0.7 ? upright : Math.cos(direction) > 0 ? "right" : "left";
  const x = side === upright ? Math[side === "left" ? "min" : "max"](tip.x, clearOf) : tip.x;
  // An arrow that leaves the picture keeps its label, at the edge.
  if (contains(pen.sight, from))
    pen.tag(text, nearestIn(pen.sight, { x, y: tip.y }), { side, gapPx: 12, colour, edged: true });
}

function drawComponents(pen: Pen, arrow: Arrow, tip: Point, axes: number, isLabelled: boolean): void {
  const { kind, from, vector, colour, isNet } = arrow;
  const parts = componentsOf(vector, axes);
  const metres = distance(from, tip) / sizeOf(vector);
  if (Math.min(Math.abs(parts.x), Math.abs(parts.y)) * metres < LEAST_COMPONENT_PX * pen.px) return;
  for (const axis of ["x", "y"] as const) {
    const end = alongAxis(from, parts[axis] * metres, axes, axis);
    pen.faded(0.6, () => pen.dashed(() => pen.line([end, tip], colour, 1)));
    pen.reserve({ points: [from, end], radius: 3 * pen.px }, "arrow");
    pen.faded(0.8, () => drawShape(pen, arrow, end, 0.55));
    const { symbol, unit, stem } = VECTORS[kind];
    const read = axes === 0 ? arrow.read?.(stem + axis, parts[axis], unit) : undefined;
    const text = `${isNet ? "Σ" : ""}${symbol}${axis} ${read ?? formatReading(parts[axis], unit)}`;
    // Past its tip, which leaves the side free for the whole vector's.
    if (isLabelled) tagTip(pen, text, arrow, end, { side: end.y < from.y ? "below" : "above" });
  }
}

/** `perKey` is the amount that the key's arrow stands for. */
export function drawArrow(pen: Pen, arrow: Arrow, perKey: number, extras: Extras = {}): void {
  const { from, vector, kind } = arrow;
  const { axes, label, bareComponents } = extras;
  const lengthPx = (KEY_PX * sizeOf(vector)) / perKey;
  if (lengthPx < SHORTEST_PX) return;
  const tip = polar(from, Math.min(lengthPx, LONGEST_PX) * pen.px, heading(ORIGIN, vector));
  if (label !== undefined) tagTip(pen, label, arrow, tip, extras);
  if (axes !== undefined) drawComponents(pen, arrow, tip, axes, label !== undefined && !bareComponents);
  pen.reserve({ points: [from, tip], radius: 4 * pen.px }, "arrow");
  // A pale casing sets it off from the rope or the part that it lies on.
  if (kind === "force") {
    pen.arrow(from, tip, pen.colours.surface, 4.5);
    pen.paint(undefined, pen.colours.surface, 3);
  }
  pen.line(
    [from, polar(tip, -Math.min(lengthPx, 10) * pen.px, heading(ORIGIN, vector))],
    pen.colours.surface,
    kind === "force" ? 7.5 : 5.5,
  );
  if (lengthPx > LONGEST_PX) pen.dashed(() => drawShape(pen, arrow, tip, 1));
  else drawShape(pen, arrow, tip, 1);
}

/** Two lines through a point, named at their positive ends. */
export function drawAxes(pen: Pen, centre: Point, axes: number, reachPx: number): void {
  for (const axis of ["x", "y"] as const) {
    const at = (px: number): Point => alongAxis(centre, px * pen.px, axes, axis);
    pen.faded(0.5, () => pen.line([at(-reachPx), at(reachPx)], pen.colours.muted, 1));
    pen.text(axis, at(reachPx + 8), pen.colours.muted, 12);
  }
}
