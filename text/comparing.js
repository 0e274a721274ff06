// What is wrong with a translated catalogue, each as a line for whoever mends it.
import { TYPE } from "@formatjs/icu-messageformat-parser";
import { flatten, parsed } from "../client/web/scripts/messages.js";

/** A language may count with a blank that English only shows, and has plural forms of its own. */
function blanksOf(key, message) {
  const names = flatten(parsed(key, message)).flatMap(({ type, value, options }) => {
    if (type === TYPE.literal || type === TYPE.pound) return [];
    if (type === TYPE.tag) return `<${value}>`;
    if (type === TYPE.select) return `{${value}: ${Object.keys(options).sort().join(" | ")}}`;
    return type === TYPE.argument || type === TYPE.plural ? `{${value}}` : `{${value}, formatted}`;
  });
  return [...new Set(names)].sort().join(" ");
}

/** The library's texts are plain, but for the place of a right answer. */
const placesOf = (_, text) => (text.match(/\{\w+\}/g) ?? []).sort().join(" ");

function faultsOf(english, own, shapeOf) {
  const mismatch = (key) => {
    try {
      const [wanted, found] = [english[key], own[key]].map((text) => shapeOf(key, text));
      return wanted === found
        ? []
        : `blanks: ${JSON.stringify(key)} has ${found || "none"}, not ${wanted || "none"}`;
    } catch (error) {
      return `broken: ${error.message}`;
    }
  };
  const missing = (key) =>
    `missing: ${[...new Set([key, english[key]])].map((text) => JSON.stringify(text)).join(": ")}`;
  return [
    ...Object.keys(english).flatMap((key) => (own[key]?.trim() ? mismatch(key) : missing(key))),
    ...Object.keys(own).flatMap((key) => (key in english ? [] : `stale: ${JSON.stringify(key)}`)),
  ];
}

/** Both are by key. */
export const faultsOfMessages = (english, own) => faultsOf(english, own, blanksOf);

/** `english` is a list, and `own` is by the English. */
export const faultsOfLibrary = (english, own) =>
  faultsOf(Object.fromEntries(english.map((text) => [text, text])), own, placesOf);
