// A lesson from start to end, and what children do to ropes and cogwheels.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { assertNear, lesson } from "./classroom.js";
import { arc } from "./person.js";

const TURN = 2 * Math.PI;
const wrapOn = (rope, wheel) => rope?.route.find(({ piece }) => piece === wheel);
const ropesOf = ({ parts }) => Object.values(parts).filter(({ cord }) => cord);
const totalLength = (seen) => ropesOf(seen).reduce((sum, { length }) => sum + length, 0);
const holds = (seen, piece) => seen.hands.some((hand) => hand.seat === seen.seat && hand.piece === piece);

/** Leads what is held along a path, waiting at each point for the bench to follow. */
async function lead(person, path) {
  for (const place of path) {
    await person.moveTo(place);
    await person.until(({ hands, seat }) => {
      const { grip } = hands.find((hand) => hand.seat === seat);
      return Math.hypot(grip.x - place.x, grip.y - place.y) < 0.04;
    });
  }
}

lesson("a teacher and two students pull, wind and cut, and carry on after kill -9", async (room) => {
  const teacher = await room.teacher(JSON.parse(readFileSync("tests/browser/loose_rope.json")));
  assert.match(room.code, /^[A-Z0-9]{6}$/);
  await teacher.page.getByRole("img", { name: new RegExp(`QR code for http.*/j/${room.code}$`) }).waitFor();
  const ana = await room.student("Ana");
  const ben = await room.student("Ben");
  await teacher.reads("2 students");

  // Without a brake the train would coast, and throw the rope off a slow machine's slow hand.
  await teacher.openPanel("Part");
  await teacher.page.getByLabel("Selected", { exact: true }).selectOption("big");
  await teacher.type("Brake torque", "0.5");
  await teacher.openPanel("Class");
  await teacher.caughtUp();
  const start = await teacher.sees();

  // Only the teacher plays: a student has no button, and the server refuses the key.
  assert.equal(await ana.button("Play").count(), 0);
  await ana.page.keyboard.press("p");
  await ana.page
    .getByRole("alert")
    .getByText(/teacher/i)
    .waitFor();
  assert.equal((await teacher.sees()).playing, false);
  await teacher.click("Play");
  await ana.until(({ parts }) => parts.rope.cord.every(({ y }) => y < 0.03));

  // Ana lifts a weight, and Ben sees it rise in a hand with her name.
  await ana.press((await ana.sees()).parts.spare1);
  await ana.moveTo({ x: 0.55, y: 0.35 }, 5);
  const lifted = await ben.until(({ parts }) => parts.spare1.y > 0.3);
  assert.equal(lifted.hands.find(({ piece }) => piece === "spare1").nickname, "Ana");
  await ana.release();
  await ben.until(({ parts }) => parts.spare1.y < 0.05);

  // Ben holds one end while Ana winds the other clockwise round the big cogwheel.
  const { cord } = (await ana.sees()).parts.rope;
  await ana.press(cord[0]);
  await ben.press(cord.at(-1));
  for (const person of [ana, ben]) await person.until((seen) => holds(seen, "rope"));
  await lead(ana, [{ x: -0.68, y: 0.1 }]);
  await lead(ben, [{ x: -0.3, y: 0.1 }]);
  await lead(
    ana,
    [0.35, 0.6].map((y) => ({ x: -0.68, y })),
  );
  await lead(ben, [{ x: -0.64, y: 0.25 }]);
  await lead(ana, arc(start.parts.big, 0.13, 180, -320));
  const wound = await ana.until(({ parts }) => wrapOn(parts.rope, "big")?.knot);
  await ben.release();

  // She pulls, which turns it and its neighbours.
  const hasTurned = ({ parts }) => parts.big.angle < wound.parts.big.angle - 0.5;
  for (let y = 0.8; y > 0 && !hasTurned(await ana.sees()); y -= 0.05) await lead(ana, [{ x: -0.42, y }]);
  const pulled = await ben.until(hasTurned);
  const turned = (id) => pulled.parts[id].angle - start.parts[id].angle;
  assertNear(turned("middle") / turned("big"), -36 / 24, 0.02, "the middle cogwheel's ratio");
  assertNear(turned("small") / turned("big"), 36 / 14, 0.03, "the small cogwheel's ratio");

  // Ben cuts the pendulum's string, and its bob falls.
  await ben.click("Knife");
  await ben.stroke([
    { x: -1.25, y: 0.95 },
    { x: -1.05, y: 0.95 },
  ]);
  const cut = await teacher.until(({ parts }) => parts.bob.y < 0.1);
  assert.equal(ropesOf(cut).length, ropesOf(start).length + 1);
  assertNear(totalLength(cut), totalLength(start), 1e-3, "the length of all ropes");
  await teacher.screenshot("lesson");
  await ana.release();

  // The server is killed. Everybody is told, and returns by themselves to the same seat and bench.
  await teacher.watches(2);
  const everybody = [teacher, ana, ben];
  const before = await Promise.all(everybody.map((person) => person.sees()));
  room.expectsOutage = true;
  await room.server.kill();
  await ana.reads("The connection is lost");
  await ana.page.evaluate(() => {
    const stop = document.getElementById("board").bench.source.onFrame(({ time }) => {
      window.resumedAt = time;
      stop();
    });
  });
  await room.server.start();
  const resumedAt = await (await ana.page.waitForFunction(() => window.resumedAt)).jsonValue();
  assert.ok(resumedAt > before[1].time - 2, `went back from ${before[1].time} s to ${resumedAt} s`);
  for (const [index, person] of everybody.entries()) {
    await person.seated();
    const after = await person.watches(0.3);
    assert.equal(after.seat, before[index].seat);
    assert.deepEqual(Object.keys(after.parts), Object.keys(cut.parts));
    assert.ok(wrapOn(after.parts.rope, "big").sweep > TURN);
  }
  await teacher.reads("2 students");

  // Pause holds the clock. Reset brings back the start, empties Ana's hand and mends the cut.
  await teacher.click("Pause");
  await ana.reads("Paused");
  await ana.press((await ana.sees()).parts.spare3);
  await ana.moveTo({ x: 0.78, y: 0.3 }, 3);
  await ben.until(({ hands }) => hands.some(({ piece }) => piece === "spare3"));
  await teacher.click("Reset");
  await ana.until(({ run }) => run > start.run);
  await ana.moveTo({ x: 0.6, y: 0.5 }, 3);
  await ana.release();
  const reset = await ben.until(({ run }) => run > start.run);
  assert.equal(reset.time, 0);
  assert.deepEqual(reset.parts, start.parts);
  assert.ok(reset.hands.every(({ piece }) => piece === ""));
});

