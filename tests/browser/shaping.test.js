// Drawing, handles and pins: by mouse, by touch and by keyboard.
import assert from "node:assert/strict";
import { carry, chooseSketch, dragHandle, drawPart, emptyBench, place, shapeTaken, tap } from "./builder.js";
import { SIZES, assertNear, lesson } from "./classroom.js";
import { fingersOf } from "./fingers.js";
import { inspect } from "./looks.js";

const points = (...numbers) => numbers.flatMap((x, index) => (index % 2 ? [] : { x, y: numbers[index + 1] }));
const partOf = async (person, id) => (await person.sees()).parts[id];

function assertEnd({ x, y, angle, spec }, side, expected) {
  assertNear(x + (side * spec.length * Math.cos(angle)) / 2, expected.x, 0.012, "the end's x");
  assertNear(y + (side * spec.length * Math.sin(angle)) / 2, expected.y, 0.012, "the end's y");
}

async function undo(person) {
  await person.click("Undo");
  await person.caughtUp();
}

lesson("a rod is laid by its ends, pinned and clamped, and each step is undone", async (room) => {
  const teacher = await emptyBench(room);
  const [a, b, raised, pivot] = points(-0.4, 1, 0.2, 1, -0.4, 0.2, -0.2, 1);
  const rod = await drawPart(teacher, "Rod", [a, b]);
  await dragHandle(teacher, b, raised);
  assertEnd(await partOf(teacher, rod), -1, a);
  assertEnd(await partOf(teacher, rod), 1, raised);
  await undo(teacher);
  assertEnd(await partOf(teacher, rod), 1, b);

  await teacher.click("Pin");
  const { x, y } = await teacher.toScreen(pivot);
  await teacher.page.mouse.dblclick(x, y + 3);
  await teacher.caughtUp();
  assert.deepEqual((await teacher.sees()).connections, [`boardpin1.eye ${rod}.pinned1`]);
  assert.equal(await teacher.page.locator(".notices").innerText(), "");
  await teacher.click("Hand");
  await tap(teacher, { x: 0.05, y: 1 });
  await dragHandle(teacher, b, { x: -0.2, y: 0.6 });
  assertEnd(await partOf(teacher, rod), -1, { x: -0.2, y: 1.2 });
  await undo(teacher);
  await undo(teacher);
  assert.deepEqual(Object.keys((await teacher.sees()).parts), [rod]);

  await teacher.click("Pin");
  await teacher.click("Clamp");
  await tap(teacher, a);
  await teacher.click("Play");
  assertEnd((await teacher.watches(0.5)).parts[rod], 1, b);
});

lesson("a rail and a rack are laid by their ends, and take what is dropped on them", async (room) => {
  const teacher = await emptyBench(room);
  await teacher.click("Add");
  const rail = await place(teacher, "rail", { x: 0, y: 1 });
  await dragHandle(teacher, { x: 0.3, y: 1 }, { x: 0.5, y: 0.6 });
  assertEnd(await partOf(teacher, rail), 1, { x: 0.5, y: 0.6 });
  const bead = await place(teacher, "ball", { x: -0.1, y: 0.91 });
  await place(teacher, "cogwheel", { x: -0.6, y: 0.6 });
  const rack = await place(teacher, "rack", { x: -0.6, y: 0.47 });
  assert.deepEqual((await teacher.sees()).connections, [
    `${bead}.centre ${rail}.slide`,
    `cogwheel1.teeth ${rack}.teeth`,
  ]);
  await teacher.screenshot("rail-and-rack");
});

lesson("a chain is drawn between two anchors, and let down by its handle", async (room) => {
  const teacher = await emptyBench(room);
  await teacher.click("Add");
  const [left, low, right] = points(-0.4, 1.1, 0, 0.9, 0.4, 1.1);
  for (const at of [left, right]) await place(teacher, "anchor", at);
  const chain = await drawPart(teacher, "Chain", [left, low, right]);
  assert.deepEqual((await teacher.sees()).connections, [`anchor1.eye ${chain}.a`, `anchor2.eye ${chain}.b`]);
  const before = await partOf(teacher, chain);
  assertNear(before.spec.length, 2 * Math.hypot(0.4, 0.2), 0.02, "its length");
  await dragHandle(teacher, { x: 0, y: before.y - 0.08 }, { x: 0, y: before.y - 0.38 });
  assertNear((await partOf(teacher, chain)).y, before.y - 0.3, 0.05, "its middle");
  await teacher.screenshot("chain-let-down");
});

