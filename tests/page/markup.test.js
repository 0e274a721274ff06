import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { create, equals, fromJsonString } from "@bufbuild/protobuf";
import { planDraft, planOf } from "../../client/web/plans/plan_draft";
import { revisedQuestions } from "../../client/web/plans/revised_questions";
import { listed, surrounded, withPicture } from "../../client/web/plans/writing/formatting";
import { inMarkup } from "../../client/web/plans/writing/plan_texts";
import { escaped, parse, unescaped } from "../../client/web/prose/markup";
import { mathml } from "../../client/web/prose/mathml";
import { PlanSchema } from "../../client/web/proto/plan_pb";

function sketch(part) {
  if (typeof part === "string") return part;
  if (Array.isArray(part)) return part.map(sketch).join("");
  if (part.kind === "list") return `⟨${part.start ?? "•"} ${part.items.map(sketch).join("|")}⟩`;
  if (part.kind === "formula") return `⟨${part.display ? "display" : "tex"} ${part.tex}⟩`;
  if (part.kind === "picture") return `⟨${part.name}: ${part.description}⟩`;
  return `⟨${part.kind} ${sketch(part.parts)}⟩`;
}

test("what a teacher types without meaning markup stays as it is", () => {
  for (const text of [
    "E = m*g*h and F = m*a",
    "2*3*4, 2**3 and 4**2, (a+b)*c*(d), ω*r*2, a*-1*b",
    "a * b * c",
    "v_0 and a_1, _x_, __init__, F_{net}, fill in ____ and ____",
    "$5 and $6",
    "$5-$6, $ 5 and $ 6, US$5",
    "5$ or 6$, 5$/kg or 6$/kg",
    "# of turns\n> 5 N\n---\n===\n```\n`a`\n~~b~~",
    "<script>alert(1)</script> <b>a</b> &amp; a < b > c",
    "[link](https://example.org) <https://example.org> https://example.org\n\n[a]: b",
    "one\ntwo  \n\n\n\n    three\n",
    "-5 N\n1.5 kg\nC:\\temp",
  ])
    assert.deepEqual(parse(text), [text]);
});

test("emphasis, lists, formulas and pictures", () => {
  for (const [text, parts] of [
    ["*a* **b** ***c***", "⟨em a⟩ ⟨strong b⟩ ⟨em ⟨strong c⟩⟩"],
    ["*use m*g*h here*", "⟨em use m*g*h here⟩"],
    ["m*g is *not* it", "m*g is ⟨em not⟩ it"],
    ["**a < b** and c > d", "⟨strong a < b⟩ and c > d"],
    ["请*不要*动，**注意：**请看", "请⟨em 不要⟩动，⟨strong 注意：⟩请看"],
    ["**find $a*b$**", "⟨strong find ⟨tex a*b⟩⟩"],
    ["Do:\n- a\n- *b*\n\nThen", "Do:\n⟨• a|⟨em b⟩⟩Then"],
    ["3. a\n4. b\n   - c", "⟨3 a|b\n⟨• c⟩⟩"],
    ["$v_0$ and $a_1$, $2x$", "⟨tex v_0⟩ and ⟨tex a_1⟩, ⟨tex 2x⟩"],
    ["$5 buys $x$", "$5 buys ⟨tex x⟩"],
    ["$ v = a t $ or \\(x\\)", "⟨tex v = a t⟩ or ⟨tex x⟩"],
    ["So\n$$a\n- b$$\nand \\[c\\]", "So\n⟨display a - b⟩and ⟨display c⟩"],
    ["\\$x\\$ \\*a\\*", "$x$ *a*"],
    ["![a *cart*](cart.png)\nGo", "⟨cart.png: a *cart*⟩Go"],
  ])
    assert.equal(sketch(parse(text)), parts);
  assert.equal(sketch(parse("- 5 $x$", true)), "- 5 ⟨tex x⟩");
});

test("any plain text reads the same once it is escaped", () => {
  const bits = [
    "*",
    "**",
    "$",
    "$$",
    "\\",
    "\\(",
    "\\)",
    "![a](b)",
    "\n",
    "\n\n",
    "- ",
    "+ ",
    "1. ",
    "2)",
    " ",
    "a",
    "5",
    "_",
    "#",
    "中",
  ];
  let seed = 1;
  const next = () => (seed = (seed * 48271) % 2147483647);
  for (let round = 0; round < 3000; round++) {
    const text = Array.from({ length: 1 + (next() % 10) }, () => bits[next() % bits.length]).join("");
    const seen = (words) =>
      words
        .replace(/ +/g, " ")
        .replace(/ ?\n ?/g, "\n")
        .trim();
    for (const inline of [false, true]) {
      assert.equal(unescaped(escaped(text, inline)), text);
      assert.equal(seen(sketch(parse(escaped(text, inline), inline))), seen(text), JSON.stringify(text));
    }
  }
});

