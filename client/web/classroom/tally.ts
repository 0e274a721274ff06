// A class's answers, as the rows of a bar chart.
import { inOwnLanguage } from "../base/library_text";
import { numeral } from "../base/numerals";
import { t } from "../base/text";
import { withUnit } from "../base/units";
import { formatSignificant, roundUp, tidy } from "../measure/numbers/format";
import type { Question, Solution } from "../proto/plan_pb";

interface Bar {
  readonly label: string;
  readonly values: readonly number[];
}

type Asked = Pick<Question, "choices" | "unit">;

/** As many as fit on a projector. */
const MOST_BARS = 7;
/** The ranges span the rest, so that one joker's million does not put everybody else into one bar. */
const OUTLYING_SHARE = 0.1;
const LEAST_WIDTH = 1e-6;

const plain = (value: number): string => numeral(Number(value.toPrecision(12))).replace(/^-/, "−");

export const answerText = ({ choices, unit }: Asked, value: number): string =>
  choices.length > 0 ? inOwnLanguage(choices[value] ?? "") : withUnit(plain(value), unit);

/** As a textbook gives it: 9.8 is "9.80", while 117.6 and 12 stay as they are. */
export function solutionText(question: Asked, solution: Solution): string {
  if (question.choices.length > 0) return answerText(question, solution.choice);
  // A number that was worked out for a group has no digits of an author's.
  const digits = Math.abs(solution.number) > 200 * solution.tolerance ? 4 : 3;
  const number = solution.unknown ? Number(solution.number.toPrecision(digits)) : solution.number;
  const padded = !Number.isInteger(number) && number === Number(number.toPrecision(3));
  return withUnit(padded ? formatSignificant(number) : plain(number), question.unit);
}

export function explanationOf(question: Asked & { written?: boolean }, solution: Solution): string {
  const text = inOwnLanguage(solution.explanation);
  return question.written ? text : text.split("{answer}").join(solutionText(question, solution));
}

export function isRight({ choices }: Asked, { choice, number, tolerance }: Solution, value: number): boolean {
  // The slack keeps a value on the very edge from being lost to rounding.
  return choices.length > 0
    ? value === choice
    : Math.abs(value - number) <= tolerance + 1e-12 * Math.abs(number);
}

/** The solution at a bench whose own right number is that. */
export const withNumber = (solution: Solution, number: number): Solution => ({
  ...solution,
  number,
  tolerance: solution.tolerance * Math.abs(number / solution.number || 0),
});

/** Beyond this share of the right number, an answer is more than a little out. */
const FAR_PERCENT = 25;

/** Where each answer has its own right number, the bars say how far from that it is. */
export function tallyOwn(
  question: Asked,
  solution: Solution,
  values: readonly number[],
  expected: readonly number[],
): { label: string; count: number; right: number }[] {
  const sides = values.map((value, index) => {
    const own = withNumber(solution, expected[index] ?? solution.number);
    const off = value - own.number;
    const far = 100 * Math.abs(off) > FAR_PERCENT * Math.abs(own.number);
    return isRight(question, own, value) ? 0 : Math.sign(off) * (far ? 2 : 1);
  });
  return (["farLow", "low", "right", "high", "farHigh"] as const).map((side, index) => {
    const count = sides.filter((each) => each === index - 2).length;
    return {
      label: t("classroom.spread.own", { side, far: FAR_PERCENT }),
      count,
      right: index === 2 ? count : 0,
    };
  });
}

function gather(values: readonly number[], labelOf: (value: number) => string): Bar[] {
  const bars = new Map<string, number[]>();
  for (const value of values) bars.set(labelOf(value), [...(bars.get(labelOf(value)) ?? []), value]);
  return Array.from(bars, ([label, held]) => ({ label, values: held }));
}

const rounded = (value: number): number => Number(value.toPrecision(3));
const outlyingIn = ({ length }: readonly number[]): number =>
  Math.max(1, Math.floor(length * OUTLYING_SHARE));

function ranges(values: readonly number[], unit: string): Bar[] {
  const outlying = outlyingIn(values);
  const [low = 0, high = 0] = [values[outlying], values[values.length - 1 - outlying]];
  // Two bars are for the outliers, and one for what rounding the edges adds.
  const inner = MOST_BARS - 3;
  const width = roundUp(Math.max(high / inner - low / inner || Math.abs(high) / inner, LEAST_WIDTH));
  const rangeOf = (value: number): number => Math.floor(tidy(value / width));
  const edge = (range: number): string => withUnit(plain(range * width), unit);
  return gather(values, (value) => {
    const range = rangeOf(value);
    if (range < rangeOf(low)) return t("classroom.spread.under", { value: edge(rangeOf(low)) });
    if (range > rangeOf(high)) return t("classroom.spread.orMore", { value: edge(rangeOf(high) + 1) });
    return t("classroom.spread.range", { low: plain(range * width), high: edge(range + 1) });
  });
}

/** Cuts the values at their widest gaps, if those stand out from the other gaps and from the parts' own widths. */
function cutInto(count: number, values: readonly number[]): number[][] | undefined {
  const gaps = values.slice(1).map((value, index) => value - (values[index] ?? value));
  const [least = 0, next = 0] = [...gaps].sort((a, b) => b - a).slice(count - 2);
  const parts: number[][] = [];
  values.forEach((value, index) => {
    if ((gaps[index - 1] ?? least) >= least) parts.push([]);
    parts[parts.length - 1]?.push(value);
  });
  const standsOut =
    least > 2.5 * next && parts.every((part) => Math.max(...part) - Math.min(...part) <= least);
  return standsOut ? parts : undefined;
}

/** A bar for each crowd of answers, however close they are to each other. None, without two crowds. */
function clusters(values: readonly number[], unit: string): Bar[] | undefined {
  const crowdsIn = (parts: number[][]): number =>
    parts.filter(({ length }) => length > outlyingIn(values)).length;
  const [parts] = Array.from({ length: MOST_BARS - 1 }, (_, index) => cutInto(index + 2, values) ?? [])
    .filter((each) => crowdsIn(each) > 1)
    .sort((a, b) => crowdsIn(b) - crowdsIn(a));
  return parts?.map((part) => {
    const [low, high] = [Math.min(...part), Math.max(...part)];
    const sharesDigits = values.every((value) => part.includes(value) === (rounded(value) === rounded(low)));
    const label =
      low === high
        ? plain(low)
        : sharesDigits
          ? plain(rounded(low))
          : t("classroom.spread.range", { low: plain(low), high: plain(high) });
    return { label: withUnit(label, unit), values: part };
  });
}

/** A bar for each choice, or for each number, or for each cluster or range if the numbers are many. `values` rise. */
export function tally(question: Asked, values: readonly number[]): Bar[] {
  if (question.choices.length > 0) {
    return question.choices.map((label, choice) => ({
      label: inOwnLanguage(label),
      values: values.filter((each) => each === choice),
    }));
  }
  const exact = gather(values, (value) => answerText(question, value));
  if (exact.length <= MOST_BARS) return exact;
  const rough = gather(values, (value) => answerText(question, rounded(value)));
  const showsSpread =
    rough.length <= MOST_BARS && rough.filter((bar) => bar.values.length > outlyingIn(values)).length > 1;
  return clusters(values, question.unit) ?? (showsSpread ? rough : ranges(values, question.unit));
}
