// Gives each message a module of its own, which every source that spells its key imports. So a message is
// bundled with the code that says it: a student loads none of the desk's, and a key lies near its use for gzip.
import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { compiled, readCatalogue } from "./catalogue.js";

const PAGE = fileURLToPath(new URL("../", import.meta.url));
const TABLE = `${PAGE}generated/english.ts`;

export const textWithItsCode = {
  name: "text",
  setup(build) {
    const catalogue = readCatalogue();
    build.onLoad({ filter: /\.tsx?$/ }, async ({ path }) => {
      if (path === TABLE) return { contents: "export const ENGLISH = {};" };
      if (!path.startsWith(PAGE) || path === `${PAGE}generated/text.ts`) return undefined;
      const source = await readFile(path, "utf8");
      const keys = Array.from(source.matchAll(/"(\w+\.[\w.]+)"/g), ([, key]) => key);
      const imports = keys.filter((key) => key in catalogue).map((key) => `import "text:${key}";`);
      return { contents: source + imports.join(""), loader: path.endsWith("x") ? "tsx" : "ts" };
    });
    build.onResolve({ filter: /^text:/ }, ({ path }) => ({ path: path.slice(5), namespace: "text" }));
    build.onLoad({ filter: /./, namespace: "text" }, ({ path: key }) => ({
      contents: `import { ENGLISH } from ${JSON.stringify(TABLE)};
        ENGLISH["${key}"] = ${JSON.stringify(compiled(key, catalogue[key]))};`,
      resolveDir: PAGE,
    }));
  },
};
