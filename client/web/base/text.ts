// All that the page says is in text/en/page/, as ICU messages. A value is never parsed, so users' text stays text.
import { type Formatters, IntlMessageFormat } from "intl-messageformat";
import { type ComponentChildren, h } from "preact";
import { ENGLISH } from "../generated/english";
import { ELEMENTS, type RichValues, type TextValues } from "../generated/text";

/** Of a message without values. A constant holds one of these, since text depends on the language. */
export type TextKey = {
  [Key in keyof TextValues]: TextValues[Key] extends [] ? Key : never;
}[keyof TextValues];

const LOCALE = "en";

/** The page never groups digits, since "1,500" can be read two ways. */
const numbers = new Intl.NumberFormat(LOCALE, { useGrouping: false });

const formatters: Formatters = {
  getNumberFormat: () => numbers,
  getDateTimeFormat: (...given) => new Intl.DateTimeFormat(...given),
  getPluralRules: (...given) => new Intl.PluralRules(...given),
};

const elements = Object.fromEntries(
  ELEMENTS.map((tag) => [tag, (children: ComponentChildren) => h(tag, null, children)]),
);

const prepared = new Map<string, IntlMessageFormat>();

function format(key: keyof typeof ENGLISH, values?: Record<string, ComponentChildren>): ComponentChildren {
  // The bundle has a plain message in its key's place.
  const source = ENGLISH[key] ?? key;
  if (typeof source === "string") return source;
  const message = prepared.get(key) ?? new IntlMessageFormat(source, LOCALE, undefined, { formatters });
  prepared.set(key, message);
  return message.format<ComponentChildren>(values);
}

export function t<Key extends keyof TextValues>(key: Key, ...[values]: TextValues[Key]): string {
  return format(key, values) as string;
}

/** The server's refusals start small, since they also stand inside other sentences. */
export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** For a message with tags. Those in `ELEMENTS` make themselves, and any other takes a function as its value. */
export function rich<Key extends keyof RichValues>(
  key: Key,
  ...[values]: RichValues[Key]
): ComponentChildren {
  return format(key, { ...elements, ...values });
}
