import assert from "node:assert/strict";
import { test } from "node:test";
import { create, equals, fromJson } from "@bufbuild/protobuf";
import { Rulebook } from "../../client/web/model/rules";
import {
  accepted,
  copyOf,
  planDraft,
  planOf,
  questionDraft,
  questionOf,
} from "../../client/web/plans/plan_draft";
import { AnswerSchema } from "../../client/web/proto/messages_pb";
import { PlanSchema } from "../../client/web/proto/plan_pb";
import { RulesSchema } from "../../client/web/proto/scene_pb";

const bookOf = (rules) => new Rulebook(create(RulesSchema, rules));

test("a rule covers the fields below it, and * covers pieces alone", () => {
  const book = bookOf({ hidden: ["*.weight.mass", "drive.cogwheel.motor"], locked: ["cog", "*.gravity"] });
  for (const [name, access] of Object.entries({
    "a.weight.mass": "hidden",
    "a.weight.size": "editable",
    "drive.cogwheel.motor.rpm": "hidden",
    "cog.cogwheel.teeth": "locked",
    "cog2.cogwheel.teeth": "editable",
    "scene.gravity": "editable",
  })) {
    assert.equal(book.access(name), access, name);
  }
});

test("freeing one value leaves the others under a wider rule as they were", () => {
  const known = ["a", "a.weight.mass", "a.weight.size", "b", "b.weight.mass"];
  const book = bookOf({ hidden: ["*.weight.mass"], locked: ["a.weight"] });
  const after = (access) => {
    const changed = new Rulebook(book.withAccess("a.weight.mass", access, known));
    return known.map((name) => changed.access(name)).join();
  };
  assert.equal(after("editable"), "editable,editable,locked,editable,hidden");
  assert.equal(after("locked"), "editable,locked,locked,editable,hidden");
  assert.equal(after("hidden"), "editable,hidden,locked,editable,hidden");
});

test("a plan comes through the editor's draft, and the tab's storage, unchanged", () => {
  const weight = { id: "w", kind: { case: "weight", value: { mass: 1 / 3 } } };
  const plan = create(PlanSchema, {
    ...{ version: 1, title: "T", topic: "P", summary: "S", sheet: "A\n\nB", selfPaced: true },
    steps: [
      {
        title: "1",
        task: "t",
        notes: "n",
        setting: 2,
        play: true,
        scene: { gravity: 0, equipment: [weight] },
      },
      { columns: [{ label: "d", unit: "kg", source: "=B-A" }], question: { text: "?", choices: ["a", "b"] } },
      { question: { text: "?", choices: ["a", "b"], solution: { choice: 1, explanation: "e" } } },
      { question: { text: "?", unit: "N", solution: { number: -6.67e-11, tolerance: 1e-13 } } },
      { question: { text: "?", unit: "N" } },
    ],
  });
  assert.ok(equals(PlanSchema, planOf(JSON.parse(JSON.stringify(planDraft(plan)))), plan));
});

test("a running plan keeps its ids through the editor, and a copied step takes none of them", () => {
  const steps = [
    { id: 1, columns: [{ id: 2, label: "m" }], question: { id: 3, text: "?" } },
    { id: 4, question: { id: 5, text: "?", choices: ["a", "b"] } },
    { id: 6, question: { id: 7, text: "?", solution: { number: 1 } } },
  ];
  const draft = planDraft(create(PlanSchema, { steps }));
  const sent = planOf({ ...draft, steps: [copyOf(draft.steps[0]), ...draft.steps] }).steps;
  assert.deepEqual(
    sent.map(({ id, columns, question }) => [id, ...columns.map((column) => column.id), question.id]),
    [
      [0, 0, 0],
      [1, 2, 3],
      [4, 5],
      [6, 7],
    ],
  );
});

test("a solution is typed as people type numbers, and a blank one is no zero", () => {
  const solution = (number, tolerance, unit = "kg") => {
    const found = questionOf({ ...questionDraft(), kind: "number", marked: true, number, tolerance, unit });
    return [found.solution.number, found.solution.tolerance];
  };
  assert.deepEqual(solution("0,25", "10 g"), [0.25, 0.01]);
  assert.deepEqual(solution("−50", "2 %"), [-50, 1]);
  assert.deepEqual(solution("50", "2 %", "%"), [50, 2]);
  assert.throws(() => solution("", ""), /the right answer: Type a number/);
});

test("a formula that has lost its column stops the plan from being saved", () => {
  const columns = [{ label: "Load" }, { label: "Weight", source: "=9.8*[Mass]" }];
  const draft = planDraft(create(PlanSchema, { steps: [{}, { columns }] }));
  assert.throws(() => planOf(draft), /step 2: the formula of “Weight” uses \[Mass\]/);
  assert.throws(() => planOf(draft), { step: 2 });
});

test("the step of a refusal comes from its phrase, and never from its sentence", () => {
  const refused = (refusal, phrase) => () => accepted(fromJson(AnswerSchema, { refusal, phrase }));
  const cause = { name: "cause", phrase: { code: "step_setting_unknown" } };
  const about = (code, number) => ({ code, values: [cause, { name: "step", number }] });
  const around = (phrase) => ({
    code: "outer",
    values: [
      { name: "count", number: 9 },
      { name: "cause", phrase },
    ],
  });
  assert.throws(refused("Schritt 3", about("in_step", 3)), { message: "Schritt 3", step: 3 });
  assert.throws(refused("step 7: no", around(about("in_scene_of_step", 1))), { step: 1 });
  assert.throws(refused("step 7: no", around(cause.phrase)), { step: undefined });
  assert.throws(refused("step 7: no", null), { step: undefined });
  assert.equal(accepted(create(AnswerSchema, { planName: "mine" })).planName, "mine");
});
