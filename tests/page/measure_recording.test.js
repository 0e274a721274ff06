import assert from "node:assert/strict";
import { test } from "node:test";
import { create } from "@bufbuild/protobuf";
import { signal } from "@preact/signals";
import { Peak } from "../../client/web/measure/overlays/peak";
import { directionInWords, freeBody } from "../../client/web/measure/readings/forces";
import { History, seriesOf } from "../../client/web/measure/readings/history";
import { Recorder } from "../../client/web/measure/readings/recorder";
import { Rulebook } from "../../client/web/model/rules";
import { Force_Kind, ReadingsSchema } from "../../client/web/proto/readings_pb";
import { SceneSchema } from "../../client/web/proto/scene_pb";
import { SnapshotSchema } from "../../client/web/proto/snapshot_pb";
import { movingFrame } from "./moving_frame.js";

const scene = create(SceneSchema, {
  equipment: [{ id: "cog", kind: { case: "cogwheel", value: { teeth: 12 } } }],
});

/** A recorder, and the way to give it frames of one turning cogwheel. */
function recording() {
  const listeners = {};
  const frame = signal();
  const recorder = new Recorder({
    frame,
    calmFrame: frame,
    rules: signal(new Rulebook()),
    onFrame: (listener) => (listeners.frame = listener),
    onBreak: (listener) => (listeners.broke = listener),
    nicknameOf: () => "Ana",
  });
  const send = (time, omega, { angle = 0, energy, ...rest } = {}) => {
    const snapshot = create(SnapshotSchema, { pieces: [{ id: "cog", bodies: [{ angle, omega }] }] });
    const readings = create(ReadingsSchema, { energy });
    frame.value = movingFrame({ time, scene, snapshot, readings, ...rest });
    listeners.frame(frame.value);
  };
  const spin = (run = recorder.history.shown) => {
    const { times, values } = seriesOf(run, "cog.omega");
    return { times, values };
  };
  return { recorder, send, spin, rejoin: () => listeners.broke() };
}

test("a reset starts a new line, once time passes again", () => {
  const { recorder, send, spin } = recording();
  send(0, 1);
  send(1, 2);
  for (const run of [1, 2, 3, 4]) send(0, 5, { run });
  assert.deepEqual(spin().values, [1, 2]);
  assert.ok(recorder.history.showsEarlierRun);
  send(1, 6, { run: 4 });
  assert.deepEqual(spin(), { times: [0, 1], values: [5, 6] });
  assert.deepEqual(spin(recorder.history.previous).values, [1, 2]);
});

test("a change during a pause replaces the sample at that time", () => {
  const { send, spin } = recording();
  for (const [time, omega] of [
    [0, 1],
    [0, 2],
    [1, 3],
    [1, 4],
  ])
    send(time, omega);
  assert.deepEqual(spin(), { times: [0, 1], values: [2, 4] });
});

test("the line breaks where the connection did, and follows a server that resumes earlier", () => {
  const { send, spin, rejoin } = recording();
  for (const time of [0, 1, 2, 3]) send(time, 1);
  rejoin();
  send(2, 7);
  send(2, 7);
  assert.deepEqual(spin(), { times: [0, 1, 1.5, 2], values: [1, 1, null, 7] });
});

test("a resting reading holds until just before the bench moves again", () => {
  const { send, spin } = recording();
  send(0, 0);
  send(1, 0, { moved: false });
  send(1.9, 5);
  assert.deepEqual(spin(), { times: [0, 1, 1.9 - 1 / 30, 1.9], values: [0, 0, 0, 5] });
});

test("a zeroed counter counts from there until a reset, and the mechanical energy follows its zero", () => {
  const { recorder, send } = recording();
  send(1, 0, { angle: 4 * Math.PI, energy: { kinetic: 1, gravitational: 10 } });
  recorder.zero("cog.turns");
  recorder.zero(".gravitational");
  send(2, 0, { angle: 10 * Math.PI, energy: { kinetic: 4, gravitational: 7 } });
  assert.deepEqual(
    ["cog.turns", ".gravitational", ".energy"].map((source) => recorder.now(source)),
    [3, -3, 1],
  );
  send(0, 0, { run: 1 });
  assert.equal(recorder.now("cog.turns"), 0);
});

test("a turn counter starts each run at zero, however the set-up has left its wheel", () => {
  const { recorder, send } = recording();
  send(0, 0, { run: 1, angle: 5 });
  assert.equal(recorder.now("cog.turns"), 0);
  send(1, 0, { run: 1, angle: 5 + 4 * Math.PI });
  assert.equal(recorder.now("cog.turns").toFixed(5), "2.00000");
  assert.equal(seriesOf(recorder.history.shown, "cog.turns").values[0], 0);
});

