import assert from "node:assert/strict";
import { test } from "node:test";
import { fromJson } from "@bufbuild/protobuf";
import { energyReadings, pieceReadings, totalReadings } from "../../client/web/measure/readings/catalogue";
import { portReadings } from "../../client/web/measure/readings/ports";
import { PIECE_TABLE } from "../../client/web/measure/readings/reckoning";
import { Rulebook } from "../../client/web/model/rules";
import { ReadingsSchema } from "../../client/web/proto/readings_pb";
import { RulesSchema } from "../../client/web/proto/scene_pb";
import { SnapshotSchema } from "../../client/web/proto/snapshot_pb";

// The same numbers as FollowFromMassMotionAndForces in tests/scene/readings_test.cpp.
const CART = { angle_deg: 90, cart: { mass: 1.5, wheel_mass: 0.25 } };
const BODY = { vx: 3, vy: -4, angle: 7.853981633974483, omega: 6.283185307179586 };
const FORCES = [
  { kind: "WEIGHT", force: { y: -20 } },
  { kind: "NORMAL", force: { x: 9, y: 12 } },
  { kind: "FRICTION", force: { x: -3 } },
];
const OF_TRAVEL = { speed: 5, px: 6, py: -8, angle_deg: 450 };
const OF_FORCES = { net_fx: 6, net_fy: -8, net_force: 10, ax: 3, ay: -4, a: 5, normal: 15, friction: 3 };
const OF_TURNING = { rpm: 60, turns: 1 };

function frameOf(piece, own) {
  const snapshot = fromJson(SnapshotSchema, {
    scene: { equipment: [{ id: "it", ...piece }] },
    pieces: [{ bodies: [BODY] }],
  });
  return { scene: snapshot.scene, snapshot, readings: fromJson(ReadingsSchema, { pieces: [own] }) };
}

/** By key, in the order in which they are listed. */
const valuesOf = (readings, frame) =>
  Object.fromEntries(readings.map(({ source, read }) => [source.split(".").slice(1).join("."), read(frame)]));

function listed(piece, own, hidden = []) {
  const frame = frameOf(piece, own);
  return valuesOf(pieceReadings(frame, new Rulebook(fromJson(RulesSchema, { hidden }))), frame);
}

function assertAll(values, expected, within = 1e-12) {
  for (const [key, value] of Object.entries(expected))
    assert.ok(Math.abs(values[key] - value) < within, `${key} is ${values[key]}, not ${value}`);
}

test("readings follow from mass, motion and forces", () => {
  assertAll(listed(CART, { forces: FORCES }), { ...OF_TRAVEL, ...OF_FORCES });
  // The page offers these for wheels only.
  const terms = { piece: frameOf(CART, {}).scene.equipment[0], body: BODY };
  assertAll(Object.fromEntries(PIECE_TABLE.map(({ key, reckon }) => [key, reckon(terms)])), OF_TURNING);
});

test("nothing is worked out from a hidden mass, or from a diagram that was taken out", () => {
  const unweighed = listed(CART, { forces: FORCES }, ["it.cart.wheel_mass"]);
  assert.deepEqual(Object.keys(unweighed), ["vy", "vx", "speed", "y", "x", "angle_deg", "omega"]);
  const { a, px } = listed(CART, {}, ["cord.tension"]);
  assert.deepEqual([a, px], [NaN, 6]);
});

const hiding = (...hidden) => new Rulebook(fromJson(RulesSchema, { hidden }));

/** A rod of 3 kg and 2 m stands upright at (1, 2), beside a mounted wheel and a gate. A rope is tied to its top. */
function rodFrame(timing = {}) {
  const snapshot = fromJson(SnapshotSchema, {
    scene: {
      equipment: [
        { id: "bar", name: "Beam", rod: { mass: 3, length: 2 }, points: [{ name: "mark", at: { x: 0.5 } }] },
        { id: "wheel", pulley: { mass: 4, radius: 0.5 } },
        { id: "gate", photogate: {} },
        { id: "cord", rope: {} },
      ],
      connections: [{ a: "cord.a", b: "bar.b" }],
    },
    pieces: [
      { bodies: [{ x: 1, y: 2, angle: Math.PI / 2, vx: 4, vy: -1, omega: 6 }] },
      { bodies: [{ x: 9, y: 9, omega: -2 }] },
      { bodies: [{}], timing },
      {
        rope: {
          length: 2,
          route: [
            { x: 1, y: 3 },
            { x: 1, y: 5, along: 2 },
          ],
        },
      },
    ],
  });
  const pieces = [{ hefts: [{ mass: 3, inertia: 1 }] }, { hefts: [{ inertia: 0.5 }] }, {}, {}];
  return { scene: snapshot.scene, snapshot, readings: fromJson(ReadingsSchema, { pieces }) };
}

