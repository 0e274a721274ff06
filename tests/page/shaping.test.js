import assert from "node:assert/strict";
import { test } from "node:test";
import { fromJson } from "@bufbuild/protobuf";
import { distance, place, polar } from "../../client/web/base/geometry";
import { gentleAngle, gently } from "../../client/web/base/rounding";
import { jointAt } from "../../client/web/board/tools/joining";
import { likelyLatch } from "../../client/web/board/tools/latching";
import { outlineAlong } from "../../client/web/board/tools/outlines";
import { seatOf } from "../../client/web/board/tools/seating";
import { portsOf } from "../../client/web/equipment/catalogue";
import { handlesOf, shaped } from "../../client/web/equipment/shapes";
import * as courses from "../../client/web/equipment/track_course";
import { courseAlong, tugged } from "../../client/web/equipment/track_fitting";
import { along, lengthOf, posesAlong } from "../../client/web/equipment/track_path";
import { partOf } from "../../client/web/model/part";
import { PieceSchema } from "../../client/web/proto/scene_pb";

const { jointOf, nearestOn } = courses;
const DEGREE = Math.PI / 180;
const PX = 0.002;
const aim = (x, y) => ({ at: { x, y }, px: PX });
const touch = (x, y) => ({ at: { x, y }, reach: 12 * PX });
const part = (id, x, y, rest) => partOf(fromJson(PieceSchema, { id, at: { x, y }, ...rest }));
const assertAt = (actual, expected, tolerance) =>
  assert.ok(
    distance(actual, expected) <= tolerance,
    `${JSON.stringify(actual)} is not at ${JSON.stringify(expected)}`,
  );

function assertSound(stretch) {
  const { length, radius, turnDeg = 1 } = stretch;
  const size = length ?? radius;
  assert.ok(
    size >= 0.01 && size <= 2000 && turnDeg !== 0 && Math.abs(turnDeg) <= 720,
    JSON.stringify(stretch),
  );
}

function seeded(seed) {
  return (least, most) => least + ((seed = (seed * 48271) % 2147483647) / 2147483647) * (most - least);
}

const RAMP = {
  start: { x: 0, y: 1, angle: -45 * DEGREE },
  path: [{ length: 0.8 }, { radius: 0.4, turnDeg: 45 }, { length: 0.6 }],
};
const LOOP = courses.withLoop(RAMP);

/** As a hand would draw it: unevenly, and shaking by a pixel or two. */
function strokeOf(course, between) {
  return course.path.flatMap((stretch, index) => {
    const points = [];
    for (let gone = 0; gone < lengthOf(stretch); gone += between(4, 14) * PX) {
      const pose = along(jointOf(course, index), stretch, gone / lengthOf(stretch));
      points.push(place(pose, 0, between(-1.5, 1.5) * PX));
    }
    return points;
  });
}

test("a dragged value is round, and stays within a few pixels of the pointer", () => {
  assert.deepEqual(
    [0.503, 0.5231, 0.5231].map((value, index) => gently(value, PX, index > 1 ? 0.53 : 9)),
    [0.5, 0.525, 0.53],
  );
  assert.deepEqual(
    [1.2, 29.4, 37.2].map((angle) => Math.round(gentleAngle(angle * DEGREE, 200) / DEGREE)),
    [0, 30, 37],
  );
});

test("a shaky stroke becomes a few stretches that follow it, with its loop and its level run", () => {
  const between = seeded(7);
  for (let round = 0; round < 40; round++) {
    const slope = Math.round(between(30, 60));
    const meant = {
      start: { x: 0, y: 1.4, angle: -slope * DEGREE },
      path: [
        { length: between(0.5, 1) },
        { radius: between(0.3, 0.6), turnDeg: slope },
        { length: between(0.2, 0.4) },
        { radius: between(0.12, 0.25), turnDeg: 360 },
        { length: between(0.3, 0.6) },
      ],
    };
    const stroke = strokeOf(meant, between);
    const found = courseAlong(stroke, PX);
    assert.ok(found.path.length <= 8, `${found.path.length} stretches in round ${round}`);
    assert.ok(Math.abs(jointOf(found).angle - 2 * Math.PI) < 1e-6, `a tilted end in round ${round}`);
    for (const point of stroke) assertAt(nearestOn(found, point), point, 6 * PX);
  }
});

test("a sharp corner in a stroke is rounded enough for the tray's ball", () => {
  for (const x of [0.1, 0.3, 0.6, 1.2]) {
    const { path } = courseAlong(
      [
        { x: -x, y: 1 },
        { x: 0, y: 0.3 },
        { x, y: 1 },
      ],
      PX,
    );
    assert.ok(
      path.every(({ radius = 1 }) => radius > 0.06),
      JSON.stringify(path),
    );
  }
});

