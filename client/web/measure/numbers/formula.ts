// Arithmetic as in a spreadsheet's cell: "=4*pi^2*A/B^2". A name in brackets, "[length]", stands for a letter.
import { inPlainDigits, numeral } from "../../base/numerals";
import { DEGREE } from "../../base/rounding";
import { t } from "../../base/text";
import { doubtAbout } from "../../base/units";

/** Gives a named value, or NaN if there is none. */
type Lookup = (name: string) => number;
type Term = (lookup: Lookup) => number;

export interface Formula {
  /** Each a capital letter, or a label in its brackets. */
  readonly names: readonly string[];
  readonly evaluate: Term;
}

const TOKEN = /\[[^\]]*\]|(?:\d+[.,]?\d*|[.,]\d+)(?:e[+-]?\d+)?|[a-z]+|\S/gi;
const SPELLINGS = new Map(Object.entries({ "×": "*", "·": "*", "÷": "/", "−": "-", π: "pi", "√": "sqrt" }));

/** Angles are in degrees, as everywhere on the page. */
const FUNCTIONS = new Map<string, (x: number) => number>(
  Object.entries({
    sqrt: Math.sqrt,
    abs: Math.abs,
    ln: Math.log,
    exp: Math.exp,
    sin: (x: number) => Math.sin(x * DEGREE),
    cos: (x: number) => Math.cos(x * DEGREE),
    tan: (x: number) => Math.tan(x * DEGREE),
  }),
);

const OPERATORS = {
  "+": (a: number, b: number) => a + b,
  "-": (a: number, b: number) => a - b,
  "*": (a: number, b: number) => a * b,
  "/": (a: number, b: number) => a / b,
  // An empty cell to the power of 0 must stay empty.
  "^": (a: number, b: number) => (Number.isNaN(a) ? a : a ** b),
};
type Operator = keyof typeof OPERATORS;

const combine =
  (left: Term, operator: Operator, right: Term): Term =>
  (lookup) =>
    OPERATORS[operator](left(lookup), right(lookup));

function nameIn(token: string): string | undefined {
  if (/^[a-z]$/i.test(token)) return token.toUpperCase();
  return /^\[.*\]$/s.test(token) ? token : undefined;
}

class Parser {
  readonly names: string[] = [];
  private readonly tokens: string[];

  constructor(text: string) {
    this.tokens = (text.replace(/^\s*=/, "").match(TOKEN) ?? []).flatMap((token) =>
      token === "²" ? ["^", "2"] : (SPELLINGS.get(token) ?? token),
    );
  }

  whole(): Term {
    const term = this.sum();
    const [extra] = this.tokens;
    if (extra === ")") throw new SyntaxError(t("measure.formula.noOpening"));
    if (extra) throw new SyntaxError(t("measure.formula.noOperator", { extra }));
    return term;
  }

  private take<Token extends string>(...wanted: Token[]): Token | undefined {
    const found = wanted.find((token) => token === this.tokens[0]);
    if (found) this.tokens.shift();
    return found;
  }

  private chain(operators: Operator[], operand: () => Term): Term {
    let term = operand();
    for (let operator; (operator = this.take(...operators));) term = combine(term, operator, operand());
    return term;
  }

  private sum(): Term {
    return this.chain(["+", "-"], () => this.chain(["*", "/"], () => this.power()));
  }

  /** As in mathematics, -A^2 is -(A^2), and 2^3^2 is 2^9. */
  private power(): Term {
    const sign = this.take("+", "-");
    if (sign) return combine(() => 0, sign, this.power());
    const base = this.atom();
    return this.take("^") ? combine(base, "^", this.power()) : base;
  }

  private atom(): Term {
    const token = this.tokens.shift();
    if (token === undefined) throw new SyntaxError(t("measure.formula.endsEarly"));
    if (token === "(") {
      const inner = this.sum();
      if (this.take(")")) return inner;
      const [extra] = this.tokens;
      throw new SyntaxError(
        extra ? t("measure.formula.noClosingOrOperator", { extra }) : t("measure.formula.noClosing"),
      );
    }
    const name = nameIn(token);
    if (name) {
      this.names.push(name);
      return (lookup) => lookup(name);
    }
    const word = token.toLowerCase();
    const number = word === "pi" ? Math.PI : Number(word.replace(",", "."));
    if (Number.isFinite(number)) return () => number;
    const apply = FUNCTIONS.get(word);
    if (!apply) {
      const known = [...FUNCTIONS.keys()].join(", ");
      throw new SyntaxError(t("measure.formula.unknown", { token, known }));
    }
    const argument = this.atom();
    return (lookup) => apply(argument(lookup));
  }
}

/** Without the wide digits and brackets of a Chinese keyboard. A label stays as it is. */
export const inPlainSigns = (typed: string): string =>
  typed
    .replace(/[【［]([^\]】］]*)[】］]/g, "[$1]")
    .replace(/(\[[^\]]*\])|[^[]+/g, (run, label?: string) => label ?? inPlainDigits(run));

/** With this language's decimal mark in each number. */
export const withOwnMark = (text: string): string =>
  text.replace(TOKEN, (token) => (nameIn(token) ? token : numeral(token.replace(",", "."))));

/** For one that is being typed. It refuses a number that can be read two ways. */
export function parseFormula(typed: string): Formula | { problem: string } {
  const text = inPlainSigns(typed);
  const doubt = (text.match(TOKEN) ?? []).map((token) => doubtAbout(token)).find(Boolean);
  return doubt ? { problem: doubt } : parseStored(text);
}

/** For one that a table holds already, where a comma has always marked decimals. */
export function parseStored(text: string): Formula | { problem: string } {
  const parser = new Parser(text);
  try {
    return { evaluate: parser.whole(), names: parser.names };
  } catch (error) {
    if (error instanceof SyntaxError) return { problem: error.message };
    throw error;
  }
}

/** The same formula with other names in it. */
export const renameIn = (text: string, rename: (name: string) => string): string =>
  text.replace(TOKEN, (token) => {
    const name = nameIn(token);
    return name ? rename(name) : token;
  });
