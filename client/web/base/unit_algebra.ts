// What a unit is worth in another. It reads all that the page prints: "(m/s²)/kg", "√m", "1/kg", "m/s² per N".

/** So many of a product of base units. A word that is not known here, such as "apples", is a base unit too. */
interface Measure {
  readonly size: number;
  readonly powers: ReadonlyMap<string, number>;
}

const measure = (size: number, powers: Record<string, number> = {}): Measure => ({
  size,
  powers: new Map(Object.entries(powers)),
});

function times(a: Measure, b: Measure, power = 1): Measure {
  const powers = new Map(a.powers);
  for (const [base, each] of b.powers) powers.set(base, (powers.get(base) ?? 0) + each * power);
  return { size: a.size * b.size ** power, powers };
}

const ONE = measure(1);
const TURN = 2 * Math.PI;
const PREFIXES = { "": 1, M: 1e6, k: 1e3, c: 1e-2, m: 1e-3, µ: 1e-6, μ: 1e-6, u: 1e-6 };
const PREFIXED = {
  g: measure(1e-3, { kg: 1 }),
  m: measure(1, { m: 1 }),
  s: measure(1, { s: 1 }),
  N: measure(1, { kg: 1, m: 1, s: -2 }),
  J: measure(1, { kg: 1, m: 2, s: -2 }),
  W: measure(1, { kg: 1, m: 2, s: -3 }),
  Hz: measure(1, { s: -1 }),
  // Products that people write without their dot.
  Nm: measure(1, { kg: 1, m: 2, s: -2 }),
  Ncm: measure(1e-2, { kg: 1, m: 2, s: -2 }),
  Ns: measure(1, { kg: 1, m: 1, s: -1 }),
  Nms: measure(1, { kg: 1, m: 2, s: -1 }),
};
const PLAIN = {
  t: measure(1e3, { kg: 1 }),
  kgm: measure(1, { kg: 1, m: 1 }),
  sec: PREFIXED.s,
  min: measure(60, { s: 1 }),
  h: measure(3600, { s: 1 }),
  rad: measure(1, { rad: 1 }),
  "° deg degree degrees": measure(TURN / 360, { rad: 1 }),
  "turn turns rev": measure(TURN, { rad: 1 }),
  rpm: measure(TURN / 60, { rad: 1, s: -1 }),
  "%": measure(0.01),
};

const WORDS = new Map<string, Measure>([
  ...Object.entries(PREFIXED).flatMap(([symbol, unit]) =>
    Object.entries(PREFIXES).map(([prefix, size]) => [prefix + symbol, times(measure(size), unit)] as const),
  ),
  ...Object.entries(PLAIN).flatMap(([names, unit]) => names.split(" ").map((name) => [name, unit] as const)),
]);

const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻";
const TOKEN = /\^?-?\d+(?:\.\d+)?|[()/√^-]|[^\s\d()/√^·⋅×*-]+/g;
/** Bounds the readings of a long unit in the wrong case. */
const MOST_READINGS = 64;

/** Gives all that a word may mean. */
type Meanings = (word: string) => Measure[];

const asWritten: Meanings = (word) => [WORDS.get(word) ?? measure(1, { [`“${word.toLowerCase()}”`]: 1 })];

const inAnyCase: Meanings = (word) => {
  const found = [...WORDS].filter(([name]) => name.toLowerCase() === word.toLowerCase());
  return found.length > 0 ? found.map(([, unit]) => unit) : asWritten(word);
};

const tokensOf = (unit: string): string[] =>
  unit
    .replace(
      /[⁰¹²³⁴-⁹⁻]+/g,
      (raised) => `^${Array.from(raised, (each) => "0123456789-"[SUPERSCRIPTS.indexOf(each)]).join("")}`,
    )
    .replace(/−/g, "-")
    // "ms^-1" is a speed.
    .replace(/ms(?=\^?-)/g, "m s")
    .match(TOKEN) ?? [];

/** None, if it is not written as a unit. */
function readingsOf(unit: string, meanings: Meanings): Measure[] {
  const tokens = tokensOf(unit);
  const take = (token: string): boolean => tokens[0] === token && tokens.shift() !== undefined;
  const combine = (left: Measure[], right: Measure[], power: number): Measure[] =>
    left.flatMap((a) => right.map((b) => times(a, b, power))).slice(0, MOST_READINGS);
  const isPower = (token = ""): boolean => /\d/.test(token);

  const atom = (): Measure[] => {
    const token = tokens.shift() ?? ")";
    if (token === "√") return combine([ONE], atom(), 0.5);
    if (token === "1") return [ONE];
    if (token !== "(") return /^[\d)/^-]/.test(token) ? [] : meanings(token);
    const inner = quotient();
    return take(")") ? inner : [];
  };
  const factor = (): Measure[] => {
    let raised = atom();
    while (isPower(tokens[0])) raised = combine([ONE], raised, Number(tokens.shift()?.replace("^", "")));
    return raised;
  };
  const product = (): Measure[] => {
    let all = [ONE];
    while (![undefined, ")", "per"].includes(tokens[0])) {
      const power = take("/") ? -1 : 1;
      all = combine(all, factor(), power);
    }
    return all;
  };
  const quotient = (): Measure[] => {
    let all = product();
    while (take("per")) all = combine(all, product(), -1);
    return all;
  };
  const all = quotient();
  return tokens.length === 0 ? all : [];
}

function ratios(from: readonly Measure[], to: readonly Measure[]): number[] {
  const fitting = from
    .flatMap((a) => to.map((b) => times(a, b, -1)))
    .filter(
      ({ size, powers }) => size > 0 && size < Infinity && [...powers.values()].every((each) => each === 0),
    );
  return [...new Set(fitting.map(({ size }) => Number(size.toPrecision(15))))];
}

/** All that one `from` may be worth in `to`. Case counts, unless the unit then does not fit: "KG", or "MM". */
export function worthsIn(from: string, to: string): number[] {
  if (from.trim() === to.trim()) return [1];
  const target = readingsOf(to, asWritten);
  const tries = [
    () => ratios(readingsOf(from, asWritten), target),
    () => ratios(readingsOf(from, inAnyCase), target),
    () => ratios(readingsOf(from, inAnyCase), readingsOf(to, inAnyCase)),
  ];
  return tries.reduce<number[]>((found, next) => (found.length > 0 ? found : next()), []);
}

/** Undefined if they measure different things, or may be read two ways. */
export function worthIn(from: string, to: string): number | undefined {
  const [worth, other] = worthsIn(from, to);
  return other === undefined ? worth : undefined;
}

/** Whether it is made of units that are known here, unlike "tries". */
export const isKnownUnit = (unit: string): boolean =>
  readingsOf(unit, inAnyCase).some(({ powers }) => [...powers.keys()].every((base) => !base.startsWith("“")));
