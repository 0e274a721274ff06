// Writes the page's files, flat, into the folder given as the argument. The server embeds them all.
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const source = (name) => fileURLToPath(new URL(`../${name}`, import.meta.url));
const outdir = process.argv[2] ?? "build/web";

await build({
  entryPoints: [
    { in: source("index.html"), out: "index" },
    { in: source("icon.svg"), out: "icon" },
    { in: source("app/main.tsx"), out: "page" },
  ],
  loader: { ".html": "copy", ".svg": "copy" },
  // generate_text.js has parsed every message.
  alias: { "@formatjs/icu-messageformat-parser": "@formatjs/icu-messageformat-parser/no-parser.js" },
  outdir,
  bundle: true,
  minify: true,
  target: ["chrome90", "safari15", "firefox90"],
  logLevel: "warning",
});
