import { existsSync, readFileSync, readdirSync } from "node:fs";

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
