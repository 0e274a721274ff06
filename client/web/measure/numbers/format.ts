import { inOwnLanguage } from "../../base/library_text";
import { numeral } from "../../base/numerals";
import { formatNumber, unitInOwnLanguage, withUnit } from "../../base/units";

/** Units that are read to a fixed place, as off a scale, however small the value. */
const DECIMALS: Partial<Record<string, number>> = { m: 3, s: 2, "°": 1, turns: 2 };
const QUOTIENTS: Partial<Record<string, string>> = {
  "m/s|s": "m/s²",
  "m/s²|s": "m/s³",
  "J|s": "W",
  "kg·m/s|s": "N",
  "rad/s|s": "rad/s²",
  "kg·m²/s|s": "N·m",
  "J|m": "N",
};
/** Where the area under a graph means something: an impulse, work, or a change of velocity or place. */
const PRODUCTS: Partial<Record<string, string>> = {
  "N|s": "N·s",
  "N·m|s": "N·m·s",
  "m/s²|s": "m/s",
  "m/s|s": "m",
  "rad/s|s": "rad",
  "N|m": "J",
};

export function formatFixed(value: number, decimals: number): string {
  const text = value.toFixed(Math.min(Math.max(decimals, 0), 20));
  return numeral(text.replace("-", Number(text) === 0 ? "" : "−"));
}

/** Three digits, and a fourth from 100 on: "26.1 N", "117.6 N". A dash stands for no value. */
export function formatReading(value: number | null | undefined, unit: string): string {
  if (typeof value !== "number" || !Number.isFinite(value)) return "–";
  const decimals = DECIMALS[unit];
  const digits = Math.abs(value) < 99.95 ? 3 : 4;
  return withUnit(decimals === undefined ? formatNumber(value, digits) : formatFixed(value, decimals), unit);
}

function decimalsFor(value: number, digits: number): number {
  return digits - 1 - Math.floor(Math.log10(Math.abs(Number(value.toPrecision(digits))) || 1));
}

/** For people's own numbers, which may be of any size. */
export function formatSignificant(value: number, digits = 3): string {
  const decimals = decimalsFor(value, digits);
  if (decimals > 9 || decimals < -6) return numeral(value.toExponential(digits - 1)).replace(/^-/, "−");
  return formatFixed(value, decimals);
}

/** "9.80 ± 0.04". An error too small to touch the last digit is left out. */
export function formatEstimate(value: number, error = 0): string {
  const decimals = Math.max(decimalsFor(value, 3), 0);
  const shown = formatSignificant(value);
  if (!/[1-9]/.test(formatFixed(error, decimals))) return shown;
  return `${shown} ± ${shown.includes("e") ? formatSignificant(error, 2) : formatFixed(error, decimals)}`;
}

/** As in a lab report: the error to one digit, or two if the first is 1, and the mean to the same place. */
export function formatMean(mean: number, error: number): string {
  if (error === 0) return formatSignificant(mean, 4);
  const decimals = decimalsFor(error, error.toExponential(1).startsWith("1") ? 2 : 1);
  const inPlace = (value: number): string =>
    formatFixed(decimals < 0 ? Math.round(value * 10 ** decimals) / 10 ** decimals : value, decimals);
  return `${inPlace(mean)} ± ${inPlace(error)}`;
}

/** Six digits, without the dust that arithmetic leaves on a zero. */
export const tidy = (value: number): number => (Math.abs(value) < 1e-9 ? 0 : Number(value.toPrecision(6)));

export const bracketed = (unit: string): string => (/[/·\s²]/.test(unit) ? `(${unit})` : unit);

/** The unit of a slope. */
export function unitPer(top: string, bottom: string): string {
  if (top === bottom) return "";
  if (bottom === "") return top;
  const over = top.includes("/") ? `(${top})` : top || "1";
  return QUOTIENTS[`${top}|${bottom}`] ?? `${over}/${/[/·\s]/.test(bottom) ? `(${bottom})` : bottom}`;
}

export const hasArea = (up: string, across: string): boolean => `${up}|${across}` in PRODUCTS;

/** The unit of an area. */
export const unitTimes = (up: string, across: string): string =>
  PRODUCTS[`${up}|${across}`] ?? (up && across ? `${bracketed(up)}·${bracketed(across)}` : up || across);

/** The unit of the slope of a slope. */
export function unitPerSquare(top: string, bottom: string): string {
  if (top === bottom) return unitPer("", bottom);
  const slope = unitPer(top, bottom);
  if (bottom === "" || `${top}|${bottom}` in QUOTIENTS) return unitPer(slope, bottom);
  return unitPer(top, `${bracketed(bottom)}²`);
}

/** For a table's header and a graph's axis. */
export const heading = (label: string, unit: string): string =>
  inOwnLanguage(label) + (unit && ` (${unitInOwnLanguage(unit)})`);

/** The least of 1, 2, 5, 10, 20, ... that is no less than the value. */
export function roundUp(value: number): number {
  const decade = 10 ** Math.floor(Math.log10(value));
  return tidy(decade * ([1, 2, 5].find((step) => step * decade >= value * (1 - 1e-9)) ?? 10));
}
