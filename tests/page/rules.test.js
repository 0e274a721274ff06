import assert from "node:assert/strict";
import { test } from "node:test";
import { create } from "@bufbuild/protobuf";
import { allNames, inWords } from "../../client/web/equipment/rule_names";
import { Rulebook } from "../../client/web/model/rules";
import { RulesSchema, SceneSchema } from "../../client/web/proto/scene_pb";

const bookOf = (rules) => new Rulebook(create(RulesSchema, rules));

test("a rule holds, and can be lifted, in any letter case", () => {
  const book = bookOf({ hidden: ["Load.Weight.Mass"] });
  assert.equal(book.access("load.weight.mass"), "hidden");
  assert.deepEqual(book.withAccess("load.weight.mass", "editable", []).hidden, []);
  assert.equal(inWords("Load.Weight.Mass"), "mass of Load");
});

test("a rule in words has the part's name and the value's noun", () => {
  const scene = { equipment: [{ id: "l_1", name: "the cannon" }] };
  assert.deepEqual(
    ["l_1.launcher.aim_deg", "l_1.drag", "*.drag.linear"].map((rule) => inWords(rule, scene)),
    ["launch angle of the cannon", "air drag of the cannon", "drag per speed of every part"],
  );
});

test("a slip stands for all that it could have meant, in its own list", () => {
  const slip = { rule: "laod.weight.mass", hides: true, meant: ["load.weight.mass", "other.weight.mass"] };
  const book = bookOf({ hidden: [slip.rule, "load.weight.mass"], locked: [slip.rule] });
  assert.ok(book.spellingOut([slip]).hides("other.weight.mass"));
  const { hidden, locked } = book.withSlipAs(slip, ["load.weight.mass"]);
  assert.deepEqual([hidden, locked], [["load.weight.mass"], [slip.rule]]);
});

test("revealing one piece's reading makes no slips of the rest", () => {
  const scene = create(SceneSchema, {
    equipment: ["weight", "anchor", "spring"].map((kind) => ({ id: kind, kind: { case: kind, value: {} } })),
  });
  const { hidden } = bookOf({ hidden: ["*.force"] }).withAccess("spring.force", "editable", allNames(scene));
  assert.deepEqual(hidden, ["anchor.force"]);
});

test("what hands read goes with any secret that they would feel or work against", () => {
  const hiddenOfHands = (rule) =>
    ["force", "work"].filter((of) => bookOf({ hidden: [rule] }).hidesOfHands(of));
  for (const rule of ["*.Weight.Mass", "a.cart.wheel_mass", "a.tension", "a.puller.force", "scene.gravity"])
    assert.deepEqual(hiddenOfHands(rule), ["force", "work"], rule);
  for (const rule of ["a.work", "a.cogwheel.motor", "a.cogwheel.motor.max_torque"])
    assert.deepEqual(hiddenOfHands(rule), ["work"], rule);
  for (const rule of ["a.motion", "a.cogwheel.motor.rpm", "scene.energy"])
    assert.deepEqual(hiddenOfHands(rule), [], rule);
});
