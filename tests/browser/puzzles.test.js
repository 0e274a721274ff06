// Puzzles with racks, ratchets and elastic, solved by a finger within what a phone shows.
import assert from "node:assert/strict";
import { SIZES, lesson } from "./classroom.js";
import { fingersOf } from "./fingers.js";

async function onAPhone(room, title) {
  await room.teacherWithPlan(title);
  const ana = await room.student("Ana", { viewport: SIZES.phone, hasTouch: true, isMobile: true });
  const { parts } = await ana.watches(2);
  const { touch, stroke } = await fingersOf(ana);
  const finger = async (type, place) => {
    const point = await ana.toScreen(place);
    assert.ok(point.x > 0 && point.x < SIZES.phone.width, `${place.x} m is off the screen`);
    await touch(type, [point]);
  };
  let at = parts.rope.cord.at(-1);
  await finger("touchStart", at);
  /** Leads the rope's end on, at the pace of the bench's clock. */
  const lead = async (to) => {
    const from = at;
    const { time: start } = await ana.sees();
    const seconds = Math.hypot(to.x - from.x, to.y - from.y) / 0.6;
    for (let share = 0; share < 1;) {
      share = Math.min(((await ana.sees()).time - start) / seconds, 1);
      at = { x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) };
      await finger("touchMove", at);
    }
  };
  return { ana, lead, lift: () => touch("touchEnd", []), stroke };
}

lesson("a finger backs the rack up, and then drives it", async (room) => {
  const { ana, lead, lift } = await onAPhone(room, "End of the line");
  await lead({ x: 0.3, y: 0.5 });
  await ana.until(({ parts }) => parts.rack.x > 0.4);
  await lead({ x: -1.25, y: 0.5 });
  await lift();
  await ana.reads("Solved!");
  await ana.screenshot("puzzle-rack");
});

lesson("a finger winds up the toy, and the knife sets it off", async (room) => {
  const { ana, lead, lift, stroke } = await onAPhone(room, "Wind-up toy");
  await lead({ x: 0.45, y: 0.03 });
  await ana.until(({ parts }) => parts.drum.angle < -2 * Math.PI);
  await lift();
  await ana.watches(1);
  await ana.reads("0 of 1 turning as marked");
  await ana.screenshot("puzzle-wound-up");
  await ana.click("Knife");
  await stroke([0.8, 1, 1.2].map((y) => ({ x: 0.05, y })));
  await ana.reads("Solved!");
});