lesson(
  "a rope lifted by its middle hangs from the hand on both sides, and falls when let go",
  async (room) => {
    const rope = { a_at: { x: -0.6, y: 0.02 }, b_at: { x: 0.6, y: 0.02 } };
    const teacher = await room.teacher({ version: 1, equipment: [{ id: "rope", rope }] });
    await teacher.click("Play");
    await teacher.watches(0.3);
    await teacher.press({ x: 0, y: 0.005 });
    await teacher.until((seen) => holds(seen, "rope"));
    await lead(
      teacher,
      [0.1, 0.2, 0.3, 0.4].map((y) => ({ x: 0, y })),
    );
    await teacher.until(({ parts }) => {
      const { cord } = parts.rope;
      return cord.some(({ y }) => y > 0.38) && cord[0].y < 0.05 && cord.at(-1).y < 0.05;
    });
    await teacher.release();
    await teacher.until(({ parts }) => parts.rope.cord.every(({ y }) => y < 0.1));
  },
);

lesson("a swing is drawn between frames, and its rope stays on the bob", async (room) => {
  const teacher = await room.teacher({
    version: 1,
    equipment: [
      { id: "hook", at: { x: 0, y: 1.5 }, anchor: {} },
      { id: "bob", at: { x: 0.6, y: 0.7 }, weight: { mass: 1 } },
      { id: "string", rope: {} },
    ],
    connections: [
      { a: "string.a", b: "hook.eye" },
      { a: "string.b", b: "bob.centre" },
    ],
  });
  await teacher.click("Play");
  const drawn = await teacher.page.evaluate(async () => {
    const { bench } = document.getElementById("board");
    const between = [];
    while (between.length < 40) {
      await new Promise(requestAnimationFrame);
      const { from, to, share, parts } = bench.moment;
      const xOf = ({ snapshot }) => snapshot.pieces[1].bodies[0].x;
      const [, bob, string] = parts;
      if (share >= 1 || xOf(from) === xOf(to)) continue;
      between.push({ from: xOf(from), to: xOf(to), bob: bob.pose, end: string.cord.points.at(-1) });
    }
    return between;
  });
  for (const { from, to, bob, end } of drawn) {
    assert.ok((bob.x - from) * (to - bob.x) > 0);
    assertNear(Math.hypot(end.x - bob.x, end.y - bob.y), 0, 0.002, "the gap between string and bob");
  }
});

lesson("a jam names its parts, and removing one frees the rest", async (room) => {
  const cogwheel = (id, x, y, more) => ({ id, at: { x, y }, cogwheel: { teeth: 24, module: 0.01, ...more } });
  const teacher = await room.teacher({
    version: 1,
    equipment: [
      cogwheel("drive", 0, 0.5, { motor: { rpm: 30, max_torque: 2 } }),
      cogwheel("right", 0.24, 0.5),
      cogwheel("top", 0.12, 0.5 + 0.12 * Math.sqrt(3)),
    ],
    connections: [
      { a: "drive.teeth", b: "right.teeth" },
      { a: "right.teeth", b: "top.teeth" },
      { a: "top.teeth", b: "drive.teeth" },
    ],
  });
  await teacher.click("Play");
  const warning = teacher.page.getByText("Jammed:");
  for (const id of ["drive", "right", "top"]) assert.ok((await warning.textContent()).includes(id));
  await teacher.screenshot("jam");
  await teacher.stroke([(await teacher.sees()).parts.top]);
  await teacher.click("Delete");
  await warning.waitFor({ state: "detached" });
  await teacher.until(({ parts }) => parts.drive.omega > 3 && parts.right.omega < -3);
});

lesson("a weight's port glows near a hook, latches on letting go, and can be unhooked", async (room) => {
  const teacher = await room.teacher({
    version: 1,
    equipment: [
      { id: "hook", at: { x: 0, y: 0.8 }, anchor: {} },
      { id: "load", at: { x: 0.4, y: 0.05 }, weight: { mass: 1, size: 0.1 } },
    ],
  });
  await teacher.click("Play");
  await teacher.until(({ playing }) => playing);
  await teacher.press({ x: 0.4, y: 0.08 });
  await teacher.moveTo({ x: 0, y: 0.78 }, 10);
  await teacher.until(({ hands }) => hands[0]?.latch?.connection.b === "hook.eye");
  await teacher.screenshot("latch");
  await teacher.release();
  const hooked = await teacher.watches(1);
  assert.deepEqual(hooked.connections, ["hook.eye load.top"]);
  assert.ok(hooked.parts.load.y > 0.7);
  await teacher.click("Unhook");
  await teacher.until(({ parts }) => parts.load.y < 0.1);
});
