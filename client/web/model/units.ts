// Numbers as people read and type them. Values are in SI units unless their unit says otherwise.

/** Rounds to significant digits, but never within the whole part. Keeps trailing zeros: "5.80". */
export function formatNumber(value: number, digits = 3): string {
  if (!Number.isFinite(value)) return "–";
  const magnitude = Math.floor(Math.log10(Math.abs(Number(value.toPrecision(digits))) || 1));
  const text = value.toFixed(Math.min(Math.max(digits - 1 - magnitude, 0), digits + 1));
  return Number(text) === 0 ? (0).toFixed(digits - 1) : text.replace("-", "−");
}

export const withUnit = (number: string, unit: string): string =>
  unit === "" || unit === "°" ? number + unit : `${number} ${unit}`;

/** Keeps each number in a sentence on the same line as its unit. */
export const unbroken = (text: string): string =>
  text.replace(/(\d) (?=(?:k?g|c?m|[NJs]|rpm)\b)/g, "$1\u00a0");

/** A measured value: "26.1 N". */
export const formatQuantity = (value: number, unit: string, digits = 3): string =>
  withUnit(formatNumber(value, digits), unit);

/** A value that somebody chose, without padding: "0.25". */
export const formatSetting = (value: number): string => String(Number(value.toFixed(6)) || 0);

export const formatMass = (kilograms: number): string =>
  kilograms < 1 ? `${formatSetting(kilograms * 1000)} g` : `${formatSetting(kilograms)} kg`;

export const formatLength = (metres: number): string =>
  metres < 1 ? `${formatSetting(metres * 100)} cm` : `${formatSetting(metres)} m`;

/** For each field's unit, the others that may be typed and what they are worth in it. */
const OTHER_UNITS: Record<string, Record<string, number>> = {
  kg: { g: 1e-3, t: 1e3 },
  g: { kg: 1e3 },
  cm: { m: 100, mm: 0.1 },
  J: { mJ: 1e-3, kJ: 1e3 },
  m: { cm: 1e-2, mm: 1e-3 },
  N: { mN: 1e-3, kN: 1e3 },
  "m/s": { "cm/s": 1e-2, "km/h": 1 / 3.6 },
  "m/s²": { "N/kg": 1 },
  "N/m": { "N/cm": 100, "N/mm": 1e3, "kN/m": 1e3 },
  "N·m": { "N·cm": 1e-2 },
  "°": { deg: 1, rad: 180 / Math.PI },
  rpm: { "rad/s": 30 / Math.PI },
  "rad/s": { rpm: Math.PI / 30 },
  s: { ms: 1e-3, min: 60 },
};

const plainUnit = (unit: string): string =>
  unit
    .toLowerCase()
    .replace(/[\s·*^]/g, "")
    .replace("²", "2");

export type Parsed = { value: number } | { problem: string };

/** Reads "0.25", "0,25" and "250 g" alike, giving the value in `unit`. */
export function parseQuantity(text: string, unit: string): Parsed {
  const [, number, typed = ""] =
    /^([+-]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[+-]?\d+)?)\s*([^\d\s.,].*)?$/i.exec(text.trim().replace(/−/g, "-")) ??
    [];
  const value = Number(number?.replace(",", "."));
  if (!Number.isFinite(value)) return { problem: `Type a number, such as ${withUnit("0.25", unit)}.` };
  if (typed === "") return { value };
  const units = Object.entries({ [unit]: 1, ...OTHER_UNITS[unit] });
  const worth = units.find(([name]) => plainUnit(name) === plainUnit(typed))?.[1];
  if (worth !== undefined) return { value: Number((value * worth).toPrecision(12)) };
  if (unit === "") return { problem: "Type a number without a unit." };
  return { problem: `“${typed}” is no unit for this. Use ${units.map(([name]) => name).join(", ")}.` };
}
