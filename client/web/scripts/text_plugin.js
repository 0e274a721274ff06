// Bundles a message with the code that says it, so that a student loads none of the desk's, and no key at all.
// A plain message takes its key's place. One with blanks gets a number, and a module that enters it in the table.
import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { compiled, readCatalogue } from "./catalogue.js";

const PAGE = fileURLToPath(new URL("../", import.meta.url));
const TABLE = `${PAGE}generated/english.ts`;

export const textWithItsCode = {
  name: "text",
  setup(build) {
    const messages = new Map(
      Object.entries(readCatalogue()).map(([key, text], index) => [
        key,
        { id: `#${index}`, message: compiled(key, text) },
      ]),
    );
    build.onLoad({ filter: /\.tsx?$/, namespace: "file" }, async ({ path }) => {
      // Without a prototype, it has nothing under a message such as "constructor".
      if (path === TABLE) return { contents: "export const ENGLISH = Object.create(null);" };
      if (!path.startsWith(PAGE) || path === `${PAGE}generated/text.ts`) return undefined;
      let imports = "";
      const source = (await readFile(path, "utf8")).replace(/(=?)"(\w+\.[\w.]+)"/g, (whole, equals, key) => {
        const { id, message } = messages.get(key) ?? {};
        if (message === undefined) return whole;
        if (typeof message !== "string") imports += `import "text:${key}";`;
        const literal = JSON.stringify(typeof message === "string" ? message : id);
        // A JSX attribute's own quotes know no escapes.
        return equals ? `={${literal}}` : literal;
      });
      return { contents: source + imports, loader: path.endsWith("x") ? "tsx" : "ts" };
    });
    build.onResolve({ filter: /^text:/ }, ({ path }) => ({ path: path.slice(5), namespace: "text" }));
    build.onLoad({ filter: /./, namespace: "text" }, ({ path: key }) => {
      const { id, message } = messages.get(key);
      return {
        contents: `import { ENGLISH } from ${JSON.stringify(TABLE)}; ENGLISH["${id}"] = ${JSON.stringify(message)};`,
        resolveDir: PAGE,
      };
    });
  },
};
