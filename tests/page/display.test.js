import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fromJson, toJson } from "@bufbuild/protobuf";
import { AGAINST } from "../../client/web/measure/display";
import { TOOLS } from "../../client/web/measure/graph/graph";
import { newSwitches } from "../../client/web/measure/overlays/switches";
import { FIT_NAMES, fitSwitch } from "../../client/web/measure/table/plot_fits";
import { planDraft, planOf } from "../../client/web/plans/plan_draft";
import { PlanSchema } from "../../client/web/proto/plan_pb";

test("the server takes just the switches that the page has", () => {
  const [, list] = /show_switches = ([^;]*);/.exec(readFileSync("shared/scene/plan_display.cpp", "utf8"));
  const instruments = ["stopwatch", "ruler", "protractor"];
  assert.deepEqual(
    new Set(list.match(/"\w+"/g).map((name) => JSON.parse(name))),
    new Set([...Object.keys(newSwitches()), ...instruments, AGAINST, ...TOOLS, ...FIT_NAMES.map(fitSwitch)]),
  );
});

const display = {
  graph: ["cart.x"],
  stacked: true,
  match: [{ y: 0.5 }, { x: 2, y: -1e-7 }],
  show: ["strobe"],
  follow: "cart",
  readings: ["cart.vx"],
  suggest: { to: 2 },
  vary: [
    {
      label: "Load",
      unit: "g",
      most: 50,
      step: 5,
      sets: [{ value: "a.at.y" }, { value: "b.at.y", times: -2, plus: 1 }],
    },
  ],
};
const file = { version: 1, steps: [{ display }, { display: {} }, {}] };

test("the editor keeps a display whole, and an empty one apart from none", () => {
  const kept = JSON.parse(JSON.stringify(planDraft(fromJson(PlanSchema, file))));
  assert.deepEqual(toJson(PlanSchema, planOf(kept)), file);
});

test("a line to match is typed as corners, and a slip in it names the step", () => {
  const draft = planDraft(fromJson(PlanSchema, file));
  const [step] = draft.steps;
  const typed = (match) => planOf({ ...draft, steps: [{ ...step, display: { ...step.display, match } }] });
  assert.deepEqual(toJson(PlanSchema, typed(" 0, 1;1,5  −2; ")).steps[0].display.match, [
    { y: 1 },
    { x: 1.5, y: -2 },
  ]);
  for (const slip of ["0 1; 2", "0 1 2", "0 up"])
    assert.throws(() => typed(slip), { step: 1, message: /a time and a value/ });
});
