import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { create } from "@bufbuild/protobuf";
import { signal } from "@preact/signals";
import { solutionText, tallyOwn } from "../../client/web/classroom/tally";
import { aspectsOf, valueOfAspect } from "../../client/web/measure/graph/aspects";
import { formatMean } from "../../client/web/measure/numbers/format";
import { repeatsIn } from "../../client/web/measure/numbers/repeats";
import { Stretch } from "../../client/web/measure/numbers/stretch";
import { seriesOf } from "../../client/web/measure/readings/history";
import { Recorder } from "../../client/web/measure/readings/recorder";
import { dialOf, readOff, toResolution } from "../../client/web/model/accuracy";
import { Rulebook } from "../../client/web/model/rules";
import { ReadingsSchema } from "../../client/web/proto/readings_pb";
import { SceneSchema } from "../../client/web/proto/scene_pb";
import { SnapshotSchema } from "../../client/web/proto/snapshot_pb";
import { movingFrame } from "./moving_frame.js";

const sceneWith = (...accuracies) =>
  create(SceneSchema, {
    accuracies,
    equipment: [
      { id: "cog", kind: { case: "cogwheel", value: { teeth: 12 } } },
      { id: "gate", kind: { case: "photogate", value: {} } },
    ],
  });
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const deviation = (values) => Math.sqrt(mean(values.map((value) => value ** 2)) - mean(values) ** 2);

/** Within four of its standard errors, which chance exceeds once in 16,000 times. */
const assertWithin = (actual, expected, error, what) =>
  assert.ok(Math.abs(actual - expected) < 4 * error, `${what} is ${actual}, not ${expected} ± ${error}`);

const COUNT = 10_000;
const ROOT = Math.sqrt(COUNT);
const unitScatter = sceneWith({ source: "*.vx", scatter: 1 });
const errorAt = ({ bench = 1, run = 1, source = "a.vx", draw = 0 }) =>
  dialOf({ scene: unitScatter, bench, run }, source)(0, draw);

test("errors are normal and independent along instants, runs, benches and sources", () => {
  const ways = {
    instants: (index) => ({ draw: 8 * index }),
    runs: (index) => ({ run: index }),
    benches: (index) => ({ bench: index }),
    sources: (index) => ({ source: `p${index}.vx` }),
  };
  for (const [name, at] of Object.entries(ways)) {
    const errors = times(COUNT, (index) => errorAt(at(index)));
    assertWithin(mean(errors), 0, 1 / ROOT, `the mean over ${name}`);
    assertWithin(deviation(errors), 1, Math.SQRT1_2 / ROOT, `the deviation over ${name}`);
    for (const [bound, share] of [
      [1, 0.6827],
      [2, 0.9545],
      [3, 0.9973],
    ]) {
      const within = mean(errors.map((error) => Number(Math.abs(error) < bound)));
      assertWithin(
        within,
        share,
        Math.sqrt(share * (1 - share)) / ROOT,
        `the share within ${bound} over ${name}`,
      );
    }
    for (const lag of [1, 2, 7]) {
      const products = errors.slice(lag).map((error, index) => error * errors[index]);
      assertWithin(mean(products), 0, 1 / ROOT, `the correlation at ${lag} over ${name}`);
    }
  }
  for (const other of [{ bench: 2 }, { run: 2 }, { source: "b.vx" }]) {
    const products = times(COUNT, (draw) => errorAt({ draw }) * errorAt({ ...other, draw }));
    assertWithin(mean(products), 0, 1 / ROOT, `the correlation with ${JSON.stringify(other)}`);
  }
});

test("a resolution gives multiples of itself, no bias, and Sheppard's extra spread", () => {
  const dial = dialOf({ scene: sceneWith({ source: ".ruler", resolution: 0.05, scatter: 0.05 }) }, ".ruler");
  const read = times(COUNT, (draw) => dial(1.234, draw));
  assert.ok(read.every((value) => Math.abs(value / 0.05 - Math.round(value / 0.05)) < 1e-9));
  const spread = 0.05 * Math.sqrt(1 + 1 / 12);
  assertWithin(mean(read), 1.234, spread / ROOT, "the mean");
  assertWithin(deviation(read), spread, (Math.SQRT1_2 * spread) / ROOT, "the deviation");
  assert.deepEqual(
    [
      [1.25, 0.05],
      [3, 0.1],
      [120, 10],
      [-0.5, 0.25],
      [-0, 0.1],
      [0.3, 0.001 * 100],
    ].map((pair) => toResolution(...pair)),
    ["1.25", "3.0", "120", "−0.50", "0.0", "0.3"],
  );
});