test("any scribble gives stretches that a track can have", () => {
  const between = seeded(11);
  for (let round = 0; round < 24; round++) {
    const stroke = Array.from({ length: 2 + (round % 12) }, () => ({ x: between(-1, 1), y: between(0, 1) }));
    const { start, path } = courseAlong(stroke, PX);
    assert.ok(path.length > 0 && Object.values(start).every(Number.isFinite));
    path.forEach(assertSound);
  }
});

test("any handle of a track, dragged anywhere, gives stretches that a track can have", () => {
  const between = seeded(13);
  for (let round = 0; round < 30; round++) {
    let track = part("track", 0, 1, { angleDeg: -45, track: { path: LOOP.path } });
    for (let drag = 0; drag < 10; drag++) {
      const handles = handlesOf(track, PX, {});
      const handle = handles[Math.floor(between(0, handles.length))];
      const far = drag % 3 ? 0.2 : 1.5;
      track = shaped(
        track,
        handle.drag(aim(handle.at.x + between(-far, far), handle.at.y + between(-far, far))),
      ).part;
      assert.ok(Object.values(track.pose).every(Number.isFinite));
      track.piece.kind.value.path.forEach(assertSound);
    }
  }
});

test("a track that is turned over keeps its line", () => {
  const back = courses.reversed(LOOP);
  assertAt(jointOf(back), LOOP.start, 1e-9);
  for (const pose of posesAlong(LOOP.start, LOOP.path)) assertAt(nearestOn(back, pose), pose, 1e-9);
});

test("a loop that is put in leaves the ends alone, and a ball from the top gets round it", () => {
  assertAt(jointOf(LOOP), jointOf(RAMP), 1e-9);
  const { radius } = LOOP.path.find(({ turnDeg }) => turnDeg === 360);
  assert.ok(RAMP.start.y - jointOf(RAMP).y > 2.7 * radius);
});

test("an end follows the pointer, and the start stays", () => {
  const between = seeded(3);
  for (let round = 0; round < 50; round++) {
    const to = aim(between(1.4, 2.5), between(0.3, 1.2));
    for (const changed of [
      courses.withEndAt(RAMP, to),
      courses.extended(RAMP, aim(to.at.x + 0.3, to.at.y)),
    ]) {
      assert.deepEqual(changed.start, RAMP.start);
      assert.ok(
        Math.min(
          distance(jointOf(changed), to.at),
          distance(jointOf(changed), { ...to.at, x: to.at.x + 0.3 }),
        ) <
          12 * PX,
      );
    }
  }
});

test("a wider bend, or a hill on a straight, leaves both ends where they were", () => {
  const middle = along(jointOf(RAMP, 1), RAMP.path[1], 0.5);
  const wider = courses.withRadiusTo(RAMP, 1, { at: place(middle, 0, 0.03), px: PX });
  assert.ok(wider.path[1].radius > 0.6);
  assertAt(jointOf(wider), jointOf(RAMP), 0.002);

  const foot = along(jointOf(RAMP, 2), RAMP.path[2], 0.5);
  const hilly = courses.withHillTo(RAMP, 2, aim(foot.x, foot.y + 0.1));
  assertAt(jointOf(hilly), jointOf(RAMP), 0.003);
  assertAt(along(jointOf(hilly, 3), hilly.path[3], 0.5), { x: foot.x, y: foot.y + 0.1 }, 0.002);
});

test("a tug on a hill moves its top, and not the start", () => {
  const foot = along(jointOf(RAMP, 2), RAMP.path[2], 0.5);
  const hilly = courses.withHillTo(RAMP, 2, aim(foot.x, foot.y + 0.1));
  const to = { x: foot.x + 0.03, y: foot.y + 0.15 };
  const changed = tugged(hilly, 3, 0.5, to);
  assertAt(nearestOn(changed, to), to, 0.003);
  assert.deepEqual(changed.start, RAMP.start);
});

test("an outline drawn past its start has just its corners", () => {
  const between = seeded(5);
  const corners = [0, 1, 2, 3, 4].map((step) => polar({ x: 0, y: 1 }, 0.3, step * 72 * DEGREE));
  const stroke = Array.from({ length: 210 }, (_, step) => {
    const [edge, share] = [Math.floor((step + 15) / 40), ((step + 15) % 40) / 40];
    const [a, b] = [corners[edge % 5], corners[(edge + 1) % 5]];
    return {
      x: a.x + (b.x - a.x) * share + between(-PX, PX),
      y: a.y + (b.y - a.y) * share + between(-PX, PX),
    };
  });
  const found = outlineAlong(stroke, PX, 32);
  assert.equal(found.length, 5);
  for (const corner of corners) assert.ok(found.some((each) => distance(each, corner) < 5 * PX));
});

