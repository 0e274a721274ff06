export interface Line {
  readonly slope: number;
  readonly intercept: number;
  /** The slope's standard error and R², which two points cannot give. */
  readonly slopeError?: number;
  readonly rSquared?: number;
}

/** Measured values are kept to about seven digits, so a smaller share of one is rounding. */
export const ROUNDING = 1e-6;

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

/** The least-squares line. There is none unless `xs` holds two different values. */
export function fitLine(xs: readonly number[], ys: readonly number[]): Line | undefined {
  if (xs.every((x) => x === xs[0])) return undefined;
  const [meanX, meanY] = [sum(xs) / xs.length, sum(ys) / ys.length];
  const points = xs.map((x, index) => ({ x: x - meanX, y: (ys[index] ?? NaN) - meanY }));
  const spreadX = sum(points.map(({ x }) => x * x));
  const spreadY = sum(points.map(({ y }) => y * y));
  const noise = ROUNDING * Math.hypot(meanY, Math.sqrt(spreadY / ys.length));
  const flat = spreadY <= ys.length * noise ** 2;
  const slope = flat ? 0 : sum(points.map(({ x, y }) => x * y)) / spreadX;
  const intercept = meanY - slope * meanX;
  if (!Number.isFinite(intercept)) return undefined;
  const line = { slope, intercept: Math.abs(intercept) < noise ? 0 : intercept };
  if (xs.length < 3 || flat) return line;
  const residue = sum(points.map(({ x, y }) => (y - slope * x) ** 2));
  return {
    ...line,
    slopeError: Math.sqrt(residue / (xs.length - 2) / spreadX),
    rSquared: 1 - residue / spreadY,
  };
}
