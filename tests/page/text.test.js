import assert from "node:assert/strict";
import { test } from "node:test";
import { Linter } from "eslint";
import { rich, t } from "../../client/web/base/text";
import text from "../../client/web/scripts/text_rules.js";

test("a count chooses its plural, and its digits are not grouped", () => {
  assert.deepEqual(
    [0, 1, 1500].map((count) => t("classroom.studentsHere", { count })),
    ["0 students here", "1 student here", "1500 students here"],
  );
});

test("users' text stays text, in a plain message and inside an element", () => {
  const typed = "<b>{x}</b> it's '{#}'";
  assert.equal(t("net.work.column", { label: typed }), `The column “${typed}”`);
  const [element, rest] = rich("classroom.responded", { responded: typed, students: 3 });
  assert.deepEqual([element.type, element.props.children, rest], ["strong", [typed], " of 3 answered"]);
});

test("lint finds text in the source, and leaves names, classes and units alone", () => {
  const config = {
    languageOptions: { parserOptions: { ecmaFeatures: { jsx: true } } },
    plugins: { text },
    rules: { "text/no-literal": "error", "text/not-at-import": "error" },
  };
  const rulesBrokenBy = (code) => new Linter().verify(code, config).map(({ ruleId }) => ruleId);
  for (const code of [
    "<p>now</p>",
    '<p>{away ? "away" : name}</p>',
    '<a aria-label="right" />',
    'tell("Deleted.")',
    "tell(`${count} left`)",
    'const kinds = [["none", "Nothing"]]',
  ])
    assert.deepEqual(rulesBrokenBy(code), ["text/no-literal"], code);
  assert.deepEqual(rulesBrokenBy('const close = t("widgets.close")'), ["text/not-at-import"]);
  for (const code of [
    '<p class={on ? "row fill" : "row"}>{time} s</p>',
    '() => <a title={t("widgets.close")} />',
    'key === "Escape" && send({ case: "play" })',
  ])
    assert.deepEqual(rulesBrokenBy(code), [], code);
});
