import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { faultsOfLibrary, faultsOfMessages } from "../../text/comparing.js";

test("every language has all of the page, the server's sentences and the library", () => {
  const { status, stdout, stderr } = spawnSync("node", ["text/check.js"], { encoding: "utf8" });
  assert.ok(status === 0, `node text/check.js says:\n${stdout}${stderr}`);
});

test("a missing or stale key is found, and so is another blank, tag or case", () => {
  const english =
    "<b>{name}</b> has {count, plural, one {# rope} other {# ropes}} {side, select, up {above} other {below}}";
  const kinds = (own) => faultsOfMessages({ "a.b": english }, own).map((fault) => fault.split(":")[0]);
  assert.deepEqual(kinds({ "a.b": "<b>{name}</b>{side, select, up {上} other {下}}有 {count} 根" }), []);
  assert.deepEqual(kinds({ "a.c": english }), ["missing", "stale"]);
  assert.deepEqual(kinds({ "a.b": " " }), ["missing"]);
  assert.deepEqual(kinds({ "a.b": "{name" }), ["broken"]);
  for (const [from, to] of [
    ["{name}", "{Name}"],
    [/<\/?b>/g, ""],
    ["up {", "oben {"],
  ])
    assert.deepEqual(kinds({ "a.b": english.replace(from, to) }), ["blanks"], to);
});

test("a sentence of the library needs a translation with the place of its answer", () => {
  assert.deepEqual(
    faultsOfLibrary(["Pull.", "It is {answer}."], { "It is {answer}.": "Es ist so.", Push: "Drücke" }),
    ['missing: "Pull."', 'blanks: "It is {answer}." has none, not {answer}', 'stale: "Push"'],
  );
});
