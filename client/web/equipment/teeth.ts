// Involute teeth, in modules, so that any two toothed pieces of one module roll on each other.
import { ORIGIN, type Point, TURN, polar } from "../base/geometry";

const PRESSURE_ANGLE = (20 * Math.PI) / 180;
/** How far teeth reach beyond and within the pitch line, and the play between them. */
export const ADDENDUM = 1;
export const DEDENDUM = 1.25;
const BACKLASH = 0.08;
/** From a ring's pitch circle to its outside. */
export const RING_DEPTH = 3.5;

/** From a wheel's pitch circle to the inside of its rim, where its spokes end. */
export const RIM_DEPTH = 3;

const FLANK = [-DEDENDUM, -0.5, 0, 0.5, ADDENDUM];

const involute = (angle: number): number => Math.tan(angle) - angle;
const profiles = new Map<number, Path2D>();

/** The toothed rim, to be filled by the even-odd rule. A ring's gaps have the shape of a wheel's teeth. */
export function profile(teeth: number, isRing: boolean): Path2D {
  const outward = isRing ? -1 : 1;
  let path = profiles.get(outward * teeth);
  if (path) return path;
  const pitch = teeth / 2;
  const base = pitch * Math.cos(PRESSURE_ANGLE);
  const halfAngle = (radius: number): number =>
    (Math.PI / 2 - BACKLASH) / teeth +
    outward * (involute(PRESSURE_ANGLE) - involute(Math.acos(Math.min(base / radius, 1))));
  const flank = FLANK.map((height) => pitch + outward * height);
  path = new Path2D();
  for (let tooth = 0; tooth < teeth; tooth++) {
    const middle = (tooth * TURN) / teeth;
    const rising = flank.map((radius) => polar(ORIGIN, radius, middle - halfAngle(radius)));
    const falling = flank.map((radius) => polar(ORIGIN, radius, middle + halfAngle(radius))).reverse();
    for (const { x, y } of [...rising, ...falling]) path.lineTo(x, y);
  }
  path.closePath();
  const back = isRing ? pitch + RING_DEPTH : pitch - RIM_DEPTH;
  path.moveTo(back, 0);
  path.arc(0, 0, back, 0, TURN);
  profiles.set(outward * teeth, path);
  return path;
}

/** From left to right. On a straight pitch line, an involute is straight too. */
export function rackTooth(middle: number): Point[] {
  const half = (y: number): number => (Math.PI / 2 - BACKLASH) / 2 - y * Math.tan(PRESSURE_ANGLE);
  return [-DEDENDUM, ADDENDUM, ADDENDUM, -DEDENDUM].map((y, corner) => ({
    x: middle + (corner < 2 ? -1 : 1) * half(y),
    y,
  }));
}
