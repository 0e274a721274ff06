// The data table: recorded rows, formulas, fits and exports.
import assert from "node:assert/strict";
import { once } from "node:events";
import { lesson } from "./classroom.js";
import {
  addColumn,
  card,
  cell,
  csvRows,
  downloadCsv,
  fit,
  play,
  readout,
  recordRow,
  reset,
  setMass,
  setSpeed,
  show,
  shows,
  slope,
} from "./measure.js";

const G = 9.8;

lesson("slopes recorded run by run give g, and no line joins two runs", async (room) => {
  const teacher = await room.teacher("Atwood machine");
  await addColumn(teacher, { name: "Difference", unit: "kg" });
  await setSpeed(teacher, "0.5");
  for (const [index, grams] of [100, 200, 400].entries()) {
    await setMass(teacher, "light", `${500 - grams / 2} g`);
    await setMass(teacher, "heavy", `${500 + grams / 2} g`);
    await play(teacher, 0.5);
    await reset(teacher);
    await teacher.openPanel("Graph");
    await teacher.reads("This is the run before the reset");
    await slope(teacher, "light: vertical velocity", 0, 0.45);
    await teacher.click("Record");
    await teacher.openPanel("Table");
    await teacher.type(`Difference (kg), row ${index + 1}`, `${grams} g`);
  }
  await shows(fit(teacher), "9.80 (m/s²)/kg");

  await teacher.openPanel("Graph");
  const times = csvRows(await downloadCsv(teacher, "comma")).map(([time]) => time);
  assert.deepEqual(
    times,
    [...new Set(times)].sort((a, b) => a - b),
  );
});

const SPRING = {
  version: 1,
  title: "Hooke",
  gravity: G,
  equipment: [
    { id: "hook", at: { x: 0, y: 0.9 }, anchor: {} },
    { id: "load", at: { x: 0, y: 0.68 }, weight: { mass: 0.05 } },
    { id: "coil", spring: { stiffness: 25, rest_length: 0.2, damping: 3.5 } },
  ],
  connections: [
    { a: "coil.a", b: "hook.eye" },
    { a: "coil.b", b: "load.top" },
  ],
};

lesson("the table's fit gives Hooke's law, is shared, survives a restart and exports", async (room) => {
  const teacher = await room.teacher(SPRING);
  const ana = await room.student("Ana");
  await readout(ana, "load", "height");
  await show(ana, "Ruler");
  await card(ana, "Ruler").getByRole("button", { name: "Zero" }).click();
  await addColumn(ana, "Ruler: reading");
  await readout(ana, "coil", "force");
  await ana.click("Add coil: force to the table");
  await addColumn(ana, { name: "-x" });

  await teacher.click("Play");
  for (const [index, mass] of [0.1, 0.2, 0.3].entries()) {
    await setMass(teacher, "load", `${mass}`);
    await ana.until(({ parts: { load } }) => load.spec.mass === mass);
    await ana.watches(1.6);
    await shows(card(ana, "Ruler").locator("strong"), `${((100 * mass * G) / 25).toFixed(1)} cm`);
    await recordRow(ana, index + 1);
  }
  await teacher.click("Pause");
  await shows(fit(ana), "25.0 N/m");
  await ana.type("-x, row 1", "=1+1");
  await ana.type("-x, row 2", "-9,81");
  await ana.type("-x, row 3", "<b>Zoë</b>; 李雷");
  await ana.click("Delete row 3");
  await ana.click("Put the row back");
  await ana.caughtUp();
  await teacher.openPanel("Table");
  await shows(fit(teacher), "25.0 N/m");

  // An orderly stop, which saves at once.
  room.expectsOutage = true;
  room.server.process.kill("SIGTERM");
  await once(room.server.process, "exit");
  await room.server.start();
  await ana.page.reload();
  await ana.seated();
  await ana.openPanel("Table");
  await shows(fit(ana), "25.0 N/m");
  assert.equal(await cell(ana, "-x", 3).inputValue(), "<b>Zoë</b>; 李雷");

  assert.equal(await ana.page.evaluate(() => window.isSecureContext), false);
  assert.match(
    await downloadCsv(ana, "comma"),
    /^\ufeff"Ruler: reading \(m\)","coil: force \(N\)","'-x"\r\n0\.039\d+,0\.9\d+,"'=1\+1"\r\n0\.078\d+,1\.9\d+,-9\.81\r\n/,
  );
  assert.match(await downloadCsv(ana, "semicolon"), /;-9,81\r\n0,117\d+;2,9\d+;"<b>Zoë<\/b>; 李雷"\r\n$/);

  await ana.type("-x, row 1", "x".repeat(101));
  await ana.reads("at most 100 characters");
  await ana.click("Delete all rows");
  assert.equal(await ana.page.getByRole("button", { name: "Delete row" }).count(), 3);
  await ana.click("Delete them for everybody?");
  await ana.button("Delete row 1").waitFor({ state: "detached" });
});

lesson("a row that is put back has what was typed in it just before, on a slow connection", async (room) => {
  const teacher = await room.teacher("Atwood machine");
  for (const source of ["light: mass", { name: "Note" }]) await addColumn(teacher, source);
  await recordRow(teacher, 1);
  room.server.process.kill("SIGSTOP");
  await teacher.enter("Note, row 1", "it slipped");
  await teacher.click("Delete row 1");
  room.server.process.kill("SIGCONT");
  await teacher.click("Put the row back");
  await teacher.caughtUp();
  assert.match(await downloadCsv(teacher, "comma"), /\r\n2,"it slipped"\r\n$/);
});

lesson("a formula column fills old and new rows, and follows what is retyped or deleted", async (room) => {
  const teacher = await room.teacher("Atwood machine");
  const holds = async (row, text) => {
    const field = await cell(teacher, "Difference (kg)", row).elementHandle();
    await teacher.page.waitForFunction(([{ value }, wanted]) => value === wanted, [field, text]);
  };
  for (const source of [{ name: "Note" }, "light: mass", "heavy: mass"]) await addColumn(teacher, source);
  await recordRow(teacher, 1);
  await addColumn(teacher, { name: "Difference", unit: "kg", formula: "=c - b" });
  await holds(1, "2.000");
  await setMass(teacher, "heavy", "2.5");
  await recordRow(teacher, 2);
  await teacher.type("light: mass (kg), row 1", "250 g");
  await holds(1, "3.750");

  await teacher.page.getByRole("button", { name: "B light: mass (kg)" }).click();
  await teacher.click("Delete column");
  await teacher.click("Delete it for everybody?");
  await teacher.reads("The formula of “Difference” uses this column");
  await teacher.click("A Note");
  await teacher.click("Delete column");
  await teacher.click("Delete it for everybody?");
  await teacher.click("C=B-A Difference (kg)");
  await teacher.type("Formula", "B - A)");
  await teacher.reads("A “(” is missing");
  await teacher.screenshot("formula");
  assert.deepEqual(csvRows(await downloadCsv(teacher, "comma")), [
    [0.25, 4, 3.75],
    [2, 2.5, 0.5],
  ]);
});
