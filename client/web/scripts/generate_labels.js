// Writes generated/labels.ts: the key of the text for each field of each kind, and for each topic that rules name.
// tsc fails on a key that the catalogue lacks.
import { writeFileSync } from "node:fs";
import { ScalarType, getOption } from "@bufbuild/protobuf";
import { readCatalogue } from "./catalogue.js";
import { KINDS, described } from "./schema.js";

const catalogue = readCatalogue();
const PLACE = described("FieldFacts.Measure").values.find(({ name }) => name === "PLACE").number;

const camelCase = (name) => name.toLowerCase().replace(/_(.)/g, (_, letter) => letter.toUpperCase());

/** Places and lists of messages are set on the bench itself, and not typed. */
const isTyped = (field) =>
  field.listKind !== "message" && getOption(field, described("field")).like !== PLACE;

/** Each as its path in the kind, and its keys. Kinds share "equipment.field.mass" unless they have their own. */
function labelsOf(kind, field, path = field.name) {
  if (!isTyped(field)) return [];
  const own = camelCase(`equipment.${kind.name}.${path}`);
  const label = own in catalogue ? own : camelCase(`equipment.field.${path}`);
  const inner = field.message?.fields.flatMap((each) => labelsOf(kind, each, `${path}.${each.name}`)) ?? [];
  if (field.message === described("Vec")) return inner;
  const isNumber = field.fieldKind === "scalar" && field.scalar !== ScalarType.BOOL;
  const keys = {
    label,
    noun: isNumber ? `${label}.noun` : undefined,
    none: `${label}.none` in catalogue ? `${label}.none` : undefined,
    options: field.enum?.values.map(({ name, number }) => [number, `${label}.${camelCase(name)}`]),
  };
  return [[`${kind.name}.${path}`, keys], ...inner];
}

const fields = [
  ...KINDS.flatMap((kind) => kind.message.fields.flatMap((field) => labelsOf(kind, field))),
  ...labelsOf({ name: "piece" }, described("Piece").field.drag),
];
const topics = described("TopicFacts.Topic")
  .values.filter((topic) => getOption(topic, described("topic")).inRules)
  .map(({ name }) => {
    const label = camelCase(`equipment.topic.${name}`);
    return [name.toLowerCase(), { label, rule: `${label}.rule` }];
  });

const table = (entries) => JSON.stringify(Object.fromEntries(entries), undefined, 2);
writeFileSync(
  new URL("../generated/labels.ts", import.meta.url),
  `import type { TextKey } from "../base/text";

export interface Labels {
  readonly label: TextKey;
  /** Of a number, for the middle of a phrase. */
  readonly noun?: TextKey;
  /** What it means to leave a number out, if that can be done. */
  readonly none?: TextKey;
  readonly options?: readonly (readonly [number, TextKey])[];
}

export const FIELD_LABELS: Partial<Record<string, Labels>> = ${table(fields)};

export const TOPIC_LABELS = ${table(topics)} as const;
`,
);
