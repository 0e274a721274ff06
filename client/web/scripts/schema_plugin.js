// The generated code holds the schema in base64, in which gzip finds few repeats. As plain bytes it packs far better.
import { readFile } from "node:fs/promises";

export const schemaAsBytes = {
  name: "schema",
  setup(build) {
    build.onLoad({ filter: /_pb\.ts$/ }, async ({ path }) => ({
      contents: (await readFile(path, "utf8")).replace(
        /fileDesc\("([^"]+)"/,
        (_, base64) => `fileDesc(btoa(${JSON.stringify(Buffer.from(base64, "base64").toString("latin1"))})`,
      ),
      loader: "ts",
    }));
  },
};