const of = (id, readings, frame) =>
  valuesOf(
    readings.filter(({ source }) => source.startsWith(`${id}.`)),
    frame,
  );

test("a piece's energy and angular momentum are about its own centre, and the bench's about the origin", () => {
  const frame = rodFrame();
  const readings = pieceReadings(frame, hiding());
  assertAll(of("bar", readings, frame), {
    px: 12,
    py: -3,
    inertia: 1,
    angular_momentum: 6,
    kinetic: 25.5 + 18,
  });
  assertAll(of("wheel", readings, frame), { inertia: 0.5, angular_momentum: -1, kinetic: 1 });
  assert.equal(readings[0].group, "Beam");
  const totals = valuesOf(totalReadings(frame, hiding()), frame);
  assert.deepEqual(totals, { px: 12, py: -3, angular_momentum: 6 - 1 + 3 * (1 * -1 - 2 * 4), cx: 1, cy: 2 });
});

test("a port moves with its body and its spin, and an end with what holds it", () => {
  const frame = rodFrame();
  const ports = portReadings(frame.scene, hiding());
  const ofBar = { "b.x": 1, "b.y": 3, "b.vx": 4 - 6, "b.vy": -1, "a.vx": 4 + 6, "mark.y": 2.5, "mark.vx": 1 };
  assertAll(of("bar", ports, frame), { ...ofBar, "centre.speed": Math.sqrt(17) }, 1e-8);
  assertAll(of("cord", ports, frame), { "a.vx": -2, "b.y": 5 }, 1e-8);
  assert.equal(of("cord", ports, frame)["b.vx"], NaN);
});

test("a gate's readings are blank until enough has passed", () => {
  const readings = pieceReadings(rodFrame(), hiding());
  const once = of("gate", readings, rodFrame({ count: 1, broken_at: 0.5, speed: 2, blocked: true }));
  const blank = { blocked_for: NaN, interval: NaN, period: NaN };
  assert.deepEqual(once, { gate_speed: 2, passed_at: 0.5, count: 1, blocked: 1, x: 0, y: 0, ...blank });
  const thrice = rodFrame({ count: 3, broken_at: 2.5, broken_before: 1.75, broken_earlier: 0.5 });
  assertAll(of("gate", readings, thrice), { interval: 0.75, period: 2 });
});

test("what is hidden takes the readings that would give it away", () => {
  const frame = rodFrame();
  const sources = (...hidden) =>
    [pieceReadings(frame, hiding(...hidden)), totalReadings(frame, hiding(...hidden))]
      .concat(portReadings(frame.scene, hiding(...hidden)))
      .flat()
      .map(({ source }) => source);
  for (const [rule, gone, kept] of [
    ["bar.rod.mass", ["bar.px", "bar.kinetic", "bar.inertia", ".px", ".cx"], ["bar.b.vx", "wheel.inertia"]],
    ["wheel.pulley.mass", ["wheel.angular_momentum", ".angular_momentum"], ["bar.kinetic"]],
    ["bar.motion", ["bar.b.vx", "cord.a.vx", "bar.kinetic", ".px"], ["bar.inertia"]],
    ["bar.drag", ["bar.drag", "bar.ax"], ["bar.px"]],
    ["scene.energy", ["bar.kinetic"], ["bar.px", ".px"]],
    ["gate.motion", ["gate.period", "gate.y"], ["bar.vx"]],
  ]) {
    for (const source of gone)
      assert.ok(sources().includes(source) && !sources(rule).includes(source), source);
    for (const source of kept) assert.ok(sources(rule).includes(source), source);
  }
});

test("a lever's angle comes first", () => {
  const values = listed({ lever: { length: 1 } }, { force: 1, torque: 2 });
  assert.deepEqual(Object.keys(values), ["angle_deg", "torque", "omega", "force", "y", "x"]);
});

test("the energies count height from its zero, and have the ledger only if it is known", () => {
  const energy = { kinetic: 1, gravitational: 12, spring: 4, thermal: 8, work: 3 };
  const frame = { readings: fromJson(ReadingsSchema, { energy }) };
  const valuesWith = (ledger) =>
    valuesOf(
      energyReadings(() => 10, ledger),
      frame,
    );
  const mechanical = { kinetic: 1, gravitational: 2, spring: 4, energy: 7 };
  assert.deepEqual(valuesWith(false), mechanical);
  assert.deepEqual(valuesWith(true), { ...mechanical, thermal: 8, total: 15, work: 3 });
});
