// Three classic scenes, each from an empty bench, without a key or a typed value.
import assert from "node:assert/strict";
import { dragHandle, drawPart, emptyBench, place, tap } from "./builder.js";
import { assertNear, lesson } from "./classroom.js";
import { arc } from "./person.js";

const G = 9.81;
const MOST_SECONDS = 15;

/** Plays, and gives every part's state in each frame, until one part has met a condition in any of them. */
async function run(person, id, isOver) {
  const frames = await person.page.evaluateHandle(() => {
    const kept = [];
    document.getElementById("board").bench.source.onFrame(({ snapshot, time }) => {
      kept.push(Object.fromEntries(snapshot.pieces.map(({ id, bodies }) => [id, { ...bodies[0], time }])));
    });
    return kept;
  });
  await person.click("Play");
  for (let states = []; !states.some(isOver); await person.drawn()) {
    assert.ok(!states.some(({ time }) => time > MOST_SECONDS), `Never saw ${isOver}`);
    states = (await frames.jsonValue()).map((frame) => frame[id]);
  }
  await person.click("Pause");
  await person.caughtUp();
  return frames.jsonValue();
}

lesson("a ball loops a drawn track", async (room) => {
  const teacher = await emptyBench(room);
  const [centre, radius] = [{ x: 0.3, y: 0.4 }, 0.2];
  const track = await drawPart(teacher, "Track", [
    { x: -0.85, y: 1.2 },
    ...arc({ x: 0.1, y: 0.7 }, 0.5, 218, 270),
    ...arc(centre, radius, -90, 270),
    { x: 0.8, y: 0.2 },
  ]);
  await teacher.screenshot("track-drawn");
  await teacher.click("Add");
  const ball = await place(teacher, "ball", { x: -0.78, y: 1.17 });
  const { parts } = await teacher.sees();
  const start = parts[ball];
  const [face, size] = [parts[track], start.spec.radius];
  const clearance = (start.y - face.y) * Math.cos(face.angle) - (start.x - face.x) * Math.sin(face.angle);
  assertNear(clearance, size, 0.001, "the ball's distance from the face");

  await teacher.page.getByRole("combobox", { name: "Playing speed" }).selectOption("0.25");
  const upwards = await run(teacher, ball, ({ vx }) => vx < -0.5);
  await teacher.screenshot("ball-in-loop");
  const states = [...upwards, ...(await run(teacher, ball, ({ x }) => x > 0.65))].map((frame) => frame[ball]);
  const overhead = states.filter(({ x, y }) => Math.abs(x - centre.x) < radius && y > centre.y + radius / 2);
  assert.ok(overhead.length > 0 && overhead.every(({ vx }) => vx < 0), "it passes the top backwards");
  for (const { x, y, vx, vy } of overhead) {
    assertNear(Math.hypot(x - centre.x, y - centre.y), radius - size, 0.015, "its distance from the centre");
    assertNear(Math.hypot(vx, vy), Math.sqrt((10 / 7) * G * (start.y - y)), 0.06, "its speed");
  }
});

lesson("a steep ladder stands, and slips once its foot is dragged out", async (room) => {
  const teacher = await emptyBench(room);
  await teacher.click("Add");
  const wall = await place(teacher, "wall", { x: 0.54, y: 0.3 });
  const face = (await teacher.sees()).parts[wall].x - 0.04;
  const ladder = await drawPart(teacher, "Rod", [
    { x: 0.1, y: 0 },
    { x: face - 0.005, y: 0.6 },
  ]);
  await teacher.screenshot("ladder-standing");
  const steep = (await teacher.sees()).parts[ladder];
  await run(teacher, ladder, ({ time }) => time > 1);
  assertNear((await teacher.sees()).parts[ladder].angle, steep.angle, 0.02, "the angle after 1 s");

  // With a friction of 0.5 at both ends, it slips below atan((1 - 0.5²) / (2 × 0.5)), which is 36.9°.
  await teacher.click("Reset");
  await teacher.caughtUp();
  await dragHandle(teacher, { x: 0.1, y: 0.01 }, { x: -0.55, y: 0 });
  assertNear((await teacher.sees()).parts[ladder].angle, Math.PI / 6, 0.03, "the shallow angle");
  await teacher.page.getByRole("combobox", { name: "Playing speed" }).selectOption("0.25");
  await run(teacher, ladder, ({ angle }) => angle < 0.35);
  await teacher.screenshot("ladder-slipping");
  await run(teacher, ladder, ({ y }) => y < 0.011);
});

lesson("a crank drives a piston", async (room) => {
  const teacher = await emptyBench(room);
  await teacher.click("Add");
  const wheel = await place(teacher, "motor", { x: -0.4, y: 0.7 });
  await place(teacher, "rail", { x: 0.2, y: 0.7 });
  const piston = await place(teacher, "weight", { x: 0.2, y: 0.705 });
  const before = (await teacher.sees()).parts;
  const pin = { x: before[wheel].x, y: before[wheel].y + 0.05 };
  const rod = await drawPart(teacher, "Rod", [pin, before[piston]]);
  await teacher.click("Pin");
  await teacher.moveTo(pin);
  await teacher.screenshot("crank-about-to-be-pinned");
  await tap(teacher, pin);
  const { parts, connections } = await teacher.sees();
  assert.deepEqual(connections, [
    `${wheel}.pinned1 ${rod}.a`,
    `rail1.slide ${piston}.centre`,
    `${rod}.b ${piston}.centre`,
  ]);

  const frames = await run(teacher, wheel, ({ angle }) => Math.abs(angle) > 7);
  await teacher.screenshot("crank-running");
  const [crank, { length }] = [parts[wheel].piece.points[0].at, parts[rod].spec];
  for (const frame of frames) {
    const { x, y, angle } = frame[wheel];
    const across = x + crank.x * Math.cos(angle) - crank.y * Math.sin(angle);
    const up = y + crank.x * Math.sin(angle) + crank.y * Math.cos(angle) - parts[piston].y;
    assertNear(frame[piston].x, across + Math.sqrt(length ** 2 - up ** 2), 0.001, "the piston's place");
  }
  const places = frames.map((frame) => frame[piston].x);
  assertNear(
    Math.max(...places) - Math.min(...places),
    2 * Math.hypot(crank.x, crank.y),
    0.003,
    "the stroke",
  );
});
