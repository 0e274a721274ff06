// Gates, ports and the bench's totals on the page, and quick events.
import assert from "node:assert/strict";
import { SIZES, assertNear, lesson } from "./classroom.js";
import {
  addColumn,
  csvRows,
  downloadCsv,
  graph,
  numberIn,
  readout,
  recordRow,
  shows,
  slope,
  textOnce,
} from "./measure.js";

async function playUntil(teacher, seconds) {
  await teacher.click("Play");
  await teacher.until(({ time }) => time > seconds);
  await teacher.click("Pause");
  return teacher.until(({ playing }) => !playing);
}

lesson("a bump of 20 ms is graphed at every step: live, after a reload and in a replay", async (room) => {
  const [start, omega] = [0.3013, Math.PI / 0.02];
  const spring = { push_only: true, rest_length: 0.2, a_at: { y: 0.5 }, stiffness: omega ** 2 };
  const teacher = await room.teacher({
    version: 1,
    gravity: 0,
    equipment: [
      { id: "block", at: { x: -0.054 - start, y: 0.5 }, velocity: { x: 1 }, block: { mass: 1 } },
      { id: "wall", at: { x: 0.2, y: 0.5 }, anchor: {} },
      { id: "bumper", spring },
    ],
    connections: [{ a: "bumper.b", b: "wall.eye" }],
  });
  const expectBump = async () => {
    await graph(teacher, "block: horizontal net force");
    await teacher.page.waitForFunction(() => document.querySelector(".u-over"));
    let bump = [];
    for (let tries = 0; bump.length < 5 && tries < 20; tries++)
      bump = csvRows(await downloadCsv(teacher, { index: 0 })).filter(([, force]) => force !== 0);
    assert.deepEqual(
      bump.map(([time]) => Math.round(time * 240)),
      [73, 74, 75, 76, 77],
    );
    for (const [time, force] of bump) assertNear(force, -omega * Math.sin(omega * (time - start)), 3);
    assertNear(
      numberIn(await slope(teacher, "block: horizontal net force", 0.25, 0.4)),
      -2,
      0.07,
      "the impulse",
    );
  };
  await playUntil(teacher, 0.8);
  await expectBump();
  await teacher.screenshot("bump");

  await teacher.page.reload();
  await teacher.seated();
  await expectBump();

  await teacher.click("Watch again");
  await teacher.page.getByRole("heading", { level: 1, name: /^Replay/ }).waitFor();
  await teacher.until(({ time }) => time > 0.45 && time < 0.8);
  await teacher.click("Pause");
  await expectBump();
});

lesson("a gate times a falling ball, and a rod's end and the totals are read and recorded", async (room) => {
  const rod = { id: "bar", at: { x: 0.6, y: 9 }, omega: 2, rod: { mass: 3, length: 0.4 } };
  const teacher = await room.teacher({
    version: 1,
    gravity: 2,
    equipment: [
      { id: "ball", name: "Marble", at: { y: 1 }, ball: { mass: 1, radius: 0.02 } },
      { id: "gate", at: { y: 0.73 }, angle_deg: 90, photogate: {} },
      rod,
    ],
  });
  await shows(await readout(teacher, "gate", "speed through the gate"), "–");
  const { time } = await playUntil(teacher, 0.6);
  await shows(await readout(teacher, "gate", "speed through the gate"), "1.04 m/s");
  await shows(await readout(teacher, "gate", "time of the last pass"), "0.50000 s");
  const blocked = await readout(teacher, "gate", "time in the beam");
  assertNear(numberIn(await blocked.innerText()), Math.sqrt(0.29) - 0.5, 1e-6, "the time in the beam");
  await shows(await readout(teacher, "gate", "passes"), "1");
  await teacher.screenshot("gate");

  await shows(await readout(teacher, "bar", "moment of inertia"), "0.0400 kg·m²");
  await shows(await readout(teacher, "bar", "angular momentum"), "0.0800 kg·m²/s");
  await teacher.page.getByText("A point on it").click();
  await teacher.page.getByLabel("Point", { exact: true }).selectOption("b");
  const end = teacher.page.getByRole("listitem", { name: "bar, point b: horizontal velocity" });
  const vx = -0.4 * Math.sin(2 * time);
  await textOnce(end.locator("strong"), (text) => Math.abs(numberIn(text) - vx) < 1e-3);
  await teacher.screenshot("port");

  const columns = [
    ["bar, point b: horizontal velocity", vx],
    ["Whole bench: centre of mass, horizontal position", 0.45],
    ["Marble: moment of inertia", 0.4 * 0.02 ** 2],
  ];
  for (const [source] of columns) await addColumn(teacher, source);
  await recordRow(teacher, 1);
  const [row] = csvRows(await downloadCsv(teacher, { index: 0 }));
  columns.forEach(([source, value], at) =>
    assertNear(row.slice(-3)[at], value, 1e-4 * Math.abs(value), source),
  );

  const ada = await room.student("Ada", { viewport: SIZES.phone });
  await shows(await readout(ada, "gate", "speed through the gate"), "1.04 m/s");
  await ada.screenshot("gate-phone");
});