lesson("a track is shaped by its handles, and a carried ball seats on it", async (room) => {
  const teacher = await emptyBench(room);
  const [start, end, higher] = points(-0.6, 0.4, 0.4, 0.4, -0.6, 1);
  const track = await drawPart(teacher, "Track", [end, start]);
  const pathOf = async () => (await partOf(teacher, track)).spec.path;
  assert.equal((await pathOf()).length, 1);
  await dragHandle(teacher, start, higher);
  assertNear((await partOf(teacher, track)).y, 1, 0.015, "the start's height");
  await undo(teacher);

  await dragHandle(teacher, { x: -0.72, y: 0.4 }, { x: -1, y: 0.8 });
  await teacher.click("Put in a loop");
  await shapeTaken(teacher);
  assert.deepEqual(
    (await pathOf()).map(({ turnDeg }) => turnDeg),
    [90, undefined, 360, undefined],
  );
  await teacher.openPanel("Part");
  await teacher.type("Radius 3", "10 cm");
  assert.equal((await pathOf())[2].radius, 0.1);
  await inspect(teacher, "track-shaped", true);

  await teacher.click("Add");
  const ball = await place(teacher, "ball", { x: 0.3, y: 1 });
  await carry(teacher, ball, { x: 0.25, y: 0.42 });
  const { y, spec } = await partOf(teacher, ball);
  assertNear(y, 0.4 + spec.radius, 0.001, "the ball's height");

  const path = await pathOf();
  await tap(teacher, { x: -0.5, y: 0.39 });
  await teacher.stroke(points(-0.1, 0.6, -0.1, 0.46));
  assert.match(await teacher.page.locator(".unmade").innerText(), /track1.*ball1|ball1.*track1/s);
  await teacher.click("Discard");
  assert.deepEqual(await pathOf(), path);
});

lesson("a plate that would cross itself is refused, changes nothing, and can be mended", async (room) => {
  const teacher = await emptyBench(room);
  const corners = points(-0.3, 0.6, 0.3, 0.6, 0.3, 1, -0.3, 1);
  await chooseSketch(teacher, "Plate");
  for (const corner of [...corners, corners[0]]) await teacher.stroke([corner]);
  await shapeTaken(teacher);
  const before = await partOf(teacher, "plate1");
  assert.equal(before.spec.corners.length, 4);

  const across = { x: 0, y: 0.3 };
  await teacher.stroke([corners[2], across]);
  assert.match(await teacher.page.locator(".unmade").innerText(), /plate1.*cross/s);
  await teacher.caughtUp();
  assert.deepEqual((await partOf(teacher, "plate1")).piece, before.piece);
  await inspect(teacher, "plate-refused", true);

  await dragHandle(teacher, across, { x: 0, y: 0.8 });
  const mended = await partOf(teacher, "plate1");
  assert.deepEqual([mended.spec.corners[2].x, mended.spec.corners[2].y], [0, 0]);
  assertNear(mended.x, -0.1, 0.001, "its centre of mass");
  await undo(teacher);
  assert.deepEqual((await partOf(teacher, "plate1")).spec, before.spec);
});

lesson("by touch: a plate is drawn, reshaped and hung on a pin", async (room) => {
  const teacher = await emptyBench(room, { viewport: SIZES.phone, hasTouch: true, isMobile: true });
  const { stroke } = await fingersOf(teacher);
  const edge = (a, b) =>
    Array.from({ length: 6 }, (_, step) => ({
      x: a.x + ((b.x - a.x) * step) / 6,
      y: a.y + ((b.y - a.y) * step) / 6,
    }));
  const [a, b, c, further, hole] = points(-0.4, 0.8, 0.4, 0.8, -0.4, 1.4, 0.7, 1, -0.25, 1.1);
  await teacher.button("Draw").tap();
  await teacher.button("Plate").tap();
  await stroke([...edge(a, b), ...edge(b, c), ...edge(c, a), a]);
  await shapeTaken(teacher);
  await stroke([b, ...edge(b, further), further]);
  await shapeTaken(teacher);
  assertNear((await partOf(teacher, "plate1")).x, (a.x + further.x + c.x) / 3, 0.015, "its centre of mass");
  await inspect(teacher, "plate-by-touch", false);
  await teacher.button("Pin").tap();
  await stroke([hole]);
  await teacher.until(({ connections }) => connections.includes("boardpin1.eye plate1.pinned1"));
});

lesson("by keyboard: a rod is drawn, its end is moved, and it is pinned there", async (room) => {
  const teacher = await emptyBench(room);
  const keys = async (...all) => {
    for (const key of all.flat()) await teacher.page.keyboard.press(key);
    await shapeTaken(teacher);
  };
  const times = (count, key) => Array(count).fill(key);
  await keys("w");
  await teacher.page.getByRole("group", { name: "Draw" }).getByRole("button", { name: "Rod" }).press("Enter");
  await keys("b", "Space", times(15, "ArrowRight"), "Space");
  const level = await partOf(teacher, "rod1");
  await keys(times(2, "ArrowDown"), "j", "j", "Space", times(15, "ArrowUp"), "Space");
  assertNear((await partOf(teacher, "rod1")).angle, Math.PI / 4, 0.02, "its angle");
  await keys("Space", "ArrowUp", "Escape", "Control+z");
  assert.deepEqual((await partOf(teacher, "rod1")).spec, level.spec);
  await keys("i", "j", "Space", "Space");
  assert.deepEqual((await teacher.sees()).connections, ["boardpin1.eye rod1.a"]);
});

lesson("a student has no handles on what is locked", async (room) => {
  const equipment = ["free", "locked"].map((id, row) => ({
    id,
    at: { x: 0, y: 0.5 + row / 2 },
    rail: { length: 0.8 },
  }));
  await room.teacher({ version: 1, equipment, rules: { locked: ["locked"] } });
  const ana = await room.student("Ana");
  for (const { at } of equipment) {
    await tap(ana, at);
    await dragHandle(ana, { x: 0.4, y: at.y }, { x: 0.2, y: at.y });
  }
  const { free, locked } = (await ana.sees()).parts;
  assert.deepEqual([free.spec.length, locked.spec.length], [0.6, 0.8]);
});
