// The shape of a line on a graph, as sentences.
import { t } from "../../base/text";
import { fitLine } from "../numbers/fit";
import { STRAIGHT, extent } from "../numbers/series";

export interface Variable {
  readonly name: string;
  readonly values: readonly number[];
  /** With its unit, and as coarsely as its instrument shows it. */
  readonly format: (value: number) => string;
}

/** As a share of the line's height. A smaller turn is scatter. */
const LEAST_TURN = 0.1;
/** As a share of its value. A line that varies by less is drawn level. */
const LEVEL = 1e-3;

function turnsIn(values: readonly number[], least: number): number {
  let [turns, way, furthest] = [0, 0, values[0] ?? 0];
  for (const value of values) {
    const change = value - furthest;
    if (way * change > 0) furthest = value;
    else if (Math.abs(change) > least) {
      if (way !== 0) turns++;
      [way, furthest] = [Math.sign(change), value];
    }
  }
  return turns;
}

/** It gives no slope, since finding that is often the task. */
export function curveWords(across: Variable, up: Variable): string {
  const [xs, ys] = [across.values, up.values];
  if (ys.length === 0) return t("measure.words.empty", { name: up.name });
  const [from = "", to = ""] = extent(xs).map(across.format);
  const span = t("measure.words.span", { name: up.name, across: across.name, from, to });
  const [low, high] = extent(ys);
  const [start = 0, end = 0] = [ys[0], ys[ys.length - 1]];
  const [first, last] = [up.format(start), up.format(end)];
  if (up.format(low) === up.format(high) || high - low < LEVEL * Math.abs(high))
    return `${span} ${t("measure.words.level", { value: first })}`;
  const count = turnsIn(ys, LEAST_TURN * (high - low));
  if (count === 0) {
    const shape = (fitLine(xs, ys)?.rSquared ?? 0) > STRAIGHT ? "straight" : "other";
    return `${span} ${t("measure.words.trend", { way: end > start ? "rises" : "falls", first, last, shape })}`;
  }
  const placeOf = (value: number): string => across.format(xs[ys.indexOf(value)] ?? 0);
  return [
    span,
    t("measure.words.turning", { first, last, count }),
    t("measure.words.extremes", {
      high: up.format(high),
      highAt: placeOf(high),
      low: up.format(low),
      lowAt: placeOf(low),
    }),
  ].join(" ");
}

/** Evenly spread, with the first and the last. */
export function sampled<Item>(items: readonly Item[], most: number): Item[] {
  if (items.length <= most) return [...items];
  const places = new Set(
    Array.from({ length: most }, (_, index) => Math.round((index * (items.length - 1)) / (most - 1))),
  );
  return items.filter((_, place) => places.has(place));
}
