import assert from "node:assert/strict";
import { test } from "node:test";
import { create, fromJson } from "@bufbuild/protobuf";
import { Widening } from "../../client/web/board/view/widening";
import { Crier } from "../../client/web/board/words/crier";
import { Happenings } from "../../client/web/board/words/happenings";
import { sceneWords } from "../../client/web/board/words/scene_words";
import { spreadSummary } from "../../client/web/classroom/spread_summary";
import { curveWords, sampled } from "../../client/web/measure/words/curve_words";
import { Rulebook } from "../../client/web/model/rules";
import { RulesSchema, SceneSchema } from "../../client/web/proto/scene_pb";
import { SnapshotSchema } from "../../client/web/proto/snapshot_pb";
import { movingFrame } from "./moving_frame";

const FRAME = 1 / 30;
const plain = (text) => text.replace(/\s/g, " ").replaceAll("−", "-");
const sceneOf = (equipment, connections = []) => fromJson(SceneSchema, { equipment, connections });

/** `states` gives each piece's main body, or its rope. */
function frameOf(scene, states, own = {}) {
  const pieces = scene.equipment.map(({ id }) => ({
    id,
    ...(states[id].rope ? states[id] : { bodies: [states[id]] }),
  }));
  return movingFrame({ bench: 0, time: 0, scene, snapshot: create(SnapshotSchema, { pieces }), ...own });
}

const ATWOOD = sceneOf(
  [
    { id: "cord", rope: {} },
    { id: "heavy", name: "stone", weight: { mass: 4.25 } },
    { id: "wheel", pulley: { radius: 0.1 } },
    { id: "light", weight: { mass: 2 } },
  ],
  [
    { a: "cord.a", b: "light.top" },
    { a: "cord.b", b: "heavy.top" },
  ],
);
const atwood = (wrap = { radius: -0.1 }) =>
  frameOf(ATWOOD, {
    cord: {
      rope: { length: 2, route: [{}, { piece: "wheel", arrive: Math.PI, sweep: Math.PI, ...wrap }, {}] },
    },
    heavy: { x: 0.1, y: 0.87, vy: -1 },
    wheel: { y: 1.5, omega: -10 },
    light: { x: -0.1, y: 0.5, vy: 1 },
  });

test("a bench in words has its parts from left to right, its ties and its motion", () => {
  const { overview, parts, ties, motion } = sceneWords(atwood(), new Rulebook());
  assert.equal(overview, "4 parts, seen from the side. The bench is playing.");
  assert.deepEqual(
    parts.map((part) => part.split(" ")[0]),
    ["light", "wheel", "stone", "cord"],
  );
  assert.match(plain(parts[2]), /At x = 0\.1 m, height 0\.87 m\. Mass: 4\.25 kg\./);
  assert.deepEqual(ties, [
    "cord (a) is tied to light (top).",
    "cord (b) is tied to stone (top).",
    "cord runs over wheel.",
  ]);
  assert.deepEqual(motion, ["stone moves down.", "light moves up.", "wheel turns clockwise."]);
  assert.ok(sceneWords(atwood({ radius: 0.1 }), new Rulebook()).ties.includes("cord runs under wheel."));
});

test("what the rules hide is not put in words, even if the frame holds it", () => {
  const stone = (...hidden) =>
    plain(sceneWords(atwood(), new Rulebook(create(RulesSchema, { hidden }))).parts[2]);
  for (const rule of ["heavy.weight.mass", "*.weight.mass"]) {
    assert.match(stone(rule), /Mass: hidden\./);
    assert.doesNotMatch(stone(rule), /4\.25/);
  }
  assert.doesNotMatch(stone("heavy.motion"), /0\.87/);
});

/** All that is said of a motion, which `statesAt` gives for each time. */
function newsOf(scene, seconds, statesAt) {
  const happenings = new Happenings();
  return Array.from({ length: seconds / FRAME }, (_, index) => index * FRAME).flatMap((time) => {
    const { done, seen } = happenings.in(frameOf(scene, statesAt(time), { time }));
    return [...done, ...seen];
  });
}

const BALL = { id: "ball", ball: { radius: 0.05 } };

test("a fall is told as a start, a landing and a rest", () => {
  const fall = (time) => (time < 0.45 ? { y: 1.04 - 4.9 * time ** 2, vy: -9.8 * time } : { y: 0.05 });
  assert.deepEqual(
    newsOf(sceneOf([BALL]), 2, (time) => ({ ball: fall(time) })),
    ["ball moves down.", "ball lands on the floor.", "Everything is at rest."],
  );
});

test("a collision is told once, of the part that ran into the other", () => {
  const at = (time) => ({
    other: { x: 0.1 + Math.max(time - 0.51, 0), y: 0.05, vx: Number(time > 0.51) },
    ball: { x: Math.min(time - 0.51, 0), y: 0.05, vx: Number(time <= 0.51) },
  });
  assert.deepEqual(newsOf(sceneOf([{ ...BALL, id: "other" }, BALL]), 1, at), [
    "ball moves right.",
    "ball hits other.",
  ]);
});

