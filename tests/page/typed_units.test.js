import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { create } from "@bufbuild/protobuf";
import { worthIn } from "../../client/web/base/unit_algebra";
import { parseQuantity, withUnit } from "../../client/web/base/units";
import { CATALOGUE } from "../../client/web/equipment/catalogue";
import { unitPer } from "../../client/web/measure/numbers/format";
import { parseFormula, parseStored } from "../../client/web/measure/numbers/formula";
import { POWERS } from "../../client/web/measure/table/plot_axes";
import { aspectsOf } from "../../client/web/measure/graph/aspects";
import { findSource, sourcesOf, unitFits } from "../../client/web/measure/table/scene_sources";
import { SceneSchema } from "../../client/web/proto/scene_pb";

const PLANS = "shared/lessons/plans";
const everything = create(SceneSchema, {
  equipment: Object.values(CATALOGUE)
    .flatMap(({ samples }) => samples)
    .map(({ piece }, index) => ({ ...piece, id: `piece${index}` })),
});

test("a comma that can be read two ways gets a message with both", () => {
  assert.match(parseQuantity("1,000", "kg").problem, /1000 or 1\./);
  assert.match(parseQuantity("1,500 g", "kg").problem, /1500 g or 1\.5 g/);
  assert.match(parseQuantity("-12,345", "").problem, /-12345 or -12\.345/);
  assert.match(parseFormula("=A*1,500").problem, /1500 or 1\.5/);
  assert.equal(parseStored("=1,500").evaluate(), 1.5);
  const clear = { "0,250": 0.25, "1,50": 1.5, "1,5000": 1.5, "1234,567": 1234.567, "1.500": 1.5 };
  for (const [text, value] of Object.entries(clear))
    assert.deepEqual(parseQuantity(text, "kg"), { value }, text);
});

test("prefixes keep their case", () => {
  const cases = [
    ["2 MJ", "J", 2e6],
    ["2 mJ", "J", 0.002],
    ["2 MN", "N", 2e6],
    ["2 Mg", "kg", 2000],
    ["2 KJ", "J", 2000],
    ["2 CM", "m", 0.02],
    ["2 ms^-1", "m/s", 2],
    ["2 m s⁻²", "m/s²", 2],
    ["2 kgm/s", "N·s", 2],
    ["2 (m/s²)/g", "m/s² per kg", 2000],
    ["1 turn", "°", 360],
    ["4 1/g", "1/kg", 4000],
    ["3 apples/min", "apples/s", 0.05],
  ];
  for (const [text, unit, value] of cases) assert.deepEqual(parseQuantity(text, unit), { value }, text);
  assert.match(parseQuantity("2 MM", "m").problem, /2000000 m or 0\.002 m/);
  for (const [text, unit] of [
    ["2 mN", "N·m"],
    ["2 Nm", "m"],
    ["1/2", "kg"],
    ["2 (m", "m"],
    ["2 m^", "m"],
  ])
    assert.ok(parseQuantity(text, unit).problem, text);
});

test("every unit that the page or the library prints can be typed, and is worth what it should be", () => {
  const inPlans = readdirSync(PLANS).flatMap((name) =>
    Array.from(readFileSync(`${PLANS}/${name}`, "utf8").matchAll(/"unit": "([^"]+)"/g), ([, unit]) => unit),
  );
  const units = new Set(
    [
      ...inPlans,
      ...sourcesOf(everything)
        .flatMap((each) => [each, ...aspectsOf(each)])
        .map(({ unit }) => unit),
      "cm",
    ].filter(Boolean),
  );
  assert.ok(units.size > 25);
  const axes = [...units].flatMap((unit) =>
    Object.entries(POWERS).map(([power, raised]) => [raised.unit(unit), `(${unit})^${power}`]),
  );
  for (const [up, upSpelled] of axes) {
    assert.equal(worthIn(up, upSpelled), 1, up);
    for (const [across, acrossSpelled] of axes) {
      const slope = unitPer(up, across);
      const { value } = parseQuantity(withUnit("2.5", slope), `${upSpelled}/${acrossSpelled}`);
      assert.equal(value, 2.5, `${slope} for ${up} against ${across}`);
    }
  }
});

test("a scene tells its sources, and which units fit them", () => {
  const scene = create(SceneSchema, {
    equipment: [
      { id: "load", kind: { case: "weight", value: { mass: 1 } } },
      { id: "cord", kind: { case: "rope", value: { around: [{ wheel: "a" }, { wheel: "b" }] } } },
    ],
  });
  const plain = new Map(sourcesOf(scene).map((each) => [each.source, each]));
  const sources = [
    "load.set.mass",
    "load.vy.slope",
    "cord.strand1",
    "cord.tension_a.area",
    ".ruler",
    "load.force",
  ];
  assert.deepEqual(
    sources.map((source) => findSource(source, (each) => plain.get(each))?.unit),
    ["kg", "m/s²", "N", "N·s", "m", undefined],
  );
  assert.deepEqual(
    ["g", "kg", "", "cm", "N"].map((unit) => unitFits(unit, { unit: "kg" })),
    [true, true, true, false, false],
  );
});
