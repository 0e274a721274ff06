// A scene of a teacher's own, which nobody has arranged to suit the page.
import assert from "node:assert/strict";
import { carry } from "./builder.js";
import { SIZES, assertNear, lesson } from "./classroom.js";
import { addColumn, card, play, recordRow, reset, show, shows } from "./measure.js";

const sight = (person) =>
  person.page.evaluate(() => document.getElementById("board").bench.camera.view.value.box);

const firstCell = (person) => person.page.locator(".grid input").first();

async function select(person, id) {
  await person.openPanel("Part");
  await person.page.getByLabel("Selected", { exact: true }).selectOption(id);
}

lesson("the view widens for a dropped ball unless it was moved by hand, and comes back", async (room) => {
  const teacher = await room.teacher({
    version: 1,
    equipment: [{ id: "ball", at: { y: 3 }, ball: { mass: 0.5, radius: 0.04 } }],
  });
  const [ana, ben] = [await room.student("Ana", { viewport: SIZES.phone }), await room.student("Ben")];
  await ben.click("Zoom in");
  const [first, bens] = [await sight(teacher), await sight(ben)];
  assert.ok(first.bottom > 1);
  await play(teacher, 1.5);
  for (const person of [teacher, ana]) {
    await person.until(({ playing }) => !playing);
    const { bottom, top } = await sight(person);
    assert.ok(bottom < 0 && top > 3, `It shows ${bottom} m to ${top} m`);
  }
  assert.deepEqual(await sight(ben), bens);

  await ana.page.reload();
  await ana.seated();
  await reset(teacher);
  assert.deepEqual(await sight(teacher), first);
  await ana.until(({ time }) => time === 0);
  assert.ok((await sight(ana)).top > 3);
});

lesson("a gate slides along its one free axis, fills a column, and is refused by its label", async (room) => {
  const teacher = await room.teacher({
    version: 1,
    equipment: [{ id: "gate", name: "Lower gate", at: { x: 0.25, y: 1 }, photogate: { length: 0.2 } }],
    rules: { locked: ["gate.at.x"] },
  });
  await select(teacher, "gate");
  await teacher.type("Length of the beam", "5000");
  await teacher.reads("“Length of the beam” must be from 0.01 to 10 m.");

  const ana = await room.student("Ana");
  await select(ana, "gate");
  assert.ok(!(await ana.page.getByLabel("Across, x", { exact: true }).isEditable()));
  await ana.type("Height, y", "0.8");
  const { x, y } = (await ana.sees()).parts.gate;
  assertNear(Math.hypot(x - 0.25, y - 0.8), 0, 1e-9);

  await addColumn(teacher, "Lower gate: height");
  await recordRow(teacher, 1);
  assert.equal(Number(await firstCell(teacher).inputValue()), 0.8);
});

lesson("the protractor goes with the anchor that it was put on", async (room) => {
  const teacher = await room.teacher({
    version: 1,
    equipment: [
      { id: "hook", at: { y: 1 }, anchor: {} },
      { id: "bob", at: { y: 0.4 }, ball: { mass: 0.5, radius: 0.03 } },
      { id: "string", rope: {} },
    ],
    connections: [
      { a: "string.a", b: "hook.eye" },
      { a: "string.b", b: "bob.centre" },
    ],
  });
  await select(teacher, "bob");
  await show(teacher, "Protractor");
  await teacher.click("Move");
  await carry(teacher, "hook", { x: 0.3, y: 0.7 });
  const { hook, bob } = (await teacher.sees()).parts;
  assertNear(hook.x, 0.3, 0.03);
  const degrees = (Math.atan2(bob.x - hook.x, hook.y - bob.y) * 180) / Math.PI;
  await shows(
    card(teacher, "Protractor’s angle").locator("strong"),
    `${degrees.toFixed(1).replace("-", "−")}°`,
  );

  await addColumn(teacher, "hook: height");
  await recordRow(teacher, 1);
  assertNear(Number(await firstCell(teacher).inputValue()), hook.y, 1e-3);
});

lesson("a pin has a plain name, and a phone's table cuts no number short", async (room) => {
  const points = [{ name: "pinned1", at: { x: 0.1 } }];
  const teacher = await room.teacher(
    {
      version: 1,
      equipment: [{ id: "bar", at: { x: -0.04091, y: 1 }, points, rod: { mass: 1, length: 0.5 } }],
    },
    { viewport: SIZES.phone },
  );
  await select(teacher, "bar");
  assert.equal(await teacher.page.locator('option[value="bar.pinned1"]').textContent(), "pin 1");
  for (const name of ["bar: horizontal position", "bar, point pin 1: height", "bar: height", "bar: speed"])
    await addColumn(teacher, name);
  await recordRow(teacher, 1);
  await teacher.openPanel("Part");
  await teacher.type("Across, x", "0");
  await teacher.openPanel("Table");
  assert.ok(
    await firstCell(teacher).evaluate(
      (cell) => cell.value.length > 7 && cell.scrollWidth <= cell.clientWidth,
    ),
  );
});
