// The interval that the page suggests gives the closed form, on runs that have impacts and rests in them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { fromJson } from "@bufbuild/protobuf";
import {
  bump,
  curved,
  firstCycles,
  lastCycles,
  steady,
  straight,
} from "../../client/web/measure/numbers/intervals";
import { Stretch } from "../../client/web/measure/numbers/stretch";
import { positionOf } from "../../client/web/measure/table/slider_sources";
import { SliderSchema } from "../../client/web/proto/plan_pb";
import { SceneSchema } from "../../client/web/proto/scene_pb";

function sampled(seconds, valueAt, perSecond = 30) {
  const times = Array.from({ length: Math.round(seconds * perSecond) + 1 }, (_, index) => index / perSecond);
  return { times, values: times.map(valueAt) };
}

const taken = (finder, series) => new Stretch(series, finder(series));
const near = (actual, expected, share) =>
  assert.ok(Math.abs(actual / expected - 1) <= share, `${actual} is not ${expected}`);

test("a ramp ends before the level line that follows it, however long that is", () => {
  for (const lands of [0.3, 0.51, 1.2, 2.7]) {
    const series = sampled(20, (time) => 0.98 * Math.min(time, lands));
    const [from, to] = straight(series);
    assert.ok(to <= lands && to - from > 0.6 * lands, `${from} to ${to}`);
    near(taken(straight, series).summary.value.line.slope, 0.98, 1e-9);
  }
});

test("a gentle ramp is found through the rounding of a frame", () => {
  for (const [source, step, slope] of [
    ["wheel.omega", 5e-3, 1.5935],
    ["wheel.omega", 5e-3, 0.37],
    ["cart.vx", 5e-4, 0.037],
  ]) {
    const rounded = (time) => step * Math.round((slope * Math.min(time, 2.5)) / step);
    const series = { ...sampled(4, rounded), of: { source } };
    const [from, to] = straight(series);
    assert.ok(from < 0.1 && to > 2 && to <= 2.5, `${source}: ${from} to ${to}`);
    near(taken(straight, series).summary.value.line.slope, slope, 0.002);
  }
});

test("a wait and a launch come before the motion, and are left out", () => {
  const skid = sampled(5, (time) => (time < 1 ? 0 : Math.max(3 - 2 * (time - 1), 0)));
  near(taken(straight, skid).summary.value.line.slope, -2, 1e-9);
});

test("a mean is of the first steady value, and a run that has hardly begun offers nothing", () => {
  near(
    taken(
      steady,
      sampled(3, (time) => (time > 0 && time < 1 ? 2.45 : 0)),
    ).summary.value.mean,
    2.45,
    1e-9,
  );
  assert.equal(straight(sampled(0.3, (time) => time)), undefined);
});

test("a parabola stops at the first bounce", () => {
  const lands = Math.sqrt(4 / 9.8);
  const height = (time) =>
    time < lands ? 2 - 4.9 * time ** 2 : Math.max(4 * (time - lands) - 4.9 * (time - lands) ** 2, 0);
  near(2 * taken(curved, sampled(4, height)).parabola.value.a, -9.8, 1e-6);
});

test("a bump is offered whole, once it is over, and without the next one", () => {
  const pulse = (time) => (time > 0 && time < 0.1 ? -20 * Math.sin((Math.PI * time) / 0.1) : 0);
  const force = (time) => pulse(time - 0.5) - pulse(time - 2);
  assert.equal(bump(sampled(0.57, force, 240)), undefined);
  near(taken(bump, sampled(3, force, 240)).summary.value.area, (-2 * 20 * 0.1) / Math.PI, 0.003);
});

test("a period is of whole cycles, and an amplitude of the last ones", () => {
  const swing = (time) => 0.1 * Math.cos((2 * Math.PI * time) / 1.46);
  assert.equal(firstCycles(sampled(2.5, swing)), undefined);
  for (const seconds of [3.7, 6, 60]) {
    const series = sampled(seconds, swing);
    const [from, to] = firstCycles(series);
    near((to - from) / 1.46, Math.round((to - from) / 1.46), 0.005);
    near(taken(firstCycles, series).cycles.value.period, 1.46, 1e-3);
  }
  const driven = sampled(15, (time) => (1 - Math.exp(-time)) * swing(time));
  near(taken(lastCycles, driven).sine.value.amplitude, 0.1, 1e-3);
});

test("a slider stands where the scene puts its first target", () => {
  const scene = fromJson(SceneSchema, {
    equipment: [
      { id: "load", at: { y: 1.5 }, angle_deg: 20, weight: { mass: 0.6 } },
      { id: "string", rope: {} },
      { id: "beam", rod: { length: 1 }, points: [{ name: "hook", at: { x: 0.3 } }] },
    ],
    surfaces: [{ a: "load", b: "floor", kinetic_friction: 0.25 }],
  });
  const at = (target) =>
    positionOf(
      fromJson(SliderSchema, { sets: [target] }),
      scene,
      (name) => ({ "string.length": 0.79999 })[name],
    );
  assert.equal(at({ value: "load.weight.mass", times: 0.5, plus: 0.5 }), 0.2);
  const names = [
    "load.at.y",
    "load.angle_deg",
    "load.velocity.x",
    "string.rope.length",
    "scene.surfaces.floor.load.kinetic_friction",
    "beam.points.hook.at.x",
    "gone.at.x",
  ];
  assert.deepEqual(
    names.map((value) => at({ value })),
    [1.5, 20, 0, 0.8, 0.25, 0.3, NaN],
  );
});