test("a plate's corner is dragged alone, and goes when it is dropped on the next", () => {
  const corners = [
    [0, 0],
    [0.4, 0],
    [0.4, 0.3],
    [0, 0.3],
  ].map(([x, y]) => ({ x, y }));
  const plate = part("plate", 1, 1, { plate: { mass: 1, corners } });
  const after = (x, y) => shaped(plate, handlesOf(plate, PX, {})[2].drag(aim(x, y)));
  const moved = after(1.501, 1.499);
  assert.deepEqual(moved.fields, ["plate.corners"]);
  assert.deepEqual(
    moved.part.piece.kind.value.corners.map(({ x, y }) => ({ x, y })),
    [...corners.slice(0, 2), { x: 0.5, y: 0.5 }, corners[3]],
  );
  assert.equal(after(1.405, 1).part.piece.kind.value.corners.length, 3);
});

test("a rod turns about its other end or its pin, and has no handles if it is pinned twice", () => {
  const rod = part("rod", 0, 1, { rod: { length: 0.6 } });
  const { a, b, centre } = portsOf(rod);
  const laid = shaped(rod, handlesOf(rod, PX, {})[1].drag(aim(-0.3, 1.8)));
  assert.deepEqual(laid.fields, ["rod.length", "at", "angle_deg"]);
  assertAt(portsOf(laid.part).a, a, 1e-6);
  assertAt(portsOf(laid.part).b, { x: -0.3, y: 1.8 }, 1e-6);
  assert.deepEqual(shaped(rod, handlesOf(rod, PX, { centre })[1].drag(aim(0, 1.303))).fields, ["angle_deg"]);
  assert.equal(handlesOf(rod, PX, { a }).length, 1);
  assert.equal(handlesOf(rod, PX, { a, b }).length, 0);
});

test("a ball seats on the running face, and a block lies flat on it", () => {
  const track = part("track", 0, 1, { angleDeg: -45, track: { path: RAMP.path } });
  const face = along(RAMP.start, RAMP.path[0], 0.5);
  const near = { at: place(face, 0, 0.01), reach: 12 * PX };
  const ball = part("ball", 0, 0, { ball: { mass: 1, radius: 0.04 } });
  assertAt(seatOf([track], ball, near, true), place(face, 0, 0.04), 3e-4);
  const block = seatOf([track], part("block", 0, 0, { block: { mass: 1 } }), near, true);
  assertAt(block, place(face, 0, 0.03), 3e-4);
  assert.equal(block.angle, face.angle);
  const incline = part("incline", face.x, face.y, { angleDeg: -45, table: { length: 1 } });
  assertAt(seatOf([incline], ball, near, true), place(face, 0, 0.04), 3e-4);
  assert.equal(seatOf([track], ball, { ...near, at: place(face, 0, 0.15) }, true), undefined);
});

test("the glow shows where a wheel would meet a rack, and a weight a rail", () => {
  const latchOf = (held, other) => likelyLatch(held, { parts: [other], scene: { connections: [] } });
  const rack = part("rack", 0, 1, { rack: { teeth: 40 } });
  const wheel = (y) => part("wheel", 0.1, y, { cogwheel: { teeth: 40 } });
  assertAt(latchOf(wheel(1.11), rack), { x: 0.1, y: 1 }, 1e-9);
  assertAt(latchOf(rack, wheel(1.11)), { x: 0.1, y: 1 }, 1e-9);
  assert.equal(latchOf(wheel(0.9), rack), undefined);
  assertAt(
    latchOf(part("load", 0.2, 1.01, { weight: { mass: 1 } }), part("rail", 0, 1, { rail: { length: 0.6 } })),
    { x: 0.2, y: 1 },
    1e-9,
  );
});

test("a pin goes where the axes of two rods cross, or through one's axis into the board", () => {
  const rods = [
    part("level", 0, 1, { rod: { length: 1 } }),
    part("steep", 0.2, 1.1, { angleDeg: 45, rod: { length: 1 } }),
  ];
  const crossing = jointAt(rods, [], touch(0.11, 1.012), PX);
  assert.deepEqual([crossing.part.id, crossing.other.id], ["steep", "level"]);
  assertAt(crossing.at, { x: 0.1, y: 1 }, 1e-6);
  const alone = jointAt(rods, [], touch(-0.297, 1.02), PX);
  assert.deepEqual([alone.part.id, alone.other], ["level", undefined]);
  assertAt(alone.at, { x: -0.3, y: 1 }, 1e-9);
  assert.equal(jointAt(rods, [], touch(-0.3, 1.2), PX), undefined);
});

test("each tap on a pile goes one part deeper, and stops at a mount", () => {
  const parts = [
    part("rail", 0, 1, { rail: { length: 0.6 } }),
    part("piston", 0.2, 1, { weight: { mass: 1 } }),
    part("link", 0, 1, { rod: { length: 0.4 } }),
  ];
  const made = [
    { a: "link.b", b: "piston.centre" },
    { a: "piston.centre", b: "rail.slide" },
  ];
  const tap = (count) => jointAt(parts, made.slice(0, count), touch(0.204, 1.003), PX);
  assert.deepEqual(
    [0, 1, 2].map((count) => tap(count)?.other.id),
    ["piston", "rail", undefined],
  );
  assertAt(tap(0).at, { x: 0.2, y: 1 }, 1e-9);
});
