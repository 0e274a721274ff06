import { readFileSync, readdirSync } from "node:fs";
import { TYPE, parse } from "@formatjs/icu-messageformat-parser";

const FOLDER = new URL("../../../text/en/page/", import.meta.url);

/** Every English message of the page, by key. A key starts with the name of its file. */
export function readCatalogue() {
  const entries = readdirSync(FOLDER).flatMap((file) => {
    const json = readFileSync(new URL(file, FOLDER), "utf8");
    return Object.entries(JSON.parse(json)).map(([key, message]) => {
      if (!key.startsWith(file.replace(/json$/, ""))) throw new Error(`"${key}" does not belong in ${file}.`);
      if (json.split(`"${key}":`).length > 2) throw new Error(`"${key}" is in ${file} twice.`);
      return [key, message];
    });
  });
  return Object.fromEntries(entries);
}

export function parsed(key, message) {
  try {
    return parse(message);
  } catch (error) {
    throw new Error(`"${key}" is no ICU message: ${error.message}`, { cause: error });
  }
}

/** A message as the page holds it: parsed, or as plain text if it has no blanks. */
export function compiled(key, message) {
  const parts = parsed(key, message);
  return parts.every(({ type }) => type === TYPE.literal) ? parts.map(({ value }) => value).join("") : parts;
}
