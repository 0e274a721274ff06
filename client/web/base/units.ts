// Numbers as people read and type them. Values are in SI units unless their unit says otherwise.
import { wording } from "./language";
import { inOwnLanguage } from "./library_text";
import { inPlainDigits, numeral } from "./numerals";
import { t } from "./text";
import { isKnownUnit, worthsIn } from "./unit_algebra";

/** Rounds to significant digits, but never within the whole part. Keeps trailing zeros: "5.80". */
export function formatNumber(value: number, digits = 3): string {
  if (!Number.isFinite(value)) return "–";
  const magnitude = Math.floor(Math.log10(Math.abs(Number(value.toPrecision(digits))) || 1));
  const text = value.toFixed(Math.min(Math.max(digits - 1 - magnitude, 0), digits + 1));
  return numeral(Number(text) === 0 ? (0).toFixed(digits - 1) : text.replace("-", "−"));
}

/** A unit is the same in every language, unless it has a word in it. */
export const unitInOwnLanguage = (unit: string): string => unit.replace(/\b(turns|per)\b/g, inOwnLanguage);

export const withUnit = (number: string, unit: string): string =>
  unit === "" || unit === "°" ? number + unit : `${number} ${unitInOwnLanguage(unit)}`;

/** A unit of the schema as it is printed: "N m" is N·m. */
export const typeset = (unit: string): string =>
  unit.replace(/ /g, "·").replace(/\^2/g, "²").replace(/deg/g, "°");

/** Keeps each number in a sentence on the same line as its unit. */
export const unbroken = (text: string): string =>
  text.replace(/(\d) (?=(?:k?g|c?m|[NJs]|rpm)\b)/g, "$1\u00a0");

/** A measured value: "26.1 N". */
export const formatQuantity = (value: number, unit: string, digits = 3): string =>
  withUnit(formatNumber(value, digits), unit);

/** A value that somebody chose, without padding: "0.25". */
export const formatSetting = (value: number): string => numeral(Number(value.toFixed(6)) || 0);

/** For a label, which has room for four digits or for the whole part. */
export function formatMass(kilograms: number): string {
  const [value, unit] = kilograms < 1 ? [kilograms * 1000, "g"] : [kilograms, "kg"];
  return `${formatSetting(value < 1000 ? Number(value.toPrecision(4)) : Math.round(value))} ${unit}`;
}

export const formatLength = (metres: number): string =>
  metres < 1 ? `${formatSetting(metres * 100)} cm` : `${formatSetting(metres)} m`;

/** `isNumber` is set if a number was meant, so that the text is not worth keeping as words. */
type Parsed = { value: number } | { problem: string; isNumber?: boolean };

const QUANTITY = /^([+-]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[+-]?\d+)?)\s*([^\d\s.,].*|\b1\/.*)?$/i;
/** Suggested when a unit does not fit. */
const USUAL_UNITS = ["kg", "g", "m", "cm", "mm", "s", "ms", "N", "kN", "J", "kJ", "km/h", "N/cm", "°", "rad"];

/** Without the dust that converting leaves. */
export const scaled = (value: number, worth: number): number =>
  worth === 1 ? value : Number((value * worth).toPrecision(12));

/** The other mark than this language's may stand for thousands, as in "1,500". Gives a message that shows both. */
export function doubtAbout(number: string, unit = ""): string | undefined {
  const [, typedMark] = /^[+-]?[1-9]\d{0,2}([.,])\d{3}(e|$)/i.exec(number) ?? [];
  if (!typedMark || typedMark === wording.value.mark) return undefined;
  const readWith = (mark: string): string => withUnit(numeral(Number(number.replace(typedMark, mark))), unit);
  return t("base.doubtfulComma", {
    typed: withUnit(number, unit),
    whole: readWith(""),
    decimal: readWith("."),
  });
}

/** Thousands that cannot be decimals: "1 000", "1,000.5", "1.000,5" and "1,000,000". */
const GROUPED =
  /^([+-]?[1-9]\d{0,2})((?:[\s'’]\d{3})+|(?:,\d{3})+(?=\.\d)|(?:\.\d{3})+(?=,\d)|([.,])\d{3}(?:\3\d{3})+)(?!\d)/;
/** Digits and their marks, or a fraction's sign. */
const LIKE_A_NUMBER = /^[+-]?[\d\s.,]*[¼-¾⅐-⅞]|^[+-]?\d[\d\s.,'’]*$/;

/** Reads "0.25", "0,25" and "250 g" alike, giving the value in `unit`. */
export function parseQuantity(text: string, unit: string): Parsed {
  const plain = inPlainDigits(text)
    .trim()
    .replace(/−/g, "-")
    .replace(GROUPED, (_, first: string, groups: string) => first + groups.replace(/\D/g, ""));
  const [, number = "", typed = ""] = QUANTITY.exec(plain) ?? [];
  const value = parseFloat(number.replace(",", "."));
  const noNumber = { problem: t("base.typeNumber", { example: withUnit(numeral(0.25), unit) }) };
  if (LIKE_A_NUMBER.test(plain) && (number === "" || typed !== "")) return { ...noNumber, isNumber: true };
  if (!Number.isFinite(value)) return noNumber;
  const values = (typed === "" ? [1] : worthsIn(typed, unit)).map((worth) => scaled(value, worth));
  const [first] = values;
  if (first === undefined) {
    if (unit === "") return { problem: t("base.typeWithoutUnit") };
    const others = USUAL_UNITS.filter((other) => other !== unit && worthsIn(other, unit).length === 1);
    const problem = t("base.wrongUnit", { typed, units: [unit, ...others].join(", ") });
    return { problem, isNumber: isKnownUnit(typed) };
  }
  const doubt = doubtAbout(number, typed);
  if (doubt) return { problem: doubt, isNumber: true };
  if (values.every((each) => each === first)) return Number.isFinite(first) ? { value: first } : noNumber;
  const meanings = values
    .map((each) => withUnit(numeral(each), unit))
    .reduce((one, other) => t("base.oneOrOther", { one, other }));
  return {
    problem: t("base.doubtfulPrefix", { typed: text.trim(), meanings }),
    isNumber: true,
  };
}
