// Puts each English message in its key's place, so that a student loads none of the desk's, and no key at all.
import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { bundledEnglish } from "./translations.js";

const PAGE = fileURLToPath(new URL("../", import.meta.url));
const TABLE = `${PAGE}generated/english.ts`;

/** `spelt` gains every key that the bundled sources have. */
export const textWithItsCode = (spelt = new Set()) => ({
  name: "text",
  setup(build) {
    const messages = bundledEnglish();
    build.onLoad({ filter: /\.tsx?$/, namespace: "file" }, async ({ path }) => {
      if (path === TABLE) return { contents: "export const englishOf = (message) => message;" };
      if (!path.startsWith(PAGE) || path === `${PAGE}generated/text.ts`) return undefined;
      const contents = (await readFile(path, "utf8")).replace(
        /(=?)"(\w+\.[\w.]+)"/g,
        (whole, equals, key) => {
          if (!messages.has(key)) return whole;
          spelt.add(key);
          const literal = JSON.stringify(messages.get(key));
          // A JSX attribute's own quotes know no escapes.
          return equals ? `={${literal}}` : literal;
        },
      );
      return { contents, loader: path.endsWith("x") ? "tsx" : "ts" };
    });
  },
});
