import assert from "node:assert/strict";
import { test } from "node:test";
import { fromJson } from "@bufbuild/protobuf";
import { energyReadings, pieceReadings } from "../../client/web/measure/readings/catalogue";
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
  Object.fromEntries(readings.map(({ source, read }) => [source.split(".")[1], read(frame)]));

function listed(piece, own, hidden = []) {
  const frame = frameOf(piece, own);
  return valuesOf(pieceReadings(frame, new Rulebook(fromJson(RulesSchema, { hidden }))), frame);
}

function assertAll(values, expected) {
  for (const [key, value] of Object.entries(expected))
    assert.ok(Math.abs(values[key] - value) < 1e-12, `${key} is ${values[key]}, not ${value}`);
}

test("readings follow from mass, motion and forces", () => {
  assertAll(listed(CART, { forces: FORCES }), { ...OF_TRAVEL, ...OF_FORCES });
  // The page offers these for wheels only.
  const terms = { piece: frameOf(CART, {}).scene.equipment[0], body: BODY };
  assertAll(Object.fromEntries(PIECE_TABLE.map(({ key, reckon }) => [key, reckon(terms)])), OF_TURNING);
});

test("nothing is worked out from a hidden mass, or from a diagram that was taken out", () => {
  const unweighed = listed(CART, { forces: FORCES }, ["it.cart.wheel_mass"]);
  assert.deepEqual(Object.keys(unweighed), ["vy", "vx", "speed", "y", "x", "angle_deg"]);
  const { a, px } = listed(CART, {}, ["cord.tension"]);
  assert.deepEqual([a, px], [NaN, 6]);
});

test("a lever's angle comes first", () => {
  const values = listed({ lever: { length: 1 } }, { force: 1, torque: 2 });
  assert.deepEqual(Object.keys(values), ["angle_deg", "torque", "omega", "force"]);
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
