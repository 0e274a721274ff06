// Times whole cycles as one would with a stopwatch, so they need not be sines, nor keep their size.
import { sum } from "./fit";
import { areaUnder, extent, varies } from "./series";

export interface Cycles {
  readonly period: number;
  /** How many whole ones there are. */
  readonly count: number;
  /** The level, and when the values passed it, either way. */
  readonly level: number;
  readonly passes: readonly number[];
  /** Whether they differ in length, as a ball's bounces do. */
  readonly uneven: boolean;
}

/** A pass counts once it has gone this share of the way to the furthest value, which a tremor does not. */
const CLEAR_SHARE = 0.1;
const UNEVEN_SHARE = 0.05;

function passesOf(times: readonly number[], values: readonly number[], level: number): number[] {
  const [low, high] = extent(values);
  const [below, above] = [level - CLEAR_SHARE * (level - low), level + CLEAR_SHARE * (high - level)];
  const passes: number[] = [];
  let side = 0;
  let latest: number | undefined;
  values.forEach((value, index) => {
    const [before = value, time = 0] = [values[index - 1], times[index]];
    if (before < level !== value < level)
      latest = time - ((time - (times[index - 1] ?? time)) * (value - level)) / (value - before);
    const now = value > above ? 1 : value < below ? -1 : side;
    if (now !== side && latest !== undefined) passes.push(latest);
    side = now;
  });
  return passes;
}

/** None without a whole cycle: from one pass through the mean to the next in the same direction. */
export function timeCycles(times: readonly number[], values: readonly number[]): Cycles | undefined {
  if (!varies(extent(values))) return undefined;
  const meanBetween = (from: number, to: number): number => {
    const inside = (_: number, index: number): boolean =>
      (times[index] ?? 0) >= from && (times[index] ?? 0) <= to;
    const part = times.filter(inside);
    const [first, last] = extent(part);
    return areaUnder(part, values.filter(inside)) / (last - first);
  };
  const rough = passesOf(times, values, meanBetween(-Infinity, Infinity));
  const whole = Math.floor((rough.length - 1) / 2);
  if (whole < 1) return undefined;
  // A part of a cycle pulls the mean aside, and a dying swing would pass that level ever later.
  const level = meanBetween(rough[0] ?? 0, rough[2 * whole] ?? 0);
  const passes = passesOf(times, values, level);
  const lengths = passes.slice(2).map((time, index) => time - (passes[index] ?? 0));
  if (lengths.length === 0) return undefined;
  const period = sum(lengths) / lengths.length;
  const uneven = lengths.some((length) => Math.abs(length - period) > UNEVEN_SHARE * period);
  return { period, count: Math.ceil(lengths.length / 2), level, passes, uneven };
}
