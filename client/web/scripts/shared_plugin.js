// The bundler makes a chunk for each set of entries that share some code, and many small files pack badly. If each
// late entry leads to the whole of the first one's code, which has been loaded by then, that stays in one chunk.
import { fileURLToPath } from "node:url";

const APP = fileURLToPath(new URL("../app/app.tsx", import.meta.url));

export const oneSharedChunk = {
  name: "shared",
  setup(build) {
    build.onResolve({ filter: /^\./ }, async ({ path, kind, resolveDir }) => {
      if (kind !== "dynamic-import") return undefined;
      const entry = await build.resolve(path, { kind: "import-statement", resolveDir });
      return { path: entry.path, namespace: "late" };
    });
    build.onLoad({ filter: /./, namespace: "late" }, ({ path }) => ({
      contents: `import ${JSON.stringify(APP)}; export * from ${JSON.stringify(path)};`,
      resolveDir: "/",
    }));
  },
};
