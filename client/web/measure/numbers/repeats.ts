// Measurements that were made more than once.
import { sum } from "./fit";
import { tidy } from "./format";

export interface Repeat {
  readonly x: number;
  readonly count: number;
  readonly mean: number;
  /** The mean's standard error: the sample's standard deviation over the root of the count. */
  readonly error: number;
}

/** For each x that comes more than once, in the order of `xs`. */
export function repeatsIn(xs: readonly number[], ys: readonly number[]): Repeat[] {
  const byX = new Map<number, number[]>();
  xs.map(tidy).forEach((x, index) => byX.set(x, [...(byX.get(x) ?? []), ys[index] ?? NaN]));
  return [...byX].flatMap(([x, values]) => {
    const count = values.length;
    const mean = sum(values) / count;
    const squares = sum(values.map((value) => (value - mean) ** 2));
    const error = new Set(values).size > 1 ? Math.sqrt(squares / (count - 1) / count) : 0;
    return count > 1 ? { x, count, mean, error } : [];
  });
}
