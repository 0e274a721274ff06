// What a class writes down and sets up for measuring is neither lost nor misread.
import assert from "node:assert/strict";
import { assertNear, lesson } from "./classroom.js";
import {
  addColumn,
  card,
  csvRows,
  downloadCsv,
  graph,
  numberIn,
  play,
  recordRow,
  reset,
  setMass,
  show,
  shows,
  slope,
} from "./measure.js";
import { arrives, formGroups, openWindow, unfold } from "./teaching.js";

async function holds(person, column, row, text) {
  await person.page.waitForFunction(
    ([label, wanted]) => document.querySelector(`[aria-label="${label}"]`)?.value === wanted,
    [`${column}, row ${row}`, text],
  );
}

const hasRows = ({ page }, count) =>
  page.waitForFunction((wanted) => document.querySelectorAll(".grid tbody tr").length === wanted, count);

const points = (person, name) => person.page.getByRole("img", { name }).waitFor();

lesson("work that is typed offline is marked, outlasts a reload, and is sent", async (room) => {
  const teacher = await room.teacher("Atwood machine");
  const ana = await room.student("Ana");
  for (const source of ["light: mass", { name: "Note" }]) await addColumn(ana, source);
  await recordRow(ana, 1);
  room.expectsOutage = true;
  await room.server.kill();
  await ana.reads("The connection is lost");
  await ana.enter("Note, row 1", "it slipped");
  await recordRow(ana, 2);
  await ana.enter("Note, row 2", "better");
  await ana.reads("3 changes: not saved yet");
  assert.equal(await ana.page.getByRole("img", { name: "Not saved yet" }).count(), 2);
  await ana.screenshot("waiting");

  const address = ana.page.url();
  await ana.page.goto("about:blank");
  await room.server.start();
  await ana.page.goto(address);
  await teacher.openPanel("Table");
  await holds(teacher, "Note", 2, "better");
  assert.match(await downloadCsv(teacher, "comma"), /\r\n2,"it slipped"\r\n2,"better"\r\n$/);

  // A freeze only makes it wait, and a number that can be read two ways stays where it was typed.
  await ana.openPanel("Table");
  await teacher.click("Freeze");
  await ana.reads("The teacher has frozen the class");
  await ana.enter("light: mass (kg), row 1", "1,500 g");
  await ana.openPanel("Readings");
  await ana.openPanel("Table");
  await ana.reads("can mean 1500 g or 1.5 g");
  await ana.enter("light: mass (kg), row 1", "1500 g");
  await ana.reads("“1.5”: not saved yet");
  await teacher.click("Unfreeze");
  await holds(teacher, "light: mass (kg)", 1, "1.5");
});

lesson("a double click deletes one row, and Ctrl+Z takes back table and bench in turn", async (room) => {
  const teacher = await room.teacher("Atwood machine");
  const { keyboard } = teacher.page;
  await addColumn(teacher, { name: "Load", unit: "kg" });
  for (const row of [1, 2, 3]) {
    await teacher.button("Add a row").dblclick();
    await teacher.type(`Load (kg), row ${row}`, `${row}`);
  }
  await hasRows(teacher, 3);
  await setMass(teacher, "light", "1");
  await teacher.enter("Mass", "1,000");
  await teacher.openPanel("Table");

  const { x, y } = await teacher.button("Delete row 1").boundingBox();
  await teacher.page.mouse.click(x + 20, y + 20);
  await hasRows(teacher, 2);
  for (const press of ["down", "up"]) await teacher.page.mouse[press]({ clickCount: 2 });
  await teacher.caughtUp();
  await hasRows(teacher, 2);
  await keyboard.press("Control+z");
  await holds(teacher, "Load (kg)", 1, "1");
  assert.equal((await teacher.sees()).parts.light.spec.mass, 1);
  await keyboard.press("Control+z");
  await teacher.until(({ parts }) => parts.light.spec.mass === 2);
  await hasRows(teacher, 3);

  await teacher.click("Load (kg)");
  await teacher.page.getByLabel("Unit", { exact: true }).fill("g");
  await teacher.openPanel("Part");
  await teacher.reads("can mean 1000 or 1");
  await teacher.openPanel("Table");
  await teacher.click("Save");
  await holds(teacher, "Load (g)", 3, "3000");
  await teacher.click("Undo");
  await holds(teacher, "Load (kg)", 3, "3");

  await teacher.button("Next frame").dblclick();
  await teacher.until(({ time }) => time > 1.5 / 60);
});

