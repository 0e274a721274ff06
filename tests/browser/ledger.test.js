import assert from "node:assert/strict";
import { assertNear, lesson } from "./classroom.js";
import { addColumn, graph, numberIn, recordRow, reset, show, shows, slope, slopeShown } from "./measure.js";

const bar = (person, name) =>
  person.page.getByRole("list", { name: "Energy" }).getByRole("listitem").filter({ hasText: name });
const joules = (person, name) => bar(person, name).locator("strong");
const drawnBar = (person, name) => bar(person, name).locator(".track div").boundingBox();

lesson(
  "a block slides to rest, its energy turns thermal, and a hand's work adds to the total",
  async (room) => {
    const block = { id: "block", at: { x: -0.3, y: 0.03 }, velocity: { x: 2 }, block: { mass: 1 } };
    const teacher = await room.teacher({ version: 1, gravity: 10, equipment: [block] });
    await show(teacher, "Energy bars");
    await shows(joules(teacher, "Total"), "2.30 J");
    const level = await drawnBar(teacher, "Total");

    await teacher.click("Play");
    await shows(joules(teacher, "Thermal"), "2.00 J");
    await shows(joules(teacher, "Total"), "2.30 J");
    assertNear((await drawnBar(teacher, "Total")).width, level.width, 1, "the total's bar");
    assert.equal(await bar(teacher, "Work put in").count(), 0);
    await graph(teacher, "Whole bench: thermal energy");
    await teacher.screenshot("ledger-slide");
    await addColumn(teacher, "Whole bench: thermal energy");
    await recordRow(teacher, 1);
    assertNear(numberIn(await teacher.page.getByLabel(/thermal energy.*, row 1/).inputValue()), 2, 0.01);

    await teacher.click("Fit everything in view");
    const { x, y } = (await teacher.sees()).parts.block;
    await teacher.press({ x, y });
    await teacher.moveTo({ x, y: y + 0.3 }, 30);
    await teacher.until(({ parts }) => parts.block.y > 0.32);
    await teacher.watches(1);
    const [total, work] = [await drawnBar(teacher, "Total"), await drawnBar(teacher, "Work put in")];
    assertNear(work.x + work.width, total.x + total.width, 1, "the end of the work's bar");
    const read = async (name) => numberIn(await joules(teacher, name).innerText());
    assertNear(await read("Work put in"), 3, 0.15, "the work");
    assertNear((await read("Total")) - (await read("Work put in")), 2.3, 0.03, "the total less the work");
    await teacher.screenshot("ledger-work");
    await teacher.release();

    await reset(teacher);
    await shows(joules(teacher, "Thermal"), "0.00 J");
  },
);

lesson("the graph of a cart's force shows a collision, and its area is the impulse", async (room) => {
  const cart = (id, x, speed) => ({ id, at: { x, y: 0.04 }, velocity: { x: speed }, cart: { mass: 1 } });
  const teacher = await room.teacher({
    version: 1,
    equipment: [cart("left", -0.4, 0.6), cart("right", 0.1, 0)],
    surfaces: [{ a: "left", b: "right", restitution: 1 }],
  });
  await teacher.click("Play");
  await teacher.until(({ time }) => time > 1.2);
  await teacher.click("Pause");
  const area = slopeShown(teacher);
  await slope(teacher, "left: horizontal net force", 0.3, 0.9);
  await shows(area, "−0.600 N·s");
  await teacher.screenshot("impulse");
  await graph(teacher, "right: horizontal net force");
  await shows(area, "0.600 N·s");
  await teacher.click("Record");
  await teacher.openPanel("Table");
  assertNear(numberIn(await teacher.page.getByLabel(/area under.*, row 1/).inputValue()), 0.6, 0.002);
});