const tagsIn = (node) =>
  node?.type ? [node, ...tagsIn(node.props.children)] : Array.isArray(node) ? node.flatMap(tagsIn) : [];
const textIn = (node) =>
  node?.type ? textIn(node.props.children) : Array.isArray(node) ? node.map(textIn).join("") : (node ?? "");

test("a formula is MathML that names no address", () => {
  assert.ok(tagsIn(mathml("a = \\frac{F}{m}", false)).some(({ type }) => type === "mfrac"));
  assert.equal(textIn(mathml("m*g = 5% x^*", false)), "m⋅g=5%x∗");
  for (const tex of [
    "\\href{https://example.org}{a}",
    "\\url{a}",
    "\\includegraphics{a.png}",
    "\\style{top:0}{a}",
    "\\frac{a",
    "\\nonsense",
  ])
    assert.equal(mathml(tex, false), undefined, tex);
  for (const { type, props } of tagsIn(mathml("a \\label{page} \\ref{page}", true)))
    assert.ok(type.startsWith("m") && !props.href && !props.id, type);
});

test("no text or formula holds the page up", () => {
  const began = process.cpuUsage();
  for (const tex of [
    "\\def\\a#1{\\a{#1#1}}\\a{x}",
    "\\begin{alignedat}{999999999}a\\end{alignedat}",
    `${"\\sqrt{".repeat(100)}x${"}".repeat(100)}`,
    "x+".repeat(600),
  ])
    assert.equal(mathml(tex, true), undefined);
  for (const bit of ["*", "*a ", "- ", "1. ", "$", "$ a", "\\(", "\\[", "![", "**a*"])
    parse(bit.repeat(2000 / bit.length));
  assert.ok(process.cpuUsage(began).user < 5e6);
});

test("the library's texts need no escapes, so they are still translated beside a teacher's markup", () => {
  const folder = "shared/lessons/plans";
  for (const name of readdirSync(folder)) {
    const plan = fromJsonString(PlanSchema, readFileSync(`${folder}/${name}`, "utf8"));
    assert.ok(equals(PlanSchema, inMarkup(plan), { ...plan, markdown: true }), name);
  }
});

test("a plain plan stays plain until markup is typed, and then keeps its look and its answers", () => {
  const question = { id: 2, text: "Is *this* $x$?", choices: ["- 5", "*b*"] };
  const plan = create(PlanSchema, { version: 1, steps: [{ task: "1. Go", question }, {}] });
  const draft = planDraft(plan);
  assert.ok(equals(PlanSchema, planOf(draft), plan));

  const pictures = ["used", "unused"].map((name) => ({ name, base64: "AQID" }));
  const rich = planOf({
    ...draft,
    pictures,
    steps: [draft.steps[0], { ...draft.steps[1], hints: ["![](used)"] }],
  });
  assert.ok(rich.markdown);
  assert.deepEqual(
    rich.pictures.map(({ name, image }) => [name, ...image]),
    [["used", 1, 2, 3]],
  );
  assert.deepEqual(parse(rich.steps[0].task), ["1. Go"]);
  assert.deepEqual(parse(rich.steps[0].question.text), [question.text]);
  assert.deepEqual(revisedQuestions(plan, rich, { responses: [{ question: 2 }], others: [] }), []);
  assert.ok(equals(PlanSchema, planOf(JSON.parse(JSON.stringify(planDraft(rich)))), rich));
});

test("the toolbar", () => {
  const after = (marked, format) => {
    const [text, start] = [marked.replace(/[[\]]/g, ""), marked.indexOf("[")];
    const change = format({ text, start, end: marked.indexOf("]") - 1 });
    return text.slice(0, change.start) + change.put + text.slice(change.end);
  };
  const bold = (selected) => surrounded(selected, "**", "words");
  assert.equal(after("a he[avy ]load", bold), "a **heavy** load");
  assert.equal(after("a **[heavy]** load", bold), "a heavy load");
  assert.equal(
    after("a **[heavy]**", (selected) => surrounded(selected, "*", "")),
    "a ***heavy***",
  );
  assert.equal(after("a []", bold), "a **words**");
  assert.equal(after("[- a\n- b]", bold), "- **a**\n- **b**");
  assert.equal(
    after("Do\n[a\n\nb]\nThen", (selected) => listed(selected, true)),
    "Do\n1. a\n2. b\n\nThen",
  );
  assert.equal(
    after("- [a\n- b]", (selected) => listed(selected, false)),
    "a\nb",
  );
  assert.equal(withPicture("ab", 1, "p"), "a\n![](p)\nb");
});
