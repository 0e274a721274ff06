// Slips of the pen in a scene's rules, and slips of the hand.
import assert from "node:assert/strict";
import { SIZES, lesson } from "./classroom.js";
import { inspect } from "./looks.js";
import { card, cell, play, recordRow, show } from "./measure.js";

const SLIPPED = {
  version: 1,
  title: "Two loads",
  equipment: [
    { id: "other", at: { x: -0.3, y: 0.4 }, weight: { mass: 3, size: 0.1 } },
    { id: "load", at: { x: 0.3, y: 0.4 }, weight: { mass: 7, size: 0.1 } },
  ],
  rules: { hidden: ["laod.weight.mass"], locked: ["other.block.mass"] },
};

lesson("slips in rules are mended, a slip of the hand is none, and a change is put back", async (room) => {
  const teacher = await room.teacher("Atwood machine");
  const ana = await room.student("Ana");
  await teacher.openPanel("Bench");
  await teacher.chooseFile(
    "Import, replacing this bench",
    "loads.json",
    Buffer.from(JSON.stringify(SLIPPED)),
  );
  const veiled = await ana.until(({ parts }) => parts.load);
  assert.deepEqual([veiled.parts.load.spec.mass, veiled.parts.other.spec.mass], [0, 0]);

  await teacher.click("Play");
  await teacher.until(({ parts }) => parts.load.y < 0.06);
  await teacher.click("Pause");
  const { load } = (await ana.until(({ playing }) => !playing)).parts;
  const { x, y } = await ana.toScreen(load);
  await ana.press(load);
  await ana.page.mouse.move(x + 6, y - 5);
  await ana.caughtUp();
  const slipped = await ana.sees();
  assert.ok(slipped.selected === "load" && slipped.hands.every(({ piece }) => !piece));
  await ana.release();

  await ana.stroke([load, { x: 0, y: 0.2 }]);
  await teacher.button("Undo Ana’s change").waitFor();
  for (const size of ["phone", "chromebook"]) {
    await teacher.page.setViewportSize(SIZES[size]);
    await teacher.page.getByText("Rules to mend").scrollIntoViewIfNeeded();
    await inspect(teacher, `slips-${size}`);
  }
  await teacher.click("Hide mass of load");
  await teacher.page.getByRole("group", { name: "other.block.mass" }).getByText("Drop the rule").click();
  await ana.until(({ parts }) => parts.other.spec.mass === 3 && parts.load.spec.mass === 0);
  await teacher.page.getByText("Rules to mend").waitFor({ state: "detached" });

  await teacher.click("Undo Ana’s change");
  await teacher.click("Reset");
  await ana.until(({ parts }) => Math.abs(parts.load.x - 0.3) + Math.abs(parts.load.y - 0.4) < 1e-3);
});

lesson("a row of a run whose mystery part has since been removed keeps its secret", async (room) => {
  const teacher = await room.teacher({ ...SLIPPED, rules: { hidden: ["load.weight.mass"] } });
  const ana = await room.student("Ana");
  const command = (action) =>
    teacher.page.evaluate(
      (each) => document.getElementById("board").bench.lesson.command(each).then(Boolean),
      action,
    );
  for (const value of [
    { label: "m", unit: "kg", source: "load.set.mass" },
    { label: "t", unit: "s", source: ".stopwatch" },
  ])
    await command({ case: "changeTable", value: { change: { case: "putColumn", value } } });
  await show(teacher, "Stopwatch");
  await card(teacher, "Stopwatch").getByRole("button", { name: "Start" }).click();
  await play(teacher, 0.5);
  await command({ case: "remove", value: { piece: "load" } });
  await teacher.until(({ parts }) => !parts.load);

  await recordRow(teacher, 1);
  assert.equal(await cell(teacher, "m (kg)", 1).inputValue(), "7");
  await ana.openPanel("Table");
  assert.equal(await cell(ana, "m (kg)", 1).inputValue(), "?");
});