/** A recorder that has seen a cogwheel gain 3 rad/s each second, and something pass a gate each 10 frames. */
function watched(scene, where, frames = times(31, (index) => index)) {
  const frame = signal();
  let take;
  const feed = { frame, calmFrame: frame, rules: signal(new Rulebook()), onBreak() {} };
  const recorder = new Recorder({ ...feed, onFrame: (listener) => (take = listener) });
  for (const index of frames) {
    const timing = { count: Math.floor(index / 10), speed: 2 };
    const pieces = [
      { id: "cog", bodies: [{ omega: 1 + index / 10 }] },
      { id: "gate", bodies: [{}], timing },
    ];
    const seen = { snapshot: create(SnapshotSchema, { pieces }), readings: create(ReadingsSchema) };
    take((frame.value = movingFrame({ time: index / 30, scene, ...seen, ...where })));
  }
  return { recorder, last: frame.value, series: (source) => seriesOf(recorder.history.shown, source) };
}

test("the graph, the reading and the bench's tag agree, whichever frames a page has seen", () => {
  const scene = sceneWith(
    { source: "cog.omega", resolution: 0.01, scatter: 0.2 },
    { source: "gate.gate_speed", scatter: 0.2 },
  );
  const { recorder, last, series } = watched(scene, { bench: 2, run: 5 });
  const late = watched(scene, { bench: 2, run: 5 }, [30, 30, 30]).recorder;
  for (const [source, exact, unit] of [
    ["cog.omega", 4, "rad/s"],
    ["gate.gate_speed", 2, "m/s"],
  ]) {
    const now = recorder.now(source);
    assert.notEqual(now, exact);
    assert.deepEqual([series(source).values.at(-1), late.now(source)], [now, now]);
    assert.equal(readOff(last, source, exact, unit), recorder.format(source, now, unit));
  }
  assert.equal(new Set(series("gate.gate_speed").values).size, 4);
  assert.equal(recorder.now("cog.rpm"), watched(sceneWith(), {}).recorder.now("cog.rpm"));
});

test("repeats of a slope scatter as asked, and their error bar covers the truth two times in three", () => {
  const scene = sceneWith({ source: "cog.omega.slope", scatter: 0.1 });
  const slopeOf = (run) =>
    valueOfAspect(new Stretch(watched(scene, { run }, [0, 1, 2]).series("cog.omega"), [0, 1]), "slope");
  const slopes = times(2000, slopeOf);
  assertWithin(mean(slopes), 3, 0.1 / Math.sqrt(2000), "the mean");
  assertWithin(deviation(slopes), 0.1, 0.1 / Math.sqrt(4000), "the deviation");
  const repeats = repeatsIn(
    times(2000, (index) => Math.floor(index / 5)),
    slopes,
  );
  const covered = mean(repeats.map((each) => Number(Math.abs(each.mean - 3) < each.error)));
  // Student's t with four degrees of freedom.
  assertWithin(covered, 0.626, Math.sqrt((0.626 * 0.374) / 400), "the share covered");
});

test("a mean has the digits that its error allows", () => {
  const [first, second, ...rest] = repeatsIn([0.3, 0.1 + 0.2, 0.3, 1, 2, 2], [1, 2, 6, 9, 0.1, 0.1]);
  assert.deepEqual([first.x, first.count, first.mean, second.error, rest], [0.3, 3, 3, 0, []]);
  assert.ok(Math.abs(first.error - Math.sqrt(7 / 3)) < 1e-12);
  assert.deepEqual(
    [
      [9.8123, 0.043],
      [9.8123, 0.0143],
      [-1234.5, 56],
      [2.5, 0.097],
      [0.1, 0],
    ].map((pair) => formatMean(...pair)),
    ["9.81 ± 0.04", "9.812 ± 0.014", "−1230 ± 60", "2.5 ± 0.1", "0.1000"],
  );
});

test("answers with their own right numbers are counted by how far out they are", () => {
  const question = { choices: [], unit: "N" };
  const solution = { number: 1, tolerance: 0.1, unknown: "load.weight.mass" };
  const bars = tallyOwn(question, solution, [1, 8.9, 10.9, 22, 23, 30], [10, 10, 10, 20, 20, 20]);
  assert.deepEqual(
    bars.map(({ count }) => count),
    [1, 1, 2, 1, 1],
  );
  assert.equal(solutionText(question, { ...solution, number: Math.SQRT2 }), "1.41 N");
  assert.equal(solutionText(question, { ...solution, number: Math.SQRT2, tolerance: 0.002 }), "1.414 N");
});

test("the server takes just the results of an interval that the page has", () => {
  const [, list] = /interval_aspects = ([^;]*);/.exec(readFileSync("shared/scene/accuracies.cpp", "utf8"));
  assert.deepEqual(
    list.match(/"\w+"/g).map((name) => `a.x.${JSON.parse(name)}`),
    aspectsOf({ source: "a.x", name: "", unit: "" }).map(({ source }) => source),
  );
});

test("a straight line with much scatter is not said to bend", () => {
  const { series } = watched(sceneWith({ source: "cog.omega", scatter: 0.5 }), {});
  const { line, bent } = new Stretch(series("cog.omega"), [0, 1]).summary.value;
  assert.ok(line.rSquared < 0.9 && !bent);
  assertWithin(line.slope, 3, line.slopeError, "the slope");
});
