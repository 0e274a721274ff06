// Values that are more than a number in a piece: names, pairs, the view, and what may be left empty.
import assert from "node:assert/strict";
import { assertNear, lesson } from "./classroom.js";
import { inspect } from "./looks.js";
import { play } from "./measure.js";
import { field } from "./weighing.js";

const PUCKS = {
  version: 1,
  equipment: [
    { id: "p_1", at: { x: -0.3, y: 0.5 }, velocity: { x: 1 }, ball: { mass: 1, radius: 0.1 } },
    { id: "p_2", name: "the red puck", at: { x: 0.1, y: 0.5 }, ball: { mass: 3, radius: 0.1 } },
  ],
  surfaces: ["p_1", "p_2"].map((a) => ({ a, b: "floor" })),
};

async function select(person, id) {
  await person.openPanel("Part");
  await field(person, "Selected").selectOption(id);
}

async function pairOf(person) {
  await person.caughtUp();
  return person.page.evaluate(() =>
    document.getElementById("board").bench.moment.scene.surfaces.find(({ b }) => b !== "floor"),
  );
}

lesson("a part's name is typed, stays text, and stands for its id", async (room) => {
  const teacher = await room.teacher(PUCKS);
  const ana = await room.student("Ana");
  await select(teacher, "p_1");
  await teacher.type("Name", " <b>Zoë's</b> {puck} ");
  const name = "<b>Zoë's</b> {puck}";
  await field(teacher, "For students: Mass").selectOption("hidden");
  await teacher.page.getByRole("group", { name: "Selected part" }).getByText(name, { exact: true }).waitFor();

  await select(ana, "p_2");
  await field(ana, "Selected").getByText(`${name} (ball)`).waitFor({ state: "attached" });
  for (const panel of ["Part", "Readings", "Graph", "Table", "Show", "Bench"]) {
    await ana.openPanel(panel);
    assert.doesNotMatch(await ana.page.locator(".bench").textContent(), /p_[12]/, panel);
  }
  await teacher.openPanel("Bench");
  await teacher.button(`Reveal mass of ${name}`).waitFor();

  await select(teacher, "p_2");
  await teacher.type("Name", "");
  await ana.until(({ parts }) => parts.p_2.piece.name === "");
  await teacher.reads("p_2 is selected");
  await teacher.click("Undo");
  await teacher.reads("the red puck is selected");
});

lesson("seen from above, two pucks that are made sticky go on as one", async (room) => {
  const teacher = await room.teacher(PUCKS);
  const ana = await room.student("Ana");
  await teacher.openPanel("Bench");
  await field(teacher, "Seen from").selectOption("Above");
  await field(teacher, "With").selectOption("the red puck");
  await teacher.type("Contact stiffness", "20 kN/m");
  assert.equal((await pairOf(teacher)).stiffness, 20000);
  await inspect(teacher, "contacts", true);
  // The click takes the number too, before the server has answered for it.
  await field(teacher, "Bounce, 0 to 1").fill("0.5");
  await field(teacher, "They stick together").click();
  const { restitution, stiffness, sticky } = await pairOf(teacher);
  assert.deepEqual([restitution, stiffness, sticky], [0.5, undefined, true]);

  await play(teacher, 0.5);
  await teacher.caughtUp();
  const { parts, connections } = await teacher.sees();
  assert.equal(connections.length, 1);
  for (const { vx, y } of Object.values(parts)) {
    assertNear(vx, 1 / (1 + 3), 2e-3, "the shared speed");
    assertNear(y, 0.5, 1e-3, "the place");
  }

  await ana.openPanel("Bench");
  await field(teacher, "For students: Gravity, g").selectOption("locked");
  await field(teacher, "For students: They stick together").selectOption("hidden");
  await field(ana, "They stick together").waitFor({ state: "detached" });
  assert.equal(await field(ana, "Contact stiffness").inputValue(), "?");
  assert.ok(await field(ana, "Seen from").isDisabled());

  // From the side this is under the floor, so the choice is refused and goes back.
  await teacher.click("Reset");
  await select(teacher, "p_1");
  await teacher.type("Away, y", "-1");
  await teacher.openPanel("Bench");
  await field(teacher, "Seen from").selectOption("The side");
  await teacher.page.locator(".notices").getByText("p_1").waitFor();
  assert.equal(await field(teacher, "Seen from").locator(":checked").innerText(), "Above");
});

lesson("a rope's stiffness is emptied, and a launcher from the tray is loaded and fires", async (room) => {
  const teacher = await room.teacher("Empty bench");
  await teacher.click("Add");
  await teacher.openPanel("Part");
  await teacher.click("Add elastic rope");
  await teacher.type("Stiffness", "");
  await teacher.until(({ parts }) => parts.rope1.spec.stiffness === undefined);
  assert.equal(await field(teacher, "Stiffness").getAttribute("placeholder"), "Does not stretch");
  await teacher.click("Delete");

  await teacher.click("Add launcher");
  await teacher.button("Load").dblclick();
  await teacher.caughtUp();
  const { parts, connections } = await teacher.sees();
  assert.deepEqual(
    [Object.keys(parts), connections],
    [["launcher1", "ball1"], ["ball1.centre launcher1.muzzle"]],
  );
  await teacher.click("Next frame");
  const flown = await teacher.until(({ time }) => time > 0);
  assertNear(flown.parts.ball1.vx, 3 * Math.cos(Math.PI / 4), 2e-3, "the speed across");
});
