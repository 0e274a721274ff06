// An ICU message as the build has parsed it, and the filling of its blanks.
import type { ComponentChildren } from "preact";

/** A blank's name alone, with the cases of a plural or a select, or with what a tag holds. */
type Blank = readonly [name: string, inside?: Readonly<Partial<Record<string, Message>>> | Parts];
type Parts = readonly (string | Blank)[];
export type Message = string | Parts;

type Tag = (inner: ComponentChildren) => ComponentChildren;
export type Values = Partial<Record<string, ComponentChildren | Tag>>;

/** What filling needs to know of a language. */
export interface Grammar {
  readonly plurals: Intl.PluralRules;
  /** Between a number's whole part and its decimals. */
  readonly mark: string;
}

/** A value is never parsed, so users' text stays text. Digits are not grouped: "1,500" can be read two ways. */
export function filled(message: Message, values: Values, grammar: Grammar): ComponentChildren[] {
  const pieces = [message].flat().flatMap((part): ComponentChildren[] => {
    if (typeof part === "string") return [part];
    const [name, inside] = part;
    const value = values[name];
    if (!inside) return [typeof value === "number" ? String(value).replace(".", grammar.mark) : value];
    if (typeof value === "function") return [(value as Tag)(filled(inside as Parts, values, grammar))];
    const cases = inside as Partial<Record<string, Message>>;
    const counted = typeof value === "number" ? cases[grammar.plurals.select(value)] : undefined;
    return filled(cases[value as string] ?? counted ?? cases.other ?? "", values, grammar);
  });
  // Words that stand together are one text.
  return pieces.reduce<ComponentChildren[]>((joined, piece) => {
    const last = joined[joined.length - 1];
    const goesOn = typeof piece === "string" && typeof last === "string";
    return goesOn ? [...joined.slice(0, -1), last + piece] : [...joined, piece];
  }, []);
}
