// One reading through time, and what can be told from it.
import type { Where } from "../../model/accuracy";
import { type Line, fitLine, sum } from "./fit";

/** Times rise. A null value breaks the line. */
export interface Series {
  readonly times: readonly number[];
  readonly values: readonly (number | null)[];
  /** Each value holds the impacts since the one before, spread over that time. */
  readonly takesImpacts?: boolean;
  /** Which reading it is, and of which run. */
  readonly of?: Where & { readonly source: string };
  /** The same without the errors of measuring, if it has any. */
  readonly exact?: () => Series;
}

export const exactly = (series: Series): Series => series.exact?.() ?? series;

export type Range = readonly [from: number, to: number];

export interface Summary {
  readonly line: Line;
  /** Under the line as it is drawn: for a force, the impulse. */
  readonly area: number;
  /** Over time, not over samples, which are sparse while the bench rests. */
  readonly mean: number;
  /** Whether the stretch is visibly not a straight line. */
  readonly bent: boolean;
}

/** Well under one step, so that a time typed as "0.1" takes in the sample at 24 / 240. */
export const SAME_TIME = 1e-6;
/** Frames are rounded on their way. A reading that varies by less than this, or this share, is constant. */
const NOISE = 1e-3;
/** The R² of a stretch that still looks straight. */
export const STRAIGHT = 0.995;
/** Less than this share of a graph's height cannot be seen on it. */
const UNSEEN = 0.01;
/** Among fewer samples, a lone one cannot be told from a change. */
const FEWEST_WITH_SPIKE = 6;
const SPANS = [1, 1.5, 2, 3, 5, 10];
const LONGEST_SPAN = 20;
const PAGE = 5;
const COMPARISONS = 400;

const known = ({ values }: Series): number[] => values.filter((value) => value !== null);

export const varies = ([low, high]: Range): boolean => high - low > NOISE * Math.max(1, high, -low);

export function extent(values: readonly number[]): Range {
  return [
    values.reduce((a, b) => Math.min(a, b), Infinity),
    values.reduce((a, b) => Math.max(a, b), -Infinity),
  ];
}

/** The index of the sample nearest to a time. */
export function nearest(times: readonly number[], time: number): number {
  const after = times.findIndex((each) => each >= time);
  if (after < 0) return times.length - 1;
  return time - (times[after - 1] ?? -Infinity) < (times[after] ?? 0) - time ? after - 1 : after;
}

/** The samples in a range, and `margin` more on either side. */
export function within(series: Series, [from, to]: Range, margin = 0): Series {
  const { times, values } = series;
  const countBefore = (limit: number): number => {
    const index = times.findIndex((time) => time > limit);
    return index < 0 ? times.length : index;
  };
  const [start, end] = [
    Math.max(countBefore(from - SAME_TIME) - margin, 0),
    countBefore(to + SAME_TIME) + margin,
  ];
  return { ...series, times: times.slice(start, end), values: values.slice(start, end) };
}

/**
 * The corners of the line to draw. A straight line from sample to sample gives an impact its impulse only if
 * they are evenly spaced. So a spike rises and falls in the shorter of the spacings beside it, and the new
 * value is then held.
 */
export function drawn(series: Series): Series {
  if (!series.takesImpacts) return series;
  const change = (index: number): number => (series.values[index] ?? NaN) - (series.values[index - 1] ?? NaN);
  const gap = (index: number): number => (series.times[index] ?? NaN) - (series.times[index - 1] ?? NaN);
  const rampAt = (index: number): number =>
    change(index) * change(index + 1) < 0 ? Math.min(gap(index), gap(index + 1)) : Infinity;
  const times: number[] = [];
  const values: (number | null)[] = [];
  series.times.forEach((time, index) => {
    const held = gap(index) - Math.min(rampAt(index - 1), rampAt(index));
    for (const corner of held > SAME_TIME ? [time - held, time] : [time]) {
      times.push(corner);
      values.push(series.values[index] ?? null);
    }
  });
  return { times, values };
}

/** The known values, against time or against another series of the same times. */
export function pairsOf(series: Series, across?: Series): { times: number[]; xs: number[]; ys: number[] } {
  const isKnown = (each: number | null, index: number): each is number =>
    series.values[index] !== null && across?.values[index] !== null;
  const times = series.times.filter(isKnown);
  return { times, xs: across?.values.filter(isKnown) ?? times, ys: series.values.filter(isKnown) };
}

/** Going to the left counts against it, so a loop gives the area that it encloses clockwise. */
export const areaUnder = (xs: readonly number[], ys: readonly number[]): number =>
  sum(xs.map((x, index) => (((ys[index] ?? 0) + (ys[index - 1] ?? 0)) / 2) * (x - (xs[index - 1] ?? x))));

/** Each value becomes the median of itself and its neighbours, which takes out a lone one. The ends stay. */
const withoutSpikes = (values: readonly number[]): number[] =>
  values.map((value, index) => {
    const [before = value, after = value] = [values[index - 1], values[index + 1]];
    return Math.max(Math.min(before, after), Math.min(Math.max(before, after), value));
  });

