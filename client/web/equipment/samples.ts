// What the tray offers, and how it is found.
import { hasWords } from "../base/search";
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

/** Those that have every typed word: first by name, then by other words for them. Failing that, a group. */
export function samplesFor(query: string): Sample[] {
  const having = (keysOf: (sample: Sample) => TextKey[]): Sample[] =>
    SAMPLES.filter((sample) =>
      hasWords(
        keysOf(sample).map((key) => t(key)),
        query,
      ),
    );
  const found = new Set([...having(({ name }) => [name]), ...having(({ name, words }) => [name, words])]);
  return found.size > 0 ? [...found] : having(({ group }) => [GROUPS[group]]);
}