test("a swing neither hits anything nor rests at its ends", () => {
  const at = (time) => ({
    ball: { x: 0.3 * Math.sin(Math.PI * time), y: 0.06, vx: Math.cos(Math.PI * time) },
  });
  assert.deepEqual(newsOf(sceneOf([BALL]), 6, at), ["ball moves right."]);
});

test("pausing, a reset, a cut and a rope that may have broken are told", () => {
  const ropes = (lengths, rope, own) =>
    frameOf(
      sceneOf(Object.keys(lengths).map((id) => ({ id, rope }))),
      Object.fromEntries(Object.entries(lengths).map(([id, length]) => [id, { rope: { length } }])),
      { time: 1, ...own },
    );
  const after = (next, rope = {}) => {
    const happenings = new Happenings();
    happenings.in(ropes({ cord: 2 }, rope));
    return happenings.in(next).done;
  };
  assert.deepEqual(after(ropes({ cord: 2 }, {}, { playing: false })), ["Paused."]);
  assert.deepEqual(after(ropes({ cord: 2 }, {}, { run: 1, time: 0, playing: false })), [
    "Back at the start.",
  ]);
  assert.deepEqual(after(ropes({ cord: 1.5, cord2: 0.5 }, {})), ["cord is cut."]);
  assert.deepEqual(after(ropes({ cord: 1.5, cord2: 0.5 }, {}), { breaksAt: 5 }), ["cord has parted."]);
  assert.deepEqual(after(ropes({ cord: 2, cord2: 0.5 }, {})), ["cord2 is added."]);
  assert.deepEqual(after(ropes({ other: 1 }, {}, { bench: 2 })), []);
});

test("a flood of news becomes one short message, led by what people did", ({ mock }) => {
  let now = 0;
  const timers = [];
  mock.method(Date, "now", () => now);
  mock.method(globalThis, "setTimeout", (act, ms) => timers.push({ act, at: now + ms }));
  const said = [];
  const crier = new Crier((message) => said.push(message));
  for (; now < 7000; now += 50) {
    if (now === 0) crier.tell("Playing.");
    for (let ball = 1; ball <= 30; ball++) crier.mention(`Ball ${ball} lands.`);
    if (timers[0]?.at <= now) timers.shift().act();
  }
  assert.deepEqual(said, [
    "Playing. Ball 1 lands. Ball 2 lands. Ball 3 lands. Ball 4 lands. And 26 more changes.",
  ]);
});

test("a graph's summary tells level, straight, curved and swinging lines apart", () => {
  const times = Array.from({ length: 201 }, (_, index) => index / 100);
  const variable = (name, values) => ({ name, values, format: (value) => value.toFixed(2) });
  const words = (of) => curveWords(variable("t", times), variable("v", times.map(of)));
  assert.equal(
    words(() => 3),
    "v against t, from 0.00 to 2.00. It stays at 3.00.",
  );
  assert.match(
    words((time) => 2 * time),
    /It rises from 0.00 to 4.00 in a straight line\.$/,
  );
  assert.match(
    words((time) => 4 - time ** 2),
    /It falls from 4.00 to 0.00\.$/,
  );
  assert.match(
    words((time) => time + 0.03 * Math.sin(90 * time)),
    /It rises/,
  );
  assert.match(
    words((time) => Math.sin(Math.PI * time)),
    /changes direction 2 times .* highest, 1.00, at 0.50, and lowest, -1.00, at 1.50\.$/,
  );
  assert.equal(curveWords(variable("t", []), variable("v", [])), "v has no values yet.");
  assert.deepEqual(sampled(times, 5), [0, 0.5, 1, 1.5, 2]);
});

test("a spread's summary says what is right only once that is shown", () => {
  const bars = [
    { label: "Less", count: 3, right: 0 },
    { label: "The same", count: 2, right: 2 },
  ];
  const summary = ["5 answers.", "Given most often, 3 times: Less"];
  assert.deepEqual(spreadSummary(bars, false), summary);
  assert.deepEqual(spreadSummary(bars, true), [...summary, "2 are right."]);
});

test("with reduced motion the view keeps a part in sight by a cut, and not by gliding", () => {
  const widening = new Widening({ left: 0, right: 1, bottom: 0, top: 1 });
  let cuts = 0;
  for (let right = 0.9; right < 1.4; right += 0.01) {
    const box = { left: right - 0.1, right, bottom: 0, top: 0.1 };
    if (widening.advance([{ box, flies: false }], FRAME, true)) cuts++;
    assert.ok(widening.sight.right > right - 0.002);
  }
  assert.equal(cuts, 1);
});