test("a page that comes late gets the start of the run, and the run before, from the recording", () => {
  const [early, late] = [recording(), recording()];
  for (const time of [0, 1]) early.send(time, 7, { run: 1 });
  for (const time of [0, 1, 2]) early.send(time, time, { run: 2, angle: 5 + 2 * Math.PI * time });
  late.send(2, 2, { run: 2, angle: 5 + 4 * Math.PI });
  const { shown, previous } = early.recorder.history;
  const wantsMore = [
    [2, shown],
    [1, previous],
    [0, previous],
  ].map(([run, { samples }]) => late.recorder.refill(run, samples));
  assert.deepEqual(wantsMore, [true, true, false]);
  assert.deepEqual(late.spin(), early.spin());
  assert.deepEqual(late.spin(late.recorder.history.previous).values, [7, 7]);
  assert.equal(late.recorder.now("cog.turns").toFixed(5), "2.00000");
});

test("the total counts the thermal energy, and neither is offered for frames without a ledger", () => {
  const { recorder, send } = recording();
  const now = () => [".energy", ".thermal", ".total", ".work"].map((source) => recorder.now(source));
  send(0, 0, { energy: { kinetic: 1, gravitational: 2 } });
  assert.deepEqual(now(), [3, undefined, undefined, undefined]);
  assert.equal(recorder.reading(".thermal"), undefined);
  send(1, 0, { energy: { kinetic: 1, gravitational: 2, thermal: 4, work: 0 } });
  assert.deepEqual(now(), [3, 4, 7, 0]);
});

test("a hand's work can still be read after it lets go", () => {
  const { recorder, send } = recording();
  send(0, 0, { hands: [{ seat: 2, piece: "cog", force: { x: 3, y: 4 }, work: 58.8 }] });
  assert.equal(recorder.now(".hand2_force"), 5);
  send(1, 0, { hands: [{ seat: 2, piece: "", work: 0 }] });
  assert.deepEqual([recorder.now(".hand2_force"), recorder.now(".hand2_work")], [0, 58.8]);
  assert.equal(recorder.reading(".hand2_work").group, "Ana’s hand");
});

test("history is bounded, in time and on a bench with many readings", () => {
  for (const [readings, kept] of [
    [10, 9000],
    [10_000, 400],
  ]) {
    const history = new History();
    const values = new Float32Array(readings);
    for (let time = 0; time < 10_000; time++) history.add(0, { time, places: new Map(), values });
    assert.equal(history.shown.samples.length, kept);
    assert.equal(history.shown.samples.at(-1).time, 9999);
  }
});

test("a run stays on show through a reset, but not into another scene", () => {
  const history = new History();
  const add = (run, time, title) =>
    history.add(run, { time, places: new Map(), values: new Float32Array(1), scene: { title } });
  for (const time of [0, 1]) add(0, time, "A valley");
  add(1, 0, "A valley");
  assert.equal(history.shown.number, 0);
  add(2, 0, "A loop");
  assert.equal(history.shown.number, 2);
  add(2, 1, "A loop");
  assert.equal(history.previous, undefined);
});

test("the corners of one face give one normal force, and two strands stay two", () => {
  const force = (kind, x, fx, fy) => ({ kind, at: { x, y: 0 }, force: { x: fx, y: fy } });
  const { NORMAL, TENSION } = Force_Kind;
  const diagram = freeBody([
    force(NORMAL, 0, 0, 1),
    force(NORMAL, 4, 0, 3),
    force(NORMAL, 2, 0, -2),
    force(TENSION, 0, 0, 1),
    force(TENSION, 4, 0, 1),
  ]);
  assert.deepEqual(diagram[0], { kind: NORMAL, name: "Normal", at: { x: 3, y: 0 }, force: { x: 0, y: 4 } });
  assert.deepEqual(
    diagram.map(({ name }) => name),
    ["Normal", "Normal", "Tension", "Tension"],
  );
  assert.deepEqual(
    [
      { x: 0, y: -2 },
      { x: -1, y: 0 },
      { x: Math.sqrt(3), y: 1 },
    ].map(directionInWords),
    ["down", "left", "right, 30° up"],
  );
});

test("a scale ignores an impact, and forgets an old peak or an earlier run", () => {
  const peak = new Peak(6);
  const after = (...samples) => {
    for (const [time, value] of samples) peak.add(time, value);
    return peak.value;
  };
  assert.equal(after([0, 20], [1, 2000], [2, 20]), 20);
  assert.equal(after([3, 50], [4, 50], [5, 1], [9, 1]), 50);
  assert.equal(after([11, 1]), 1);
  assert.equal(after([12, 9], [13, 9], [0, 2]), 2);
});
