// Gentle snapping: a dragged value stays within a few pixels of the pointer, and is as round as that allows.
import { type Point, TURN } from "./geometry";

export const DEGREE = TURN / 360;
/** How far a value is drawn to one that means something, such as the one that it had. */
export const CATCH_PX = 7;
const ROUND_CATCH_PX = 4;
const ROUND_STEP_PX = 20;
const FINE_STEP_PX = 1.5;

/** To a whole number of steps, without the dust that multiplying leaves. */
export const roundTo = (value: number, step: number): number =>
  Number((Math.round(value / step) * step).toPrecision(12)) || 0;

export const toMillimetres = ({ x, y }: Point): Point => ({ x: roundTo(x, 0.001), y: roundTo(y, 0.001) });

/** The least 1 or 5 times a power of ten that is no less. */
function stepOver(least: number): number {
  const power = 10 ** Math.ceil(Math.log10(least));
  return power / 2 >= least ? power / 2 : power;
}

/** `px` is how much of the value one pixel of the pointer is worth. */
export function gently(value: number, px: number, ...meaningful: number[]): number {
  const round = roundTo(value, stepOver(ROUND_STEP_PX * px));
  return (
    meaningful.find((each) => Math.abs(each - value) < CATCH_PX * px) ??
    (Math.abs(round - value) < ROUND_CATCH_PX * px ? round : roundTo(value, stepOver(FINE_STEP_PX * px)))
  );
}

/** To level or upright, to a multiple of 15°, or else to whole degrees. `armPx` is what the pointer turns. */
export function gentleAngle(angle: number, armPx: number): number {
  const degrees = angle / DEGREE;
  const within = (step: number, catchPx: number, most: number): number | undefined => {
    const round = roundTo(degrees, step);
    return Math.abs(round - degrees) < Math.min(catchPx / armPx / DEGREE, most) ? round : undefined;
  };
  return (within(90, CATCH_PX, 8) ?? within(15, ROUND_CATCH_PX, 3) ?? Math.round(degrees)) * DEGREE;
}

/** A coordinate that is near one of the guides' lines up with it. */
export const gentlePlace = ({ x, y }: Point, px: number, guides: readonly Point[] = []): Point => ({
  x: gently(x, px, ...guides.map((guide) => guide.x)),
  y: gently(y, px, ...guides.map((guide) => guide.y)),
});

/** Frames round an angle to 1/70°. This takes it for the tenth of a degree that it may have been. */
export function asTyped(angle: number): number {
  const tenth = roundTo(angle / DEGREE, 0.1) * DEGREE;
  return Math.abs(tenth - angle) < 0.008 * DEGREE ? tenth : angle;
}
