// usage: node write_library.js FOLDER
// Writes each language's library as one `Translations` in JSON, for the server to embed.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { TRANSLATED, filesOf, readPhrases } from "../client/web/scripts/catalogue.js";
import { compiled } from "../client/web/scripts/messages.js";

/** The server stores these in English, as a name or a title, so a page asks for them as it does for the library's. */
const STORED = [
  "teachers_nickname",
  "previews_nickname",
  "group_column",
  "untitled_lesson",
  "title_of_damaged_plan",
];

const [folder] = process.argv.slice(2);
rmSync(folder, { recursive: true, force: true });
mkdirSync(folder, { recursive: true });
const english = readPhrases();
for (const language of TRANSLATED) {
  const own = { ...english, ...readPhrases(language) };
  const texts = Object.assign(
    Object.fromEntries(STORED.map((code) => [english, own].map((all) => compiled(code, all[code])))),
    ...filesOf(language, "library").map(([, json]) => JSON.parse(json)),
  );
  writeFileSync(join(folder, `${language}.json`), JSON.stringify({ language, texts }));
}
writeFileSync(join(folder, "en.json"), JSON.stringify({ language: "en" }));
