// Least-squares parabolas and sines. The points' `xs` may be in any order, but for a sine's, which rise.
import { timeCycles } from "./cycles";
import { ROUNDING, sum } from "./fit";
import { extent } from "./series";

interface Curve {
  readonly at: (x: number) => number;
  /** None where the curve could pass through any points, or they are level. */
  readonly rSquared?: number;
}

/** y = a x² + b x + c */
export interface Parabola extends Curve {
  readonly a: number;
  readonly b: number;
  readonly c: number;
  /** The x of its top or bottom, if that is among the points. */
  readonly turn?: number;
}

/** y = middle + amplitude · sin(2π x / period + phase) */
export interface Sine extends Curve {
  readonly amplitude: number;
  readonly period: number;
  readonly phase: number;
  readonly middle: number;
}

/** One more than a sine has numbers to choose. */
export const FEWEST_FOR_SINE = 5;
/** Less of a cycle cannot be told from a parabola. */
const FEWEST_CYCLES = 0.2;
/** In cycles over all the points. The dip round the best sine is a whole one wide each way. */
const SCAN_STEP = 0.125;
/** Points times cycles: few points are searched at every frequency, and many only near the timed one. */
const SCAN_BUDGET = 3000;
const GOLDEN = (Math.sqrt(5) - 1) / 2;

/** ys ≈ level + p · us + q · vs, which leaves `residue` of their `spread`. */
interface Blend {
  readonly level: number;
  readonly p: number;
  readonly q: number;
  readonly residue: number;
  readonly spread: number;
}

const meanOf = (values: readonly number[]): number => sum(values) / values.length;

function blend(us: readonly number[], vs: readonly number[], ys: readonly number[]): Blend | undefined {
  const [meanU, meanV, meanY] = [meanOf(us), meanOf(vs), meanOf(ys)];
  let [uu, uv, vv, uy, vy, spread] = [0, 0, 0, 0, 0, 0];
  ys.forEach((each, index) => {
    const [u, v, y] = [(us[index] ?? NaN) - meanU, (vs[index] ?? NaN) - meanV, each - meanY];
    uu += u * u;
    uv += u * v;
    vv += v * v;
    uy += u * y;
    vy += v * y;
    spread += y * y;
  });
  const determinant = uu * vv - uv * uv;
  if (!(determinant > 1e-9 * (uu + vv) ** 2)) return undefined;
  const [p, q] = [(uy * vv - vy * uv) / determinant, (vy * uu - uy * uv) / determinant];
  const residue = Math.max(spread - p * uy - q * vy, 0);
  return { level: meanY - p * meanU - q * meanV, p, q, residue, spread };
}

const noiseIn = (ys: readonly number[]): number => ROUNDING * Math.max(...extent(ys).map(Math.abs));

const isLevel = (ys: readonly number[]): boolean =>
  extent(ys).reduce((low, high) => high - low) <= noiseIn(ys);

/** None unless `xs` holds three different values. */
export function fitParabola(xs: readonly number[], ys: readonly number[]): Parabola | undefined {
  const [first, last] = extent(xs);
  // Counted from its middle, a short stretch late in a run loses no digits.
  const [middle, half] = [(first + last) / 2, (last - first) / 2];
  const us = xs.map((x) => (x - middle) / half);
  const fit = blend(
    us.map((u) => u * u),
    us,
    ys,
  );
  if (!fit) return undefined;
  const above = (size: number, value: number): number => (Math.abs(size) > noiseIn(ys) ? value : 0);
  const [p, q] = [above(fit.p, fit.p), above(fit.q, fit.q)];
  const at = (x: number): number => fit.level + (p * ((x - middle) / half) + q) * ((x - middle) / half);
  const a = p / half ** 2;
  const b = q / half - 2 * a * middle;
  return {
    at,
    a,
    b: above(b * half, b),
    c: above(at(0), at(0)),
    turn: Math.abs(q) < 2 * Math.abs(p) ? middle - (half * q) / (2 * p) : undefined,
    rSquared: xs.length > 3 && !isLevel(ys) ? 1 - fit.residue / fit.spread : undefined,
  };
}

/** Where a function with one dip between two places is least. */
function leastBetween(from: number, to: number, cost: (x: number) => number): number {
  let [outer, inner, far] = [from, from + GOLDEN * (to - from), to];
  let least = cost(inner);
  while (Math.abs(far - outer) > 1e-7) {
    const tried = inner + (1 - GOLDEN) * (outer - inner);
    const value = cost(tried);
    if (value < least) [inner, far, least] = [tried, inner, value];
    else [outer, far] = [far, tried];
  }
  return inner;
}

/** None for too few points, or for too little of a cycle. */
export function fitSine(xs: readonly number[], ys: readonly number[]): Sine | undefined {
  const places = new Set(xs).size;
  if (places < FEWEST_FOR_SINE || isLevel(ys)) return undefined;
  const [first, last] = extent(xs);
  const span = last - first;
  const fitAt = (cycles: number): Blend | undefined => {
    const angles = xs.map((x) => (2 * Math.PI * cycles * (x - first)) / span);
    return blend(angles.map(Math.sin), angles.map(Math.cos), ys);
  };
  const cost = (cycles: number): number => fitAt(cycles)?.residue ?? Infinity;

  const timed = span / (timeCycles(xs, ys)?.period ?? Infinity);
  const reach = Math.max(SCAN_BUDGET / xs.length, 2);
  // With two points to a cycle or fewer, a quicker sine passes through them just as well.
  const most = Math.min(timed + reach, (places - 1) / 2 - SCAN_STEP);
  let best = { cycles: 0, cost: Infinity };
  for (let cycles = Math.max(timed - reach, SCAN_STEP); cycles <= most; cycles += SCAN_STEP) {
    const tried = { cycles, cost: cost(cycles) };
    if (tried.cost < best.cost) best = tried;
  }
  const cycles = leastBetween(best.cycles - SCAN_STEP, best.cycles + SCAN_STEP, cost);
  const fit = cycles >= FEWEST_CYCLES && fitAt(cycles);
  if (!fit) return undefined;

  const [amplitude, period] = [Math.hypot(fit.p, fit.q), span / cycles];
  const angle = Math.atan2(fit.q, fit.p) - (2 * Math.PI * first) / period;
  const phase = Math.atan2(Math.sin(angle), Math.cos(angle));
  return {
    at: (x) => fit.level + amplitude * Math.sin((2 * Math.PI * x) / period + phase),
    amplitude,
    period,
    phase,
    middle: Math.abs(fit.level) > 10 * noiseIn(ys) ? fit.level : 0,
    rSquared: 1 - fit.residue / fit.spread,
  };
}
