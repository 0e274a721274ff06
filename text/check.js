// usage: node text/check.js [LANGUAGE...]
// Prints what each language lacks, with its English, and what it has wrong or no longer needs. Fails if there is any.
import { readFileSync, readdirSync } from "node:fs";
import { TRANSLATED, filesOf } from "../client/web/scripts/catalogue.js";
import { faultsOfLibrary, faultsOfMessages } from "./comparing.js";

const LESSONS = new URL("../shared/lessons/", import.meta.url);
/** The fields that people read, each with the one that holds it where the name alone does not say. */
const WORDS =
  /\.(title|task|hints|notes|sheet|topic|summary|choices|explanation|(columns|vary)\.label|\w*[qQ]uestions?\.text|equipment\.name)$/;

function textsIn(value, path = "") {
  if (typeof value === "string") return WORDS.test(path) && /[a-z]{2}/i.test(value) ? [value] : [];
  if (Array.isArray(value)) return value.flatMap((each) => textsIn(each, path));
  return Object.entries(value ?? {}).flatMap(([name, inner]) => textsIn(inner, `${path}.${name}`));
}

function libraryTexts() {
  const read = (path) => readFileSync(new URL(path, LESSONS), "utf8");
  const files = readdirSync(LESSONS, { recursive: true }).filter((path) => path.endsWith(".json"));
  const topicsAndSummaries = read("ready_scenes.cpp").matchAll(/\{"\w+",\s*"([^"]+)",\s*"([^"]+)"/g);
  const allInOne = read("library.cpp").matchAll(/set_(?:title|summary|sheet)\(((?:\s*"[^"]+")+)/g);
  return [
    ...[...allInOne].map(([, literals]) => JSON.parse(literals.replace(/"\s+"/g, ""))),
    ...files.flatMap((path) => textsIn(JSON.parse(read(path)))),
    ...[...topicsAndSummaries].flatMap((found) => found.slice(1)),
    ...filesOf("en", "library").flatMap(([, json]) => JSON.parse(json)),
  ];
}

const catalogues = (language, part) =>
  new Map(filesOf(language, part).map(([file, json]) => [file, JSON.parse(json)]));

function faultsOf(language) {
  const ofMessages = ["page", "server"].flatMap((part) => {
    const [english, own] = ["en", language].map((each) => catalogues(each, part));
    return [...new Set([...english.keys(), ...own.keys()])]
      .filter((file) => !file.endsWith("command_line.json"))
      .flatMap((file) =>
        faultsOfMessages(english.get(file) ?? {}, own.get(file) ?? {}).map(
          (fault) => `${part}/${file} ${fault}`,
        ),
      );
  });
  const library = Object.assign({}, ...catalogues(language, "library").values());
  const ofLibrary = faultsOfLibrary(libraryTexts(), library).map((fault) => `library ${fault}`);
  return [...ofMessages, ...ofLibrary].map((fault) => `text/${language}/${fault}`);
}

const faults = (process.argv.length > 2 ? process.argv.slice(2) : TRANSLATED).flatMap(faultsOf);
for (const fault of faults) console.log(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
