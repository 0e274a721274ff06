// What the tray offers, and how it is found.
import { type TextKey, t } from "../base/text";
import { CATALOGUE } from "./catalogue";
import type { Group, Sample } from "./kind";

/** In the tray's order. */
export const GROUPS: Record<Group, TextKey> = {
  masses: "equipment.group.masses",
  cords: "equipment.group.cords",
  supports: "equipment.group.supports",
  shapes: "equipment.group.shapes",
  gears: "equipment.group.gears",
  drives: "equipment.group.drives",
};

export const SAMPLES: readonly Sample[] = Object.keys(GROUPS).flatMap((group) =>
  Object.values(CATALOGUE).flatMap(({ samples }) => samples.filter((sample) => sample.group === group)),
);

/** Without their case and accents. */
const wordsOf = (text: string): string[] =>
  text
    .toLowerCase()
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .match(/[\p{L}\p{N}]+/gu) ?? [];

/** A word is found by its beginning, or with a short ending such as a plural's. */
const finds = (typed: string, word: string): boolean =>
  word.startsWith(typed) || (word.length > 2 && typed.startsWith(word) && typed.length <= word.length + 2);

/** Those that have every typed word: first by name, then by other words for them. Failing that, a group. */
export function samplesFor(query: string): Sample[] {
  const typed = wordsOf(query);
  const having = (keysOf: (sample: Sample) => TextKey[]): Sample[] =>
    SAMPLES.filter((sample) => {
      const words = keysOf(sample).flatMap((key) => wordsOf(t(key)));
      return typed.every((each) => words.some((word) => finds(each, word)));
    });
  const found = new Set([...having(({ name }) => [name]), ...having(({ name, words }) => [name, words])]);
  return found.size > 0 ? [...found] : having(({ group }) => [GROUPS[group]]);
}
