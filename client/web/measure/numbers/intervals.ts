// Finds the part of a run that a careful student would select, for each kind of measurement.
import { fitParabola } from "./curves";
import { timeCycles } from "./cycles";
import { fitLine } from "./fit";
import { type Range, type Series, extent, pairsOf, varies } from "./series";

/** It takes exact values, without scatter, and gives none until enough has happened. */
export type Finder = (series: Series) => Range | undefined;

/** Shorter pieces are parts of an impact or a launch. */
const LEAST_SECONDS = 0.15;
const LEAST_SAMPLES = 5;
/** A piece that is still growing is worth measuring after so long. */
const ENOUGH_SECONDS = 0.5;
/** Of a piece's height, by which a sample may leave the fitted curve. */
const STRAY = 0.004;
/** What a frame rounds a reading to, where that would pass for a bend in a gentle ramp. */
const ROUNDING: Record<string, number> = { omega: 5e-3, rpm: 0.05, vx: 5e-4, vy: 5e-4, speed: 5e-4 };
/** Of a piece's length. The first samples of a bend still fit, so its end is left out. */
const TRIM = 0.04;
/** Of the highest force: what counts as a bump, and where it has died away. */
const BUMP = 0.2;
const FOOT = 0.002;
const MOST_CYCLES = 10;
const LAST_CYCLES = 3;

type Fit = (xs: number[], ys: number[]) => ((x: number) => number) | undefined;

const line: Fit = (xs, ys) => {
  const fit = fitLine(xs, ys);
  return fit && ((x) => fit.intercept + fit.slope * x);
};

/** The first piece of the run that one curve fits. Later ones follow an impact, and tell of something else. */
const smooth =
  (fit: Fit, mustChange: boolean): Finder =>
  (series) => {
    const { xs, ys } = pairsOf(series);
    const rounding = ROUNDING[series.of?.source.split(".").pop() ?? ""] ?? 0;
    const fits = (start: number, end: number): boolean => {
      const [times, values] = [xs.slice(start, end), ys.slice(start, end)];
      const [low, high] = extent(values);
      const at = fit(times, values);
      const allowed = STRAY * (high - low) + 2e-4 * Math.max(1, high, -low) + rounding;
      return !at || times.every((time, index) => Math.abs(at(time) - (values[index] ?? 0)) <= allowed);
    };
    let level: Range | undefined;
    // The first sample is from before the release.
    for (let start = 1, end; start + LEAST_SAMPLES <= xs.length; start = end) {
      end = start + 2;
      // Strides double while the curve fits, and then close in on the bend.
      for (let stride = 1, growing = true; stride >= 1; stride *= growing ? 2 : 0.5) {
        if (end + stride <= xs.length && fits(start, end + stride)) end += stride;
        else growing = false;
      }
      const isOpen = end === xs.length;
      const last = isOpen ? end - 1 : end - 2 - Math.floor(TRIM * (end - start));
      const [from = 0, to = 0] = [xs[start], xs[last]];
      if (end - start < LEAST_SAMPLES || to - from < (isOpen ? ENOUGH_SECONDS : LEAST_SECONDS)) continue;
      if (!mustChange || varies(extent(ys.slice(start, last + 1)))) return [from, to];
      level ??= [from, to];
    }
    return level;
  };

export const straight = smooth(line, true);
export const steady = smooth(line, false);
export const curved = smooth((xs, ys) => fitParabola(xs, ys)?.at, true);

/** The first one, once it is over, from a quiet sample before it to one after. */
export const bump: Finder = (series) => {
  const { xs, ys } = pairsOf(series);
  const sizes = ys.map((y) => Math.abs(y - (ys[1] ?? 0)));
  const [, peak] = extent(sizes.slice(1));
  if (!varies([0, peak])) return undefined;
  const isLoud = (index: number): boolean => (sizes[index] ?? 0) > FOOT * peak;
  let start = sizes.findIndex((size, index) => index > 0 && size > BUMP * peak);
  let end = start;
  while (start > 1 && isLoud(start)) start--;
  while (isLoud(end)) end++;
  const [from, to] = [xs[Math.max(start - 1, 0)], xs[end + 1]];
  return from === undefined || to === undefined ? undefined : [from, to];
};

/** Two or more whole ones, from a turning point to a turning point. */
const cycles =
  (most: number, latest: boolean): Finder =>
  (series) => {
    const { xs, ys } = pairsOf(series);
    const { period = 0, passes = [] } = timeCycles(xs, ys) ?? {};
    const turns = passes.slice(1).map((time, index) => (time + (passes[index] ?? 0)) / 2);
    const released = (passes[0] ?? 0) - period / 4;
    if (released > (xs[0] ?? 0) - period / 20) turns.unshift(Math.max(released, xs[0] ?? 0));
    const count = Math.min(Math.floor((turns.length - 1) / 2), most);
    const start = latest ? turns.length - 1 - 2 * count : 0;
    return count < 2 ? undefined : [turns[start] ?? 0, turns[start + 2 * count] ?? 0];
  };

export const firstCycles = cycles(MOST_CYCLES, false);
/** A driven swing takes time to settle. */
export const lastCycles = cycles(LAST_CYCLES, true);

export const whole: Finder = (series) => {
  const [from, to] = extent(pairsOf(series).xs);
  return to - from < ENOUGH_SECONDS ? undefined : [from, to];
};
