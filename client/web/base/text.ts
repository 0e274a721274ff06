// All that the page says is in text/LANGUAGE/page/, as ICU messages.
import { type ComponentChildren, h } from "preact";
import { englishOf } from "../generated/english";
import { slotOf } from "../generated/languages";
import { ELEMENTS, type RichValues, type TextValues } from "../generated/text";
import { ENGLISH, wording } from "./language";
import { type Values, filled } from "./message";

/** Of a message without values. A constant holds one of these, since text depends on the language. */
export type TextKey = {
  [Key in keyof TextValues]: TextValues[Key] extends [] ? Key : never;
}[keyof TextValues];

const elements = Object.fromEntries(
  ELEMENTS.map((tag) => [tag, (children: ComponentChildren) => h(tag, null, children)]),
);

/** It reads a signal, so a component or a canvas that calls it follows a change of language. */
function format(key: keyof TextValues | keyof RichValues, values: Values = {}): ComponentChildren[] {
  const now = wording.value;
  const english = englishOf(key);
  const message = (now.language === ENGLISH ? undefined : now.messages[slotOf(english)]) ?? english;
  // The bundle tells apart two messages of the same English by bars at the end.
  return typeof message === "string" ? [message.replace(/\|+$/, "")] : filled(message, values, now);
}

export function t<Key extends keyof TextValues>(key: Key, ...[values]: TextValues[Key]): string {
  return (format(key, values) as string[]).join("");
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

/** In this person's language and the device's time zone. */
export const formatDate = (
  date: Date,
  options: Intl.DateTimeFormatOptions = { dateStyle: "medium", timeStyle: "short" },
): string => date.toLocaleString(wording.value.locale, options);
