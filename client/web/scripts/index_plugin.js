// A package's index leads to all its files, so the bundler would put whatever anybody uses of it in the chunk that
// everybody loads. This gives each source an index of only what it imports.
import { readFile } from "node:fs/promises";
import { dirname } from "node:path";

/** Whether a line of a package's index is needed for these names. */
const NEEDED = {
  lucide: (line, names) => names.some((name) => new RegExp(`default as ${name}\\b`).test(line)),
  "@bufbuild/protobuf": (line, names) =>
    !line.includes("-json") || names.some((name) => /^(to|from)Json/.test(name)),
};

export const narrowIndexes = {
  name: "indexes",
  setup(build) {
    const filter = new RegExp(`^(${Object.keys(NEEDED).join("|")})$`);
    build.onResolve({ filter }, async ({ path, importer, kind, resolveDir, pluginData }) => {
      if (pluginData) return undefined;
      const index = await build.resolve(path, { kind, resolveDir, pluginData: true });
      return {
        path: `${path} for ${importer}`,
        namespace: "index",
        sideEffects: false,
        pluginData: { path, importer, file: index.path },
      };
    });
    build.onLoad({ filter: /./, namespace: "index" }, async ({ pluginData: { path, importer, file } }) => {
      const [source, index] = await Promise.all([importer, file].map((each) => readFile(each, "utf8")));
      const imports = source.matchAll(new RegExp(`\\{([^{}]*)\\} from "${path}"`, "g"));
      const names = [...imports].flatMap(([, list]) => list.match(/\w+/g));
      const lines = index
        .split("\n")
        .filter((line) => line.startsWith("export") && NEEDED[path](line, names));
      return { contents: lines.join("\n"), resolveDir: dirname(file) };
    });
  },
};
