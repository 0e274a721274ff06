import assert from "node:assert/strict";
import { test } from "node:test";
import { clone, fromJson, toJson } from "@bufbuild/protobuf";
import { t } from "../../client/web/base/text";
import { fieldsOf } from "../../client/web/equipment/catalogue";
import { PieceSchema } from "../../client/web/proto/scene_pb";

const fieldsIn = (json) => fieldsOf(fromJson(PieceSchema, json));

test("the inspector's fields have the schema's units, defaults and secrecy", () => {
  const fields = fieldsIn({ cogwheel: { teeth: 20, motor: { rpm: 6 } } });
  assert.deepEqual(
    fields.map(({ label, value, unit, secret }) => [t(label), value, unit, secret]),
    [
      ["Teeth", 20, "", false],
      ["Module", 0.005, "m", false],
      ["Mass", 0.1, "kg", true],
      ["Hub radius", 0.025, "m", false],
      ["Friction on rope", 1, "", true],
      ["Brake torque", 0, "N·m", true],
      ["Movable", false, undefined, false],
      ["Ring, teeth inside", false, undefined, false],
      ["Ratchet", 0, undefined, false],
      ["Motor", true, undefined, true],
      ["Motor speed", 6, "rpm", true],
      ["Greatest torque", 0, "N·m", true],
    ],
  );
});

test("a field sets only itself, and makes the vector that it is part of", () => {
  const piece = fromJson(PieceSchema, { puller: {} });
  const edited = clone(PieceSchema, piece);
  const up = fieldsOf(piece).find(({ paths }) => paths.join() === "force.y");
  up.set(edited.kind.value, 3);
  assert.deepEqual([up.unit, up.secret], ["N", true]);
  assert.deepEqual(toJson(PieceSchema, edited), { puller: { force: { y: 3 } } });
});
