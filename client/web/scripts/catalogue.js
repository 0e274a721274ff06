import { existsSync, readFileSync, readdirSync } from "node:fs";
import { TYPE, parse } from "@formatjs/icu-messageformat-parser";

const TEXT = new URL("../../../text/", import.meta.url);

/** Each folder of text/ is a language. These are all but English. */
export const TRANSLATED = readdirSync(TEXT, { withFileTypes: true })
  .filter((entry) => entry.isDirectory() && entry.name !== "en")
  .map(({ name }) => name);

/** The catalogues in text/LANGUAGE/PART/, each as its file's name and its text. */
export function filesOf(language, part) {
  const folder = new URL(`${language}/${part}/`, TEXT);
  const files = existsSync(folder) ? readdirSync(folder).filter((file) => file.endsWith(".json")) : [];
  return files.map((file) => [file, readFileSync(new URL(file, folder), "utf8")]);
}

/** Every message of the page, by key. A key starts with the name of its file. */
export function readCatalogue(language = "en") {
  const entries = filesOf(language, "page").flatMap(([file, json]) =>
    Object.entries(JSON.parse(json)).map(([key, message]) => {
      if (!key.startsWith(file.replace(/json$/, ""))) throw new Error(`"${key}" does not belong in ${file}.`);
      if (json.split(`"${key}":`).length > 2) throw new Error(`"${key}" is in ${file} twice.`);
      return [key, message];
    }),
  );
  return Object.fromEntries(entries);
}

/** The server's sentences that a page can be sent, by code. */
export const readPhrases = (language = "en") =>
  Object.fromEntries(
    filesOf(language, "server")
      .filter(([file]) => !file.endsWith("command_line.json"))
      .flatMap(([, json]) => Object.entries(JSON.parse(json))),
  );

/** The server's sentences have no tags, and their keys no dot. */
export function parsed(key, message) {
  try {
    return parse(message, { ignoreTag: !key.includes(".") });
  } catch (error) {
    throw new Error(`"${key}" is no ICU message: ${error.message}`, { cause: error });
  }
}

/** With all that is inside plurals, selects and tags. */
export const flatten = (parts) =>
  parts.flatMap((part) => [
    part,
    ...flatten(part.children ?? Object.values(part.options ?? {}).flatMap(({ value }) => value)),
  ]);

/** `counted` is the blank that # stands for. */
function compact(parts, counted) {
  if (parts.every(({ type }) => type === TYPE.literal)) return parts.map(({ value }) => value).join("");
  return parts.map(({ type, value, children, options }) => {
    if (type === TYPE.literal) return value;
    if (type === TYPE.tag) return [value, [compact(children, counted)].flat()];
    if (!options) return [type === TYPE.pound ? counted : value];
    const cases = Object.entries(options).map(([name, option]) => [
      name.replace("=", ""),
      compact(option.value, type === TYPE.plural ? value : counted),
    ]);
    return [value, Object.fromEntries(cases)];
  });
}

/** A message as the page holds it, which base/message.ts describes. */
export const compiled = (key, message) => compact(parsed(key, message));

/** A short name for an English message, under which its translations are filed. The page has this function too. */
export function slotOf(message) {
  const text = JSON.stringify(message);
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = (hash * 131 + text.charCodeAt(at)) % 46649;
  return hash.toString(36);
}
