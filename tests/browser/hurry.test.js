// A class in a hurry, on weak Wi-Fi.
import assert from "node:assert/strict";
import { openTray } from "./builder.js";
import { assertNear, lesson } from "./classroom.js";
import { reset } from "./measure.js";
import { arc } from "./person.js";

/** Holds back all that a page sends, as a stalled network does. Gives the way to let it through. */
async function stall({ page }) {
  await page.evaluate(() => {
    const { socket } = document.getElementById("board").bench.lesson.link;
    socket.held = [];
    socket.send = (bytes) => socket.held.push(bytes);
  });
  return () =>
    page.evaluate(() => {
      const { socket } = document.getElementById("board").bench.lesson.link;
      delete socket.send;
      for (const bytes of socket.held) socket.send(bytes);
    });
}

const inSight = ({ page }, place) =>
  page.evaluate(
    ({ x, y }) => {
      const { left, right, bottom, top } = document.getElementById("board").bench.camera.view.value.box;
      return x > left && x < right && y > bottom && y < top;
    },
    { x: place.x, y: place.y },
  );

lesson(
  "two people tap the tray a hundred times before any answer, and each weight has its own place",
  async (room) => {
    const teacher = await room.teacher({ version: 1 });
    const people = [teacher, await room.student("Ana")];
    for (const person of people) await openTray(person);
    const tap = (button) => Array.from({ length: 50 }, () => button.click());
    await Promise.all(people.map((person) => person.button("Add weight").evaluate(tap)));
    const { parts, selected } = await teacher.until((seen) => Object.keys(seen.parts).length === 100);
    const weights = Object.values(parts);
    for (const [index, a] of weights.entries()) {
      for (const b of weights.slice(0, index))
        assert.ok(Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y)) > 0.14);
    }
    await teacher.caughtUp();
    assert.ok(await inSight(teacher, parts[selected]));
    await teacher.screenshot("tray-hundred");
  },
);

lesson(
  "a turn that is wound and let go of during a stall is kept, and a lost hold is told of",
  async (room) => {
    const hub = { x: 0, y: 1 };
    const teacher = await room.teacher({
      version: 1,
      equipment: [
        { id: "nail", at: { x: -0.5, y: 1.12 }, anchor: {} },
        { id: "peg", at: { x: 0, y: 0.88 }, anchor: {} },
        { id: "cog", at: hub, cogwheel: { teeth: 20, mass: 0.01 } },
        { id: "cord", rope: { length: 1, b_at: { x: 0, y: 1.12 } } },
      ],
      connections: [{ a: "cord.a", b: "nail.eye" }],
    });
    await teacher.press({ x: 0, y: 1.12 });
    await teacher.moveTo({ x: 0.05, y: 1.12 });
    await teacher.until(({ hands }) => hands[0]?.piece === "cord");
    const mend = await stall(teacher);
    for (const place of arc(hub, 0.12, 90, -450)) await teacher.moveTo(place);
    await teacher.page.mouse.up();
    await mend();
    const { parts } = await teacher.until(({ connections }) => connections.includes("cord.b peg.eye"));
    assert.ok(parts.cord.route.some(({ piece, sweep }) => piece === "cog" && sweep > 2 * Math.PI));

    const ana = await room.student("Ana");
    const holdThePeg = async () => {
      await ana.caughtUp();
      const { x, y } = (await ana.sees()).parts.peg;
      await ana.press({ x, y });
      await ana.moveTo({ x: x + 0.05, y });
      await ana.until(({ hands, seat }) => hands.some((hand) => hand.seat === seat && hand.piece));
    };
    await holdThePeg();
    await reset(teacher);
    await ana.reads("You have lost your hold. The bench has started afresh.");
    await ana.release();
    await holdThePeg();
    await teacher.click("Watch again");
    await teacher.click("Show the class");
    await ana.reads("You have lost your hold. A replay is being shown.");
    await ana.page.mouse.up();
    await teacher.click("Back to live");
    await ana.button("Hand").waitFor();
    await ana.seated();
    await holdThePeg();
    room.expectsOutage = true;
    await room.server.kill();
    await ana.reads("You have lost your hold. The connection broke.");
  },
);

lesson(
  "a block that has run far off can be found and changed, and a reset brings the view home",
  async (room) => {
    const teacher = await room.teacher({
      version: 1,
      gravity: 10,
      equipment: [
        { id: "nail", at: { x: -9, y: 0.5 }, anchor: {} },
        { id: "block", at: { x: -8, y: 0.03 }, velocity: { x: 24 }, block: { mass: 1, width: 0.3 } },
      ],
      surfaces: [{ a: "block", b: "floor", static_friction: 0.9, kinetic_friction: 0.9 }],
    });
    await teacher.click("Play");
    const { parts } = await teacher.until((seen) => seen.time > 3);
    assertNear(parts.block.x, 24, 0.1, "where it stops");
    await teacher.click("Fit everything in view");
    assert.ok(await inSight(teacher, parts.nail));

    await teacher.openPanel("Part");
    await teacher.page.getByLabel("Selected", { exact: true }).selectOption("block");
    await teacher.click("Fit everything in view");
    await teacher.click("Zoom out");
    assert.ok(await inSight(teacher, parts.block));
    await teacher.type("Width", "0.2");
    const { block } = (await teacher.sees()).parts;
    assert.equal(block.spec.width, 0.2);
    assertNear(block.x, parts.block.x, 1e-3, "its place");
    await teacher.screenshot("far-off");

    await reset(teacher);
    await teacher.drawn();
    assert.ok(await inSight(teacher, parts.nail));
  },
);
