// Fails if the page's source does not spell out one of the catalogue's keys.
import { readFileSync, readdirSync } from "node:fs";
import { readCatalogue } from "./catalogue.js";

const page = new URL("../", import.meta.url);
const source = readdirSync(page, { recursive: true })
  .filter(
    (path) => /\.(tsx?|html)$/.test(path) && !["generated/text.ts", "generated/english.ts"].includes(path),
  )
  .map((path) => readFileSync(new URL(path, page), "utf8"))
  .join("\n");

for (const key of Object.keys(readCatalogue())) {
  if (source.includes(`"${key}"`)) continue;
  console.error(`Nothing uses "${key}" of text/en/page/.`);
  process.exitCode = 1;
}
