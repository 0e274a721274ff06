import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { fromJson, fromJsonString } from "@bufbuild/protobuf";
import { planDraft, planOf } from "../../client/web/plans/plan_draft";
import { PlanSchema } from "../../client/web/proto/plan_pb";
import { SceneSchema } from "../../client/web/proto/scene_pb";

const sceneOf = (id) => ({ equipment: [{ id, weight: { mass: 1 } }] });
const saved = (steps, bench) => planOf(planDraft(fromJson(PlanSchema, { steps })), bench);
const filled = (source, unit = "") => [{ label: "Value", source, unit }];

test("a column's source must be in its step's scene, in a unit that fits", () => {
  const save = (source, unit) => saved([{}, { scene: sceneOf("load"), columns: filled(source, unit) }]);
  for (const [source, unit] of [
    ["load.set.mass", "g"],
    ["load.vy.slope", "cm/s²"],
    [".ruler", "cm"],
    ["", "tries"],
  ])
    assert.equal(save(source, unit).steps[1].columns[0].source, source);
  assert.throws(() => save("laod.y", "m"), /step 2: the column “Value” will not fill: .* has no “laod.y”/);
  assert.throws(() => save("laod.y", "m"), { step: 2 });
  assert.throws(() => save("load.set.mass", "cm"), /“load: mass” is in kg, and cannot be given in cm/);
});

test("a step without a scene fills its columns from the one that it goes on from", () => {
  const before = [{ setting: "GROUPS", scene: sceneOf("theirs") }, { scene: sceneOf("shown") }];
  const save = (setting, source, steps = before) => saved([...steps, { setting, columns: filled(source) }]);
  assert.ok(save("GROUPS", "theirs.y"));
  assert.ok(save("TOGETHER", "shown.y"));
  assert.ok(save("GROUPS", "shown.y", before.slice(1)));
  assert.throws(() => save("GROUPS", "shown.y"), /has no “shown.y”/);
  assert.throws(() => save("GROUPS", "live.y", []), /has no “live.y”/);
  assert.ok(saved([{ columns: filled("live.y") }], fromJson(SceneSchema, sceneOf("live"))));
});

test("every lesson of the library can be saved as it is", () => {
  const folder = "shared/lessons/plans";
  const files = readdirSync(folder);
  assert.ok(files.length >= 10);
  for (const file of files) {
    const plan = fromJsonString(PlanSchema, readFileSync(`${folder}/${file}`, "utf8"));
    assert.doesNotThrow(() => planOf(planDraft(plan)), file);
  }
});
