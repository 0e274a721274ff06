// What a scene's rules leave a student, and puzzles.
import assert from "node:assert/strict";
import { inspect } from "./looks.js";
import { SIZES, lesson } from "./classroom.js";
import { addColumn, downloadCsv, readout, show, shows, writtenOnBench } from "./measure.js";
import { arc } from "./person.js";

const field = (person, label) => person.page.getByLabel(label, { exact: true });
const toggle = (person, name) => person.page.getByRole("switch", { name, exact: true });
const tools = (person) => person.page.getByRole("navigation", { name: "Tools" }).getByRole("button");

async function select(person, id) {
  await person.openPanel("Part");
  await field(person, "Selected").selectOption(id);
}

/** A teacher and a student who may touch the teacher's bench. */
async function pair(room, scene) {
  const teacher = await room.teacher(scene);
  const ana = await room.student("Ana");
  await ana.page.waitForFunction(() => document.getElementById("board").bench.source.mayTouch.value);
  return { teacher, ana };
}

lesson("withheld tools go, and locked values can only be read", async (room) => {
  const { teacher, ana } = await pair(room, "Atwood machine");
  await ana.click("Knife");
  await select(ana, "heavy");
  await teacher.openPanel("Bench");
  for (const name of ["Cut with the knife", "Add and delete parts", "Undo", "Draw and lengthen ropes"]) {
    await toggle(teacher, name).click();
  }
  await ana.button("Rope").waitFor({ state: "detached" });
  assert.deepEqual(await tools(ana).allInnerTexts(), ["Hand", "Move"]);
  assert.equal(await ana.button("Hand").getAttribute("aria-pressed"), "true");
  assert.equal(await ana.button("Delete").count(), 0);
  assert.ok(await teacher.button("Knife").isEnabled());

  await select(teacher, "heavy");
  await field(teacher, "For students: Mass").selectOption("locked");
  await ana.page.locator("input[readonly]").first().waitFor();
  assert.equal(await field(ana, "Mass").isEditable(), false);
  assert.equal(await field(ana, "Mass").inputValue(), "4");
  await ana.type("Size", "7 cm");
  await teacher.type("Mass", "5");
  await ana.until(({ parts: { heavy } }) => heavy.spec.mass === 5 && heavy.spec.size === 0.07);

  await toggle(teacher, "Lock all of it, and its place").click();
  await ana.button("Turn clockwise").waitFor({ state: "detached" });
  assert.equal(await field(ana, "Height, y").isEditable(), false);
  await teacher.openPanel("Bench");
  await teacher.click("Unlock all of heavy");
  await ana.button("Turn clockwise").waitFor();
  assert.equal(await field(ana, "Mass").isEditable(), false);

  // With nothing left to take hold of, a tap still selects.
  for (const name of ["Pull ropes", "Pull other parts", "Move and turn parts"])
    await toggle(teacher, name).click();
  await tools(ana).first().waitFor({ state: "detached" });
  await ana.stroke([(await ana.sees()).parts.light]);
  await ana.until(({ selected }) => selected === "light");
});

const SECRETS = {
  version: 1,
  title: "Secrets",
  gravity: 3.7,
  equipment: [
    { id: "wheel", at: { x: 0, y: 1.2 }, pulley: { radius: 0.1, mass: 0.3 } },
    { id: "known", at: { x: -0.1, y: 0.3 }, weight: { mass: 2, size: 0.1 } },
    { id: "mystery", at: { x: 0.1, y: 0.8 }, weight: { mass: 2.7, size: 0.1 } },
    { id: "cord", rope: { around: [{ wheel: "wheel", way: "CW" }] } },
    { id: "drive", at: { x: -0.6, y: 0.7 }, cogwheel: { teeth: 24, module: 0.01, brake_torque: 0.4 } },
  ],
  connections: [
    { a: "cord.a", b: "known.top" },
    { a: "cord.b", b: "mystery.top" },
  ],
  rules: { hidden: ["wheel.pulley.mass", "drive.cogwheel.brake_torque", "scene.surfaces"] },
};

