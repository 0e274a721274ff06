// All that the page says is in text/en/page/, as ICU messages. A value is never parsed, so users' text stays text.
import { type Formatters, IntlMessageFormat } from "intl-messageformat";
import { type ComponentChildren, h } from "preact";
import { ELEMENTS, ENGLISH, type RichValues, type TextValues } from "../generated/text";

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

const parsed = new Map<string, IntlMessageFormat>();

function messageAt(key: keyof typeof ENGLISH): IntlMessageFormat {
  const message = parsed.get(key) ?? new IntlMessageFormat(ENGLISH[key], LOCALE, undefined, { formatters });
  parsed.set(key, message);
  return message;
}

export function t<Key extends keyof TextValues>(key: Key, ...[values]: TextValues[Key]): string {
  return messageAt(key).format(values) as string;
}

/** For a message with tags. Those in `ELEMENTS` make themselves, and any other takes a function as its value. */
export function rich<Key extends keyof RichValues>(
  key: Key,
  ...[values]: RichValues[Key]
): ComponentChildren {
  return messageAt(key).format<ComponentChildren>({ ...elements, ...values });
}
