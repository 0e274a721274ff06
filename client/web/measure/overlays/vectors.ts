// The kinds of arrow, and the axes that they are split along.
import { ORIGIN, type Point, TURN, heading, place, polar } from "../../base/geometry";
import { Force_Kind } from "../../proto/readings_pb";
import { type NamedForce, sizeOf } from "../readings/forces";

/** `least` is the smallest amount that the key's arrow may stand for. `size` and `stem` + "x" are its readings. */
export const VECTORS = {
  force: { unit: "N", symbol: "F", least: 0.01, size: "net_force", stem: "net_f" },
  velocity: { unit: "m/s", symbol: "v", least: 0.1, size: "speed", stem: "v" },
  acceleration: { unit: "m/s²", symbol: "a", least: 0.1, size: "a", stem: "a" },
  momentum: { unit: "kg·m/s", symbol: "p", least: 0.001, size: "", stem: "p" },
} as const;

export type VectorKind = keyof typeof VECTORS;
export const VECTOR_KINDS = Object.keys(VECTORS) as VectorKind[];

/** The x axis lies at so many degrees, or turns with each part's motion or with the surface that it is on. */
export type AxesChoice = number | "motion" | "surface";

/** In m/s. Slower than this, rounding would turn the axes. */
const LEAST_SPEED = 5e-3;

/** The direction of x, in radians. The y axis is a quarter turn anticlockwise from it. */
export function axesFor(
  choice: AxesChoice,
  velocity: Point = ORIGIN,
  forces: readonly NamedForce[] = [],
): number {
  if (choice === "motion") return sizeOf(velocity) > LEAST_SPEED ? heading(ORIGIN, velocity) : 0;
  if (choice !== "surface") return (choice * TURN) / 360;
  const [firmest] = forces
    .filter(({ kind, force }) => kind === Force_Kind.NORMAL && sizeOf(force) > 0)
    .sort((a, b) => sizeOf(b.force) - sizeOf(a.force));
  return firmest ? heading(ORIGIN, firmest.force) - TURN / 4 : 0;
}

/** A frame's rounding leaves less than this share of a vector across itself. */
const ROUNDING = 5e-4;

/** Along x and y of those axes. */
export function componentsOf(vector: Point, axes: number): Point {
  const { x, y } = place({ ...ORIGIN, angle: -axes }, vector.x, vector.y);
  const clean = (part: number): number => (Math.abs(part) < ROUNDING * sizeOf(vector) ? 0 : part);
  return { x: clean(x), y: clean(y) };
}

export const alongAxis = (from: Point, length: number, axes: number, axis: "x" | "y"): Point =>
  polar(from, length, axis === "x" ? axes : axes + TURN / 4);