lesson("what is hidden is a question mark, and never a zero or a default", async (room) => {
  const { teacher, ana } = await pair(room, SECRETS);
  for (const source of ["mystery: mass", "Whole bench: g", "known: acceleration", "known: mass"]) {
    await addColumn(ana, source);
  }
  await select(teacher, "mystery");
  await field(teacher, "For students: Mass").selectOption("hidden");
  await teacher.openPanel("Bench");
  await field(teacher, "For students: Gravity, g").selectOption("hidden");
  await readout(teacher, "cord", "tension");
  await toggle(teacher, "Tension").click();
  await readout(teacher, "known", "speed");
  await toggle(teacher, "Position and speed").click();
  await teacher.reads("7 hidden from students");
  await teacher.click("Next frame");
  await ana.until(({ time }) => time > 0);

  await select(ana, "mystery");
  for (const label of ["Mass", "Static friction"]) assert.equal(await field(ana, label).inputValue(), "?");
  await ana.openPanel("Bench");
  assert.equal(await field(ana, "Gravity, g").inputValue(), "?");

  await show(ana, "Force arrows", "Energy bars", "Tension in each strand");
  await ana.reads("The energy is hidden");
  await ana.reads("The forces are hidden");
  assert.deepEqual((await writtenOnBench(ana)).filter((text) => !text.endsWith(" cm")).sort(), [
    "2 kg",
    "24",
    "?",
    "? N",
    "? kg",
    "brake ? N·m",
  ]);
  assert.ok((await writtenOnBench(teacher)).includes("brake 0.4 N·m"));

  await ana.openPanel("Graph");
  const graphable = (await field(ana, "Reading").locator("option").allInnerTexts()).join("\n");
  assert.match(graphable, /mystery: vertical velocity/);
  // These follow from masses and motions that are not hidden.
  const rest = graphable.replace(/known: moment of inertia|drive: angular momentum/g, "");
  assert.doesNotMatch(rest, /known|acceleration|net force|momentum|tension|energy/);

  await ana.openPanel("Table");
  await ana.click("Record this row");
  await ana.reads("what is hidden cannot be recorded");
  assert.match(await downloadCsv(ana, "comma"), /\r\n,,,2\r\n$/);

  await select(ana, "mystery");
  await select(teacher, "mystery");
  await inspect(ana, "rules-student", true);
  for (const [size, viewport] of Object.entries(SIZES)) {
    await teacher.page.setViewportSize(viewport);
    await inspect(teacher, `${size}-rules`, size === "chromebook");
  }
  await teacher.openPanel("Bench");
  await teacher.click("Reveal mass of mystery");
  await ana.until(({ parts }) => parts.mystery.spec.mass === 2.7);
  assert.equal(await field(ana, "Mass").inputValue(), "2.7");
});

lesson("a student solves the first puzzle by pointer", async (room) => {
  const teacher = await room.teacherWithPlan("First turn");
  const ana = await room.student("Ana");
  const card = ana.page.getByRole("group", { name: "Puzzle" }).getByRole("status");
  await shows(card, "0 of 1 turning as marked");
  assert.deepEqual(await tools(ana).allInnerTexts(), ["Hand", "Knife"]);
  await inspect(ana, "puzzle", true);

  const { wheel, rope } = (await ana.until(({ playing }) => playing)).parts;
  await ana.press(rope.cord.at(-1));
  const below = { x: wheel.x - 0.17, y: wheel.y - 0.2 };
  await ana.moveTo(below, 10);
  await ana.until(({ hands }) => hands.some(({ grip }) => grip?.y > below.y - 0.03));
  // Round and round: the first turns wind the rope on, and the rest drive the wheel.
  const lap = await Promise.all(arc(wheel, 0.17, 180, -180).map((place) => ana.toScreen(place)));
  for (let laps = 0; laps < 15 && (await card.innerText()) !== "Solved!"; laps++) {
    for (const { x, y } of lap) await ana.page.mouse.move(x, y, { steps: 3 });
  }
  await shows(card, "Solved!");
  await ana.release();
  await ana.screenshot("puzzle-solved");
  await teacher.reads("Solved");

  const { run } = await ana.sees();
  await ana.click("Reset");
  await ana.until((seen) => seen.run > run && seen.playing);
  await shows(card, "0 of 1 turning as marked");
});
