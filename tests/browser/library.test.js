// A student follows the library's tasks on the page, and the prepared table gives the line that the notes promise.
import assert from "node:assert/strict";
import { carry, drawRope, latched } from "./builder.js";
import { assertNear, lesson } from "./classroom.js";
import { atStep } from "./lab.js";
import { cell, numberIn } from "./measure.js";
import { arc } from "./person.js";

async function play(student, seconds) {
  await student.click("Play");
  await student.watches(seconds);
  await student.click("Pause");
  await student.until(({ playing }) => !playing);
}

async function reset(student) {
  const { run } = await student.sees();
  await student.click("Reset");
  await student.until((seen) => seen.run > run);
}

async function set(student, piece, label, value) {
  await student.openPanel("Part");
  await student.page.getByLabel("Selected", { exact: true }).selectOption(piece);
  await student.type(label, `${value}`);
}

async function record(student) {
  await student.openPanel("Table");
  const row = (await student.page.getByRole("button", { name: /^Delete row/ }).count()) + 1;
  await student.click("Record this row");
  await student.button(`Delete row ${row}`).waitFor();
  assert.doesNotMatch(await student.page.locator(".notices").innerText(), /no value/);
  return row;
}

async function assertSlope(student, expected, share = 0.01) {
  const fit = student.page.getByRole("status", { name: "Straight-line fit" }).locator("strong");
  assertNear(numberIn(await fit.innerText()), expected, share * Math.abs(expected), "the slope");
}

const plotInverse = (student) => student.page.getByLabel("Power of the horizontal axis").selectOption("-1");

for (const { name, title, piece, label, values, seconds, expected } of [
  {
    name: "belts",
    title: "Measure it, then cross it",
    piece: "motor",
    label: "Motor speed",
    values: [-30, -90],
    seconds: 1,
    expected: 0.2,
  },
  {
    name: "winch",
    title: "Measure the torque",
    piece: "load",
    label: "Mass",
    values: [2, 10],
    seconds: 0.3,
    expected: 0.05,
  },
]) {
  lesson(`${name}: typing "${label}" and recording gives the line`, async (room) => {
    const { student } = await atStep(room, name, title);
    for (const value of values) {
      await set(student, piece, label, value);
      await play(student, seconds);
      await record(student);
      await reset(student);
    }
    await assertSlope(student, expected);
  });
}

lesson("tackle: ropes drawn as the tasks say give the weight", async (room) => {
  const { student, goTo } = await atStep(room, "tackle", "Two strands");
  const thread = async (strands, stroke) => {
    const { parts } = await student.sees();
    await drawRope(student, [...stroke(parts), { x: parts.meter.x, y: parts.meter.y + 0.1 }]);
    await play(student, 0.3);
    await student.type(`Strands, row ${await record(student)}`, `${strands}`);
  };
  await thread(2, ({ beam, lower, upper }) => [
    beam,
    ...arc(lower, 0.15, 180, 360),
    ...arc(upper, 0.15, 180, 0),
  ]);
  await goTo("Three strands");
  await thread(3, ({ lower, upper_left: left, upper_right: right }) => [
    { x: lower.x, y: lower.y + 0.19 },
    ...arc(left, 0.1, 0, 180),
    ...arc(lower, 0.17, 180, 360),
    ...arc(right, 0.12, 180, 0),
  ]);
  await plotInverse(student);
  await assertSlope(student, 117.6);
});

lesson("gears: a wheel dragged into mesh turns once for the motor's three", async (room) => {
  const { student } = await atStep(room, "gears", "Count the turns");
  await carry(student, "large", { x: -0.35, y: 0.45 }, { ready: latched });
  for (let rows = 0; rows < 2; rows++) {
    await play(student, 0.5);
    await record(student);
  }
  await assertSlope(student, -3);
});

async function recordStretch(student, from, to) {
  await student.openPanel("Graph");
  await student.enter("From", `${from}`);
  await student.enter("To", `${to}`);
  await student.button("Record").first().click();
  await student.caughtUp();
}

lesson("rolling: one stretch gives both the torque and the angular acceleration", async (room) => {
  const { student } = await atStep(room, "rolling", "Spin up a wheel");
  for (const load of [0.05, 0.4]) {
    await set(student, "load", "Mass", load);
    await play(student, 1.2);
    await recordStretch(student, 0.1, 0.8);
    await reset(student);
  }
  await student.openPanel("Table");
  await assertSlope(student, 0.045);
});

lesson("resonance: a settled swing gives the peak, and a chain's rows their own line", async (room) => {
  const { student, goTo } = await atStep(room, "resonance", "Draw the resonance curve");
  await set(student, "driver", "Frequency", 1.25);
  await play(student, 8);
  await recordStretch(student, 6, 8);
  await student.openPanel("Table");
  assertNear(numberIn(await cell(student, "Amplitude (cm)", 1).inputValue()), 10.2, 0.2, "the amplitude");

  await goTo("Tighten it");
  for (const [tension, frequency] of [
    [2.4, 1],
    [5.4, 1.5],
  ]) {
    await set(student, "puller", "Force right", tension);
    await set(student, "driver", "Frequency", frequency);
    await play(student, 0.3);
    await student.openPanel("Table");
    await student.click("Record this row");
    await student.caughtUp();
  }
  await assertSlope(student, 0.417);
});

lesson("machines: each is finished by one drag", async (room) => {
  const { student, goTo } = await atStep(room, "machines", "Build a pump");
  await carry(student, "link", { x: 0.288, y: 0.408 }, { ready: latched });
  await play(student, 0.5);
  const { wheel, piston } = (await student.sees()).parts;
  const [across, up] = [0.08 * Math.cos(wheel.angle), wheel.y + 0.08 * Math.sin(wheel.angle)];
  assertNear(Math.hypot(piston.x - across, piston.y - up), 0.4, 0.002, "the rod's reach");
  assertNear(piston.y, wheel.y, 0.015, "the piston's height");

  await goTo("A rack and pinion");
  await carry(student, "pinion", { x: 0.01, y: 0.29 }, { ready: latched });
  for (const teeth of [10, 30]) {
    await set(student, "pinion", "Teeth", teeth);
    await play(student, 0.3);
    await record(student);
    await reset(student);
  }
  await assertSlope(student, 31.4);

  await goTo("A winch that holds");
  await carry(student, "pinion", { x: 0.37, y: 0.9 }, { ready: latched });
  await play(student, 0.3);
  await reset(student);
  await set(student, "pinion", "Greatest torque", 1.1);
  await student.page.getByLabel("Selected", { exact: true }).selectOption("drum");
  await student.page.getByLabel("Ratchet", { exact: true }).selectOption({ label: "Clockwise only" });
  await play(student, 1);
  assert.ok((await student.sees()).parts.load.y > 0.28);

  await goTo("A planetary gear");
  await carry(student, "arm", { x: 0.11, y: 0.41 }, { ready: latched });
  await play(student, 1);
  const { sun, arm } = (await student.sees()).parts;
  assertNear(sun.omega / arm.omega, 4, 0.02, "the ratio");
});
