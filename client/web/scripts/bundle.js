// Writes the page's files, flat, into the folder given as the argument. The server embeds them all.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { minify } from "terser";
import { narrowIndexes } from "./index_plugin.js";
import { schemaAsBytes } from "./schema_plugin.js";
import { oneSharedChunk } from "./shared_plugin.js";
import { textWithItsCode } from "./text_plugin.js";

const source = (name) => fileURLToPath(new URL(`../${name}`, import.meta.url));
const outdir = process.argv[2] ?? "build/web";

const options = {
  entryPoints: [
    { in: source("icon.svg"), out: "icon" },
    { in: source("app/main.tsx"), out: "page" },
  ],
  loader: { ".svg": "copy" },
  // The catalogue has parsed every message.
  alias: { "@formatjs/icu-messageformat-parser": "@formatjs/icu-messageformat-parser/no-parser.js" },
  plugins: [narrowIndexes, oneSharedChunk, schemaAsBytes, textWithItsCode],
  outdir,
  bundle: true,
  minify: true,
  // A chunk's name holds its hash, so a tab that outlasts an update never mixes two releases.
  splitting: true,
  format: "esm",
  charset: "utf8",
  target: ["chrome90", "safari15", "firefox90"],
  metafile: true,
  write: false,
  logLevel: "warning",
};
const { outputFiles, metafile } = await build(options);

mkdirSync(outdir, { recursive: true });
for (const { path, text } of outputFiles) {
  // Terser's names repeat more than the bundler's, so its script packs 4 % smaller.
  if (path.endsWith(".js")) writeFileSync(path, (await minify(text, { module: true })).code);
  else if (!path.endsWith(".css")) writeFileSync(path, text);
}

// An entry's sheet has the styles of every chunk that it leads to, so a student's is made without the teacher's.
const withoutTeachers = {
  name: "students",
  setup: ({ onResolve }) => onResolve({ filter: /teachers_app$/ }, () => ({ external: true })),
};
const students = await build({ ...options, plugins: [withoutTeachers, ...options.plugins] });
const sheetIn = (files) => files.find(({ path }) => basename(path) === "page.css").text;
writeFileSync(join(outdir, "page.css"), sheetIn(students.outputFiles));
writeFileSync(join(outdir, "teachers.css"), sheetIn(outputFiles));

// What page.js imports is named beside it, to save a round trip. Safari before 17 has no modulepreload.
const [page, { imports }] = Object.entries(metafile.outputs).find(([path]) => basename(path) === "page.js");
const scripts = [...imports.filter(({ kind }) => kind === "import-statement").map(({ path }) => path), page]
  .map((path) => `<script type="module" src="/assets/${basename(path)}"></script>`)
  .join("");
const html = readFileSync(source("index.html"), "utf8");
writeFileSync(join(outdir, "index.html"), html.replace("<!-- scripts -->", scripts));