/** How a stretch looks on a graph of that extent, but for an impact, or the jump with which a run starts. */
function courseOf(
  times: number[],
  values: number[],
  [bottom, top]: Range,
): "level" | "creeping" | "changing" {
  const [xs, ys] =
    values.length < FEWEST_WITH_SPIKE
      ? [times, values]
      : [times.slice(1, -1), withoutSpikes(values).slice(1, -1)];
  const [low, high] = extent(ys);
  if (!varies([low, high])) return "level";
  if (high - low >= UNSEEN * Math.max(top - bottom, high, -low)) return "changing";
  const { slope = 0, slopeError = 0 } = fitLine(xs, ys) ?? {};
  return Math.abs(slope) > 3 * slopeError ? "creeping" : "level";
}

export function summarise(series: Series, stretch: Range): Summary | undefined {
  const part = within(series, stretch);
  const { times, ys: values } = pairsOf(part);
  const line = fitLine(times, values);
  if (!line) return undefined;
  const corners = pairsOf(drawn(part));
  const area = areaUnder(corners.xs, corners.ys);
  const [first, last] = extent(times);
  const mean = area / (last - first);
  const course = courseOf(times, values, usualExtent(series));
  // R² compares with a level line, so it is near 0 for the rounding and the tremor of one that is level.
  const isStraight = (line.rSquared ?? 1) >= STRAIGHT;
  if (!isStraight && course === "level")
    return { line: { slope: 0, intercept: mean }, area, mean, bent: false };
  return { line, area, mean, bent: !isStraight && course === "changing" };
}

/**
 * The lowest and highest values, leaving out a lone sample far beyond the rest: an impact lasts one
 * frame, and would flatten everything else on the graph. If the rest is zero, the impact is all there is to see.
 */
export function usualExtent(series: Series): Range {
  const values = known(series);
  const [low, high] = extent(withoutSpikes(values));
  const size = Math.max(high - low, Math.abs(low), Math.abs(high));
  const reach = size > NOISE ? size : Infinity;
  return extent(values.filter((value) => value >= low - reach && value <= high + reach));
}

export const fullExtent = (series: Series): Range => extent(known(series));

/** The middle of the steepest step from one sample to the next, which is where an impact is. */
export function sharpestChange(series: Series): number | undefined {
  const { xs, ys } = pairsOf(series);
  const rates = xs
    .slice(1)
    .map((x, index) => Math.abs((ys[index + 1] ?? 0) - (ys[index] ?? 0)) / (x - (xs[index] ?? 0)));
  const index = rates.indexOf(extent(rates)[1]);
  return index < 0 ? undefined : ((xs[index] ?? 0) + (xs[index + 1] ?? 0)) / 2;
}

/** How far a series is from a line through corners, on average over time. None until it has run to the last. */
export function meanDistance(series: Series, line: Series): number | undefined {
  const [from, to] = extent(line.times);
  const [own, wanted] = [pairsOf(series), pairsOf(line)];
  const [first, last] = extent(own.xs);
  if (first > from + SAME_TIME || last < to - SAME_TIME) return undefined;
  const valueAt = ({ xs, ys }: typeof own, time: number): number => {
    const after = Math.max(
      xs.findIndex((x) => x >= time - SAME_TIME),
      1,
    );
    const [x0 = 0, x1 = 0, y0 = 0, y1 = 0] = [xs[after - 1], xs[after], ys[after - 1], ys[after]];
    return y0 + ((y1 - y0) * (time - x0)) / (x1 - x0);
  };
  const times = Array.from(
    { length: COMPARISONS },
    (_, index) => from + ((to - from) * (index + 0.5)) / COMPARISONS,
  );
  return sum(times.map((time) => Math.abs(valueAt(own, time) - valueAt(wanted, time)))) / COMPARISONS;
}

/** When the reading came to the value that it still has; nothing if it never had another. */
function settledAt(series: Series): number | undefined {
  const [low, high] = usualExtent(series);
  if (!varies([low, high])) return undefined;
  const { times, values } = series;
  const last = known(series).pop() ?? 0;
  let index = values.length - 1;
  while (index > 0 && Math.abs((values[index - 1] ?? last) - last) < (high - low) / 200) index--;
  return times[index];
}

/**
 * The times worth showing. They follow the bench in round steps, and stay behind once the readings
 * settle, so that a fall of half a second does not scroll away.
 */
export function liveRange(all: readonly Series[]): Range {
  const times = all[0]?.times ?? [];
  const settled = all.flatMap((series) => settledAt(series) ?? []);
  const end = settled.length > 0 ? Math.max(...settled) : (times[times.length - 1] ?? 0);
  const start = Math.floor(times[0] ?? 0);
  const span = SPANS.find((each) => start + each >= end);
  if (span) return [start, start + span];
  const to = Math.max(Math.ceil(end / PAGE) * PAGE, start + LONGEST_SPAN);
  return [to - LONGEST_SPAN, to];
}
