import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { create, fromBinary } from "@bufbuild/protobuf";
import { signal } from "@preact/signals";
import { drawn, summarise, usualExtent } from "../../client/web/measure/numbers/series";
import { seriesOf } from "../../client/web/measure/readings/history";
import { Recorder } from "../../client/web/measure/readings/recorder";
import { Rulebook } from "../../client/web/model/rules";
import { FrameDecoder } from "../../client/web/net/frame_decoder";
import { ChunkSchema, InstantSchema } from "../../client/web/proto/messages_pb";
import { Force_Kind, ReadingsSchema } from "../../client/web/proto/readings_pb";
import { SceneSchema } from "../../client/web/proto/scene_pb";
import { SnapshotSchema } from "../../client/web/proto/snapshot_pb";
import { movingFrame } from "./moving_frame.js";

const IMPULSE = -0.6;
const scene = create(SceneSchema, {
  equipment: [{ id: "cart", kind: { case: "cart", value: { mass: 2 } } }],
});

const near = (actual, expected) =>
  assert.ok(Math.abs(actual - expected) < 1e-5, `${actual} is not ${expected}`);

/** Records a cart at those steps. The first frame at `struck` holds an impact, as the server spreads it. */
function record(steps, struck, { vx = 1 } = {}) {
  const frames = steps.map((step, index) => {
    const x = index === steps.indexOf(struck) ? (IMPULSE * 240) / (step - steps[index - 1]) : 0;
    const forces = [{ kind: Force_Kind.NORMAL, force: { x, y: 0 } }];
    const snapshot = create(SnapshotSchema, { pieces: [{ id: "cart", bodies: [{ vx }] }] });
    const readings = create(ReadingsSchema, { pieces: [{ id: "cart", forces }] });
    return movingFrame({ time: step / 240, scene, snapshot, readings });
  });
  return recorded(frames);
}

function recorded(frames) {
  const { history } = new Recorder({
    frame: signal(),
    rules: signal(new Rulebook()),
    onFrame: (take) => frames.forEach(take),
    onBreak: () => {},
  });
  return { history, series: (key = "net_fx") => seriesOf(history.shown, `cart.${key}`) };
}

test("the area under a cart's force is the impulse, with its sign, however the frames are spaced", () => {
  for (const steps of [
    [0, 8, 16, 24, 32],
    [0, 8, 16, 20, 24],
    [0, 8, 15, 16, 24],
    [0, 16, 24, 32],
    [0, 8, 16, 40, 48],
  ]) {
    const { series } = record(steps, 16);
    near(summarise(series(), [0, 1]).area, IMPULSE);
    near(summarise(series("ax"), [0, 1]).area, IMPULSE / 2);
  }
});

test("evenly spaced samples are drawn as they are, and so are those that take no impacts", () => {
  const even = record([0, 8, 16, 24], 16).series();
  assert.deepEqual(drawn(even).times, even.times);
  const velocity = record([0, 1, 16, 24], 16).series("vx");
  assert.deepEqual(drawn(velocity).times, velocity.times);
});

test("a pause or an edit just after an impact does not wipe it out", () => {
  near(summarise(record([0, 8, 16, 16, 16, 24], 16).series(), [0, 1]).area, IMPULSE);
});

test("nor does a seek to that pause", () => {
  const { history, series } = record([16, 24, 32]);
  history.prepend(record([0, 8, 16, 16], 16).history.shown.samples);
  near(summarise(series(), [0, 1]).area, IMPULSE);
  assert.equal(series().times.length, 5);
});

test("a force that ends a short rest is not drawn back over the rest", () => {
  assert.deepEqual(record([0, 8, 200], 200, { vx: 0 }).series().times, [
    0,
    8 / 240,
    200 / 240 - 1 / 30,
    200 / 240,
  ]);
});

/** A cart of 2 kg under a force that rises by 1 N in each step, and is 50 N more in steps 21 to 23. */
function bumped() {
  const forceAt = (step) => step + (step >= 21 && step <= 23 ? 50 : 0);
  const stateAt = (step) => ({ id: "cart", bodies: [{ vx: step }] });
  const read = (x) => ({ pieces: [{ id: "cart", forces: [{ kind: Force_Kind.SPRING, force: { x } }] }] });
  const instant = (step) =>
    create(InstantSchema, {
      step: BigInt(step),
      states: [stateAt(step)],
      readings: step === 20 ? {} : read(forceAt(step)),
    });
  const instants = { 24: [20, 21, 22, 23, 24].map(instant), 32: [25, 26, 32].map(instant) };
  return [0, 8, 16, 24, 32, 40, 48].map((step) =>
    movingFrame({
      time: step / 240,
      scene,
      snapshot: create(SnapshotSchema, { pieces: [stateAt(step)] }),
      readings: create(ReadingsSchema, read(step + (step === 24 ? 150 / 8 : 0))),
      instants: instants[step],
    }),
  );
}

test("a quick event is graphed at each step, and counts once", () => {
  const { series } = recorded(bumped());
  const steps = [0, 8, 16, 20, 21, 22, 23, 24, 25, 26, 32, 40, 48];
  assert.deepEqual(
    series().times,
    steps.map((step) => step / 240),
  );
  assert.deepEqual(series("vx").values, steps);
  assert.deepEqual(
    series("px").values,
    steps.map((step) => 2 * step),
  );
  assert.deepEqual(series().values, [0, 8, 16, 20, 71, 72, 73, 24, 25, 26, 32, 40, 48]);
  assert.deepEqual(drawn(series()).times, series().times);
  near(summarise(series(), [0, 1]).area, (48 ** 2 / 2 + 150) / 240);
});

test("it is the same after a seek into it, or a step back", () => {
  const [frames, whole] = [bumped(), recorded(bumped()).series()];
  const { history, series } = recorded(frames.slice(3));
  history.prepend(recorded(frames.slice(0, 4)).history.shown.samples);
  assert.deepEqual(series(), whole);
  assert.deepEqual(recorded([...frames.slice(0, 5), ...frames.slice(3)]).series(), whole);
});

test("an axis shows an impact that has only rounding round it", () => {
  assert.deepEqual(usualExtent({ times: [0, 1, 2, 3, 4], values: [1e-4, 0, -9, 0, 1e-4] }), [-9, 1e-4]);
});

test("the line breaks where a slow connection was sent no frames", () => {
  const [whole, , delta] = fromBinary(ChunkSchema, readFileSync("tests/sync/delta_format_2.bin")).frames;
  const breaks = (step) => {
    const decoder = new FrameDecoder();
    return [whole, delta, { ...whole, step }].map((frame) => decoder.decode(frame).afterGap);
  };
  assert.deepEqual(breaks(16n), [false, false, false]);
  assert.deepEqual(breaks(80n), [false, false, true]);
});
