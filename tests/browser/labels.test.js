import assert from "node:assert/strict";
import { carry, dragHandle, emptyBench, openTray, place } from "./builder.js";
import { SIZES, assertNear, lesson } from "./classroom.js";
import { field } from "./weighing.js";

const WORDS = "<b>Drop</b> & measure";
const said = (id, words) => (seen) => seen.parts[id]?.piece.name === words;

lesson("a label asks for its words, and is moved, turned, sized and undone", async (room) => {
  const teacher = await emptyBench(room);
  const ana = await room.student("Ana");
  const { keyboard } = teacher.page;
  await openTray(teacher);
  const id = await place(teacher, "label", { x: 0, y: 0.8 });
  // Most of these letters are shortcuts outside the field.
  await keyboard.type(WORDS);
  await keyboard.press("Enter");
  const { parts, playing } = await ana.until(said(id, WORDS));
  assert.deepEqual([Object.keys(parts), playing], [[id], false]);
  assert.equal(await teacher.page.locator(".board b").count(), 0);

  await carry(teacher, id, { x: 0.2, y: 1 });
  const handle = await teacher.page.evaluate(() =>
    document
      .getElementById("board")
      .bench.all("instruments")
      .flatMap((instrument) => instrument.stops?.() ?? [])
      .find(({ y }) => y < 1),
  );
  await dragHandle(teacher, handle, { x: 2 * handle.x - 0.2, y: 2 * handle.y - 1 });
  await keyboard.press("q");
  const label = (await ana.until((seen) => Math.abs(seen.parts[id].angle - Math.PI / 12) < 1e-3)).parts[id];
  assertNear(label.spec.height, 0.1, 0.005, "the letters' height");
  assertNear(label.x, 0.2, 0.005, "x");
  await teacher.screenshot("label");

  await field(teacher, "The label’s words").fill("Never mind");
  await keyboard.press("Escape");
  for (let step = 0; step < 3; step++) await keyboard.press("Control+z");
  await ana.until((seen) => Math.abs(seen.parts[id].x) < 0.005 && said(id, WORDS)(seen));

  await teacher.openPanel("Readings");
  assert.deepEqual(await teacher.page.locator(".panel option", { hasText: "measure" }).count(), 0);
});

lesson("on a phone, a tapped label takes its words in the bar", async (room) => {
  const teacher = await emptyBench(room, { viewport: SIZES.phone, hasTouch: true, isMobile: true });
  await teacher.button("Add").tap();
  await field(teacher, "Search the equipment").fill("note");
  await teacher.button("Add label").tap();
  await field(teacher, "The label’s words").and(teacher.page.locator(":focus")).waitFor();
  await teacher.page.keyboard.type("Start here");
  await teacher.screenshot("label-phone");
  // A tap elsewhere keeps what was typed.
  await teacher.page.touchscreen.tap(30, 200);
  await teacher.until(said("label1", "Start here"));
});
