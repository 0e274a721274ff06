// Writes generated/english.ts, the messages as parsed; text.ts, the values that each needs as types; and languages.ts.
import { mkdirSync, writeFileSync } from "node:fs";
import { TYPE } from "@formatjs/icu-messageformat-parser";
import { TRANSLATED, readCatalogue } from "./catalogue.js";
import { compiled, flatten, parsed, slotOf } from "./messages.js";
import { EDITION } from "./translations.js";

/** Tags that stand for the element of the same name. */
const ELEMENTS = ["b", "bdi", "kbd", "small", "strong"];

const VALUE_TYPES = {
  [TYPE.argument]: "string | number",
  [TYPE.plural]: "number",
  [TYPE.select]: "string",
  [TYPE.tag]: "(children: ComponentChildren) => ComponentChildren",
};

function slotsOf(key, parts) {
  const slots = flatten(parts).filter(({ type }) => type !== TYPE.literal && type !== TYPE.pound);
  if (slots.some(({ type }) => !VALUE_TYPES[type]))
    throw new Error(`"${key}": format numbers and dates in the code.`);
  return slots;
}

/** The arguments after the key. */
function argumentsFor(slots) {
  const types = new Map();
  const isRich = slots.some(({ type }) => type === TYPE.tag);
  for (const { type, value: name } of slots) {
    if (type === TYPE.tag && ELEMENTS.includes(name)) continue;
    if (type !== TYPE.argument || !types.has(name))
      types.set(name, isRich && type === TYPE.argument ? "ComponentChildren" : VALUE_TYPES[type]);
  }
  const fields = Array.from(types, ([name, type]) => `${name}: ${type}`);
  return fields.length > 0 ? `[values: { ${fields.join("; ")} }]` : "[]";
}

const messages = {};
const [plain, tagged] = [[], []];
for (const [key, message] of Object.entries(readCatalogue())) {
  const slots = slotsOf(key, parsed(key, message));
  messages[key] = compiled(key, message);
  (slots.some(({ type }) => type === TYPE.tag) ? tagged : plain).push(`  "${key}": ${argumentsFor(slots)};`);
}

const folder = new URL("../generated/", import.meta.url);
mkdirSync(folder, { recursive: true });
writeFileSync(
  new URL("english.ts", folder),
  `import type { Message } from "../base/message";
import type { RichValues, TextValues } from "./text";

const ENGLISH: Record<keyof TextValues | keyof RichValues, Message> = ${JSON.stringify(messages)};

/** For tests. The bundle has each message in its key's place. */
export const englishOf = (key: keyof typeof ENGLISH): Message => ENGLISH[key];
`,
);
writeFileSync(
  new URL("languages.ts", folder),
  `export const LANGUAGES = ${JSON.stringify(["en", ...TRANSLATED])};
export const EDITION = "${EDITION}";
export const slotOf: (message: unknown) => string = ${slotOf};
`,
);
writeFileSync(
  new URL("text.ts", folder),
  `import type { ComponentChildren } from "preact";

export const ELEMENTS = ${JSON.stringify(ELEMENTS)} as const;

export interface TextValues {
${plain.join("\n")}
}

export interface RichValues {
${tagged.join("\n")}
}
`,
);
