// The files that the page fetches for a language. The bundle holds English in each key's place, so they file a
// translation under the slot of its English, and an English page pays nothing for them.
import { createHash } from "node:crypto";
import { TRANSLATED, readCatalogue, readPhrases } from "./catalogue.js";
import { compiled, slotOf } from "./messages.js";

/** What a student is told in the usual course of a lesson, and so gets with the page's own text. */
const EARLY_PHRASE =
  /^(only_watching_bench|class_frozen|screen_only_watches|nickname_missing|personal_code_\w+)$/;

const pages = Object.fromEntries(["en", ...TRANSLATED].map((each) => [each, readCatalogue(each)]));
const phrases = Object.fromEntries(["en", ...TRANSLATED].map((each) => [each, readPhrases(each)]));

/** In each file's name, so that a tab which outlasts an update never takes another release's slots. */
export const EDITION = createHash("sha256")
  .update(JSON.stringify([pages, phrases]))
  .digest("hex")
  .slice(0, 8);

/**
 * What stands in each key's place. Two keys share a slot only if they read the same in every language. Otherwise the
 * later one gets a mark that shows as nothing, as does the "Play" of a puzzle beside that of a run.
 */
export function bundledEnglish() {
  const holders = new Map();
  const entries = Object.entries(pages.en).map(([key, text]) => {
    const wordings = JSON.stringify(Object.values(pages).map((page) => page[key]));
    let message = compiled(key, text);
    while ((holders.get(slotOf(message)) ?? wordings) !== wordings)
      message = typeof message === "string" ? `${message}|` : [...message, ""];
    holders.set(slotOf(message), wordings);
    return [key, message];
  });
  return new Map(entries);
}

/** Each as its name and its text. `studentsKeys` are those that a student's code spells. */
export function languageFiles(studentsKeys) {
  const english = bundledEnglish();
  const file = (language, part, entries) => [
    `${language}-${part}-${EDITION}.json`,
    JSON.stringify(Object.fromEntries(entries)),
  ];
  const ofPage = (language, wanted) =>
    Object.entries(pages[language])
      .filter(([key]) => english.has(key) && wanted(key))
      .map(([key, text]) => [slotOf(english.get(key)), compiled(key, text)]);
  const ofServer = (language, wanted = () => true) =>
    Object.entries(phrases[language])
      .filter(([code]) => wanted(code))
      .map(([code, text]) => [`#${code}`, compiled(code, text)]);
  return [
    file("en", "server", ofServer("en")),
    ...TRANSLATED.flatMap((language) => [
      file(language, "page", [
        ...ofPage(language, (key) => studentsKeys.has(key)),
        ...ofServer(language, (code) => EARLY_PHRASE.test(code)),
      ]),
      file(
        language,
        "teachers",
        ofPage(language, (key) => !studentsKeys.has(key)),
      ),
      file(language, "server", ofServer(language)),
    ]),
  ];
}

/** No script has run to choose a language for the sentences of index.html, so it has them in all. */
export const withSentences = (html) =>
  html.replace(/<!-- "([\w.]+)" -->/g, (_, key) =>
    Object.entries(pages)
      .filter(([, page]) => key in page)
      .map(([language, page]) => `<p lang="${language}">${compiled(key, page[key])}</p>`)
      .join(""),
  );
