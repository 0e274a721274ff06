import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";

const PAGE = "client/web";
const COLOUR = /#[\da-f]{3,8}\b|\b(rgba?|hsla?|oklch)\(|: (white|black);/i;

const paths = readdirSync(PAGE, { recursive: true }).filter((path) => /\.(css|tsx?)$/.test(path));
const textOf = (path) => readFileSync(join(PAGE, path), "utf8");

test("only the tokens spell out colours", () => {
  assert.deepEqual(
    paths.filter((path) => COLOUR.test(textOf(path))),
    ["base/tokens.css"],
  );
});

test("every style sheet is imported", () => {
  const imported = paths.flatMap((path) =>
    Array.from(textOf(path).matchAll(/^import "(.*\.css)";/gm), ([, sheet]) => join(dirname(path), sheet)),
  );
  assert.deepEqual(
    paths.filter((path) => path.endsWith(".css") && !imported.includes(path)),
    [],
  );
});

test("no text and no change of layout is fixed in pixels, which the browser's font size would not enlarge", () => {
  const inPixels = /^ *(font(-size)?|--text-\w+):.*\dp[xt].*;$|@media.*\dpx|matchMedia\(.*\dpx/m;
  assert.deepEqual(
    paths.filter((path) => inPixels.test(textOf(path))),
    [],
  );
});