lesson("a row is of one run, in its columns' units", async (room) => {
  const teacher = await room.teacher("Atwood machine");
  await addColumn(teacher, "light: mass");
  await teacher.click("light: mass (kg)");
  await teacher.enter("Unit", "cm");
  await teacher.reads("is in cm, which is no unit for light: mass");
  await teacher.type("Unit", "g");
  await play(teacher, 0.5);
  await slope(teacher, "light: vertical velocity", 0.1, 0.4);
  await reset(teacher);
  await setMass(teacher, "light", "3");
  await teacher.openPanel("Graph");
  await teacher.click("Record");
  await teacher.reads("The row is all of the last run");
  await teacher.openPanel("Table");
  await hasRows(teacher, 1);
  await teacher.screenshot("last-run");
  const [[mass, acceleration]] = csvRows(await downloadCsv(teacher, "comma"));
  assert.equal(mass, 2000);
  assertNear(acceleration, 9.8 / 3, 0.01);

  await teacher.openPanel("Part");
  await teacher.click("Delete");
  await teacher.openPanel("Graph");
  await teacher.click("Latest");
  await teacher.openPanel("Table");
  await teacher.reads("is filled from “light.set.mass”, which this bench does not have");
});

lesson("graph, ruler, arrows and the pooled plot outlast a visit and a reload", async (room) => {
  const teacher = await room.teacher("Atwood machine");
  await unfold(teacher, "Class", "Projector and preview");
  const projector = await openWindow(teacher, "Open the projector");
  const ana = await room.student("Ana");
  await formGroups(teacher, "A bench each");
  await arrives(ana, 1);
  const visit = async (bench) => {
    await teacher.click("All groups");
    await teacher.page
      .getByTitle("Go to this bench")
      .nth(1 - bench)
      .click();
    await arrives(teacher, bench);
  };
  await visit(0);
  await graph(teacher, "heavy: height");
  await show(teacher, "Force arrows", "Ruler");
  await card(teacher, "Ruler").getByRole("button", { name: "Zero" }).click();
  await play(teacher, 0.5);
  await reset(teacher);
  await visit(1);
  await teacher.page.getByRole("switch", { name: "Ruler", exact: true }).uncheck();
  await teacher.page.getByRole("switch", { name: "Force arrows", exact: true }).uncheck();
  await visit(0);
  for (const person of [teacher, projector]) await person.page.reload();
  await projector.page.getByRole("list", { name: "Key to the arrows" }).waitFor();
  await shows(card(teacher, "Ruler").locator("strong"), "0.0 cm");
  await teacher.openPanel("Graph");
  await teacher.reads("This is the run before the reset");
  assert.equal(await teacher.page.getByLabel("Reading", { exact: true }).inputValue(), "heavy.y");
  assertNear(numberIn(await slope(teacher, "light: vertical velocity", 0.1, 0.4)), 9.8 / 3, 0.01);

  for (const source of ["light: mass", "heavy: mass", "heavy: height"]) await addColumn(ana, source);
  await recordRow(ana, 1);
  await teacher.click("Results");
  await teacher.click("Show to the class");
  await teacher.button("Stop showing it").waitFor();
  await teacher.page.getByLabel("Plot", { exact: true }).selectOption({ label: "heavy: mass" });
  await points(projector, "1 points of heavy: mass against light: mass");
  await ana.openPanel("Table");
  await ana.click("light: mass (kg)");
  await ana.click("Delete column");
  await ana.click("Delete it for everybody?");
  for (const person of [teacher, projector])
    await points(person, "1 points of heavy: mass against heavy: height");
});
