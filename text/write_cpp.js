// usage: node write_cpp.js FOLDER CATALOGUE...
// Turns each of the server's catalogues into a header with a function for each key, so that a wrong key or a
// missing value does not compile. The arguments are the blanks, in the order of their first use.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { TYPE, parse } from "@formatjs/icu-messageformat-parser";

const [folder, ...catalogues] = process.argv.slice(2);

/** A blank may be named as a keyword of C++ is. */
const variable = (/** @type {string} */ blank) => (blank === "class" ? "school_class" : blank);

/**
 * A C++ expression for the English sentence.
 * @param {import("@formatjs/icu-messageformat-parser").MessageFormatElement[]} parts
 * @param {Map<string, boolean>} blanks Gains each blank, and whether it stands in quotes.
 * @param {string} [counted] The blank that # stands for.
 * @returns {string}
 */
function sentence(parts, blanks, counted) {
  const terms = parts.map((part, index) => {
    if (part.type === TYPE.literal) return JSON.stringify(part.value);
    if (part.type === TYPE.pound) return `${variable(counted)}.shown`;
    const quoted = parts[index - 1]?.value?.endsWith('"') && parts[index + 1]?.value?.startsWith('"');
    blanks.set(part.value, Boolean(quoted || blanks.get(part.value)));
    if (part.type === TYPE.argument) return `${variable(part.value)}.shown`;
    if (!part.options) throw new Error(`{${part.value}} must be a plain blank, a plural or a select`);
    const choice = (option) =>
      sentence(option.value, blanks, part.type === TYPE.plural ? part.value : counted);
    const tests = Object.entries(part.options)
      .filter(([name]) => name !== "other")
      .map(([name, option]) => {
        const wanted = part.type === TYPE.plural ? name.replace("one", "1").replace("=", "") : name;
        return `${variable(part.value)}.shown == "${wanted}" ? ${choice(option)} : `;
      });
    return `(${tests.join("")}${choice(part.options.other)})`;
  });
  return ["std::string()", ...terms].join(" + ");
}

/**
 * @param {string} key
 * @param {string} message
 * @returns {{ declaration: string, definition: string }}
 */
function functionFor(key, message) {
  const blanks = new Map();
  const english = sentence(parse(message, { ignoreTag: true }), blanks);
  const names = [...blanks.keys()];
  const head = `Phrase ${key}(${names.map((name) => `Filling ${variable(name)}`).join(", ")})`;
  const excerpts = names
    .filter((name) => blanks.get(name))
    .map((name) => `${variable(name)} = excerpt(${variable(name)}.shown); `);
  const filled = names.map((name) => `{"${name}", ${variable(name)}}`).join(", ");
  return {
    declaration: `${head};`,
    definition: `${head} { ${excerpts.join("")}return {"${key}", {${filled}}, ${english}}; }`,
  };
}

/**
 * Leaves a file alone if it is up to date, so that a change of wording compiles only the definitions again.
 * @param {string} name
 * @param {string} opening
 * @param {string[]} lines
 */
function write(name, opening, lines) {
  const path = join(folder, name);
  const text = [opening, '#include "base/phrase.hpp"', "namespace ropelab::say {", ...lines, "}\n"].join(
    "\n",
  );
  if (!existsSync(path) || readFileSync(path, "utf8") !== text) writeFileSync(path, text);
}

mkdirSync(folder, { recursive: true });
const definitions = new Map();
for (const path of catalogues) {
  const declarations = Object.entries(JSON.parse(readFileSync(path, "utf8"))).map(([key, message]) => {
    if (definitions.has(key)) throw new Error(`${path}: another catalogue has the key ${key}`);
    const { declaration, definition } = functionFor(key, message);
    definitions.set(key, definition);
    return declaration;
  });
  write(`${basename(path, ".json")}.hpp`, "#pragma once", declarations);
}
write("phrases.cpp", "", [...definitions.values()]);
