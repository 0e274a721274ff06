// Instruments that scatter, a value of its own for each group, and answers that are called right or wrong.
import assert from "node:assert/strict";
import { SIZES, assertNear, lesson } from "./classroom.js";
import { inspect } from "./looks.js";
import {
  card,
  cell,
  csvRows,
  downloadCsv,
  numberIn,
  play,
  readout,
  recordRow,
  reset,
  show,
  shows,
  slope,
  step,
  textOnce,
  writtenOnBench,
} from "./measure.js";
import { arrives, formGroups, openWindow, spread, unfold } from "./teaching.js";
import { field, importPlan } from "./weighing.js";

const hanging = {
  gravity: 10,
  equipment: [
    { id: "hook", at: { y: 1 }, anchor: {} },
    { id: "meter", at: { y: 0.92 }, force_meter: { length: 0.16 } },
    { id: "load", at: { y: 0.82 }, weight: { mass: 0.25 } },
  ],
  connections: [
    { a: "hook.eye", b: "meter.a" },
    { a: "meter.b", b: "load.top" },
  ],
};

async function begin(room, own) {
  const teacher = await room.atDesk();
  await importPlan(teacher, { version: 1, title: "Unsure", steps: [{ title: "Weigh it", ...own }] });
  await teacher.click("Start the lesson");
  return room.seat(teacher);
}

const verdict = (person) => person.page.locator(".verdict");

lesson("a scattered meter reads alike everywhere, and its repeats give a mean", async (room) => {
  const accuracies = [
    { source: "meter.force", resolution: 0.001, scatter: 0.2 },
    { source: ".ruler", resolution: 0.01 },
    { source: ".stopwatch", resolution: 0.5 },
  ];
  const columns = [
    { label: "Mass", unit: "kg", source: "load.set.mass" },
    { label: "Pull", unit: "N", source: "meter.force" },
  ];
  const teacher = await begin(room, { setting: "TOGETHER", scene: { ...hanging, accuracies }, columns });
  const ana = await room.student("Ana");
  const pulls = [];
  for (const row of [1, 2, 3, 4]) {
    await reset(teacher);
    await step(teacher, 2);
    await teacher.caughtUp();
    const pull = await (await readout(teacher, "meter", "force")).innerText();
    assert.match(pull, /^\d\.\d{3} N$/);
    await shows(await readout(ana, "meter", "force"), pull);
    assert.ok((await writtenOnBench(ana)).includes(pull), pull);
    await recordRow(ana, row);
    assert.equal(`${await cell(ana, "Pull (N)", row).inputValue()} N`, pull);
    pulls.push(numberIn(pull));
  }
  assert.equal(new Set(pulls).size, 4);
  assert.deepEqual(
    csvRows(await downloadCsv(ana, { index: 0 })).map(([, pull]) => pull),
    pulls,
  );

  const mean = pulls.reduce((sum, pull) => sum + pull) / 4;
  const error = Math.sqrt(pulls.reduce((sum, pull) => sum + (pull - mean) ** 2, 0) / 12);
  assertNear(mean, 2.5, 0.4);
  const [mass, count, both] = await ana.page.locator(".means td").allTextContents();
  assert.deepEqual([mass, count], ["0.25", "4"]);
  assertNear(numberIn(both), mean, error / 3, "the mean");
  assertNear(numberIn(both.split("±")[1]), error, error / 3, "its error");
  await ana.page.locator(".means").scrollIntoViewIfNeeded();
  await inspect(ana, "means", true);

  await ana.page.reload();
  await ana.seated();
  await shows(await readout(ana, "meter", "force"), `${pulls[3].toFixed(3)} N`);

  await show(teacher, "Stopwatch", "Ruler");
  await card(teacher, "Stopwatch").getByRole("button", { name: "Start" }).click();
  await play(teacher, 0.6);
  assert.match(await card(teacher, "Stopwatch").locator("strong").innerText(), /^(0\.5|[1-9]\d*\.[05]) s$/);
  assert.match(await card(teacher, "Ruler").locator("strong").innerText(), /^\d+ cm$/);

  await ana.until(({ playing, time }) => !playing && time > 0.6);
  await teacher.caughtUp();
  const last = await (await readout(teacher, "meter", "force")).innerText();
  await ana.page.locator(".watch-again button").click();
  await ana.button("Back to live").waitFor();
  await shows(await readout(ana, "meter", "force"), last);
});

lesson("each group weighs its own load, and is told whether it was right", async (room) => {
  const teacher = await begin(room, { setting: "GROUPS", play: true, scene: hanging });
  const [ana, ben] = [await room.student("Ana"), await room.student("Ben", { viewport: SIZES.phone })];
  await formGroups(teacher, "A bench each");
  await Promise.all([arrives(ana, 1), arrives(ben, 2)]);

  await teacher.openPanel("Lesson");
  await teacher.click("Uncertainty");
  await teacher.click("Add an accuracy");
  await field(teacher, "Instrument or reading").selectOption("meter.force");
  await field(teacher, "Resolution (N)").fill("0.1");
  await teacher.click("Add an unknown");
  await field(teacher, "Value").selectOption("load.weight.mass");
  await field(teacher, "To (kg)").fill("2");
  await field(teacher, "In steps of (kg)").fill("500 g");
  await teacher.click("Use, and send to all benches");
  await teacher.reads("load: mass: “From” and “To” must lie between 0.001 kg and 100000 kg.");
  await inspect(teacher, "uncertainty", true);
  await field(teacher, "From (kg)").fill("1");
  await teacher.click("Use, and send to all benches");

  const masses = [];
  for (const student of [ana, ben]) {
    await student.until(({ parts }) => parts.load.spec.mass === 0);
    await student.click("Play");
    const pull = await textOnce(await readout(student, "meter", "force"), (text) => numberIn(text) > 5);
    masses.push(numberIn(pull) / 10);
  }
  assert.notEqual(masses[0], masses[1]);
  await teacher.page.getByText("Each group’s unknown values").click();
  await teacher.reads(`Group 2 load: mass = ${masses[1]} kg`);
  await teacher.screenshot("group-values");

  await teacher.click("Quick question");
  await teacher.page.getByRole("textbox", { name: "Question" }).fill("What does the load weigh?");
  await teacher.page.getByRole("switch", { name: "It has a right answer" }).check();
  await field(teacher, "Right answer").fill("2.5");
  await field(teacher, "Give or take").fill("2 %");
  await field(teacher, "Unit").fill("N");
  await field(teacher, "The right answer depends on").selectOption("load.weight.mass");
  await field(teacher, "Explanation, shown with the answer").fill("The meter read {answer}.");
  await teacher.reads("Give the right answer for 0.25 kg");
  await inspect(teacher, "own-question", true);
  await teacher.click("Ask the class");
  // Ben copies.
  for (const student of [ana, ben]) await student.type("Your answer", `${10 * masses[0]}`);
  await teacher.click("Show the spread");
  await ben.reads("good answers may differ");
  await teacher.click("Reveal the answer");
  const [own, other] = masses.map((mass) => `${10 * mass} N`);
  await shows(verdict(ana), `Your answer: ${own}. That is right.`);
  await shows(verdict(ben), `Your answer: ${own}. That is not right this time. The right answer: ${other}.`);
  await ben.reads(`The meter read ${other}.`);
  assert.ok((await spread(teacher)).includes("Right for their bench 1"));
  await ben.screenshot("wrong-answer");
  await ben.checkAccessibility();
  await teacher.screenshot("own-spread");

  await teacher.click("Close the question");
  await unfold(teacher, "Lesson", "Everybody’s answers");
  const [, first, second] = (await downloadCsv(teacher, { index: 0 })).trim().split("\r\n");
  assert.ok(first.endsWith(`,"yes",${10 * masses[0]}`) && second.endsWith(`,"no",${10 * masses[1]}`), second);
});

lesson("the class's plot gives the mean of the groups' slopes", async (room) => {
  const scene = {
    gravity: 10,
    equipment: [{ id: "stone", at: { y: 500 }, weight: { mass: 1 } }],
    accuracies: [{ source: "stone.vy.slope", resolution: 0.0001, scatter: 0.2 }],
  };
  const columns = [
    { label: "Mass", unit: "kg", source: "stone.set.mass" },
    { label: "Fall", unit: "cm/s²", source: "stone.vy.slope" },
  ];
  const teacher = await begin(room, { setting: "GROUPS", scene, columns });
  const students = [await room.student("Ana"), await room.student("Ben")];
  await formGroups(teacher, "A bench each");
  const slopes = [];
  for (const [index, student] of students.entries()) {
    await arrives(student, index + 1);
    await play(student, 0.5);
    slopes.push(numberIn(await slope(student, "stone: vertical velocity", 0.1, 0.4)));
    await recordRow(student, 1);
    assert.equal(
      await cell(student, "Fall (cm/s²)", 1).inputValue(),
      `−${(-100 * slopes[index]).toFixed(2)}`,
    );
    assertNear(slopes[index], -10, 0.8);
  }
  const error = 50 * Math.abs(slopes[0] - slopes[1]);
  assert.ok(error > 0);
  await teacher.click("Results");
  const [mean, shown] = (await teacher.page.locator(".means td").last().innerText()).split("±").map(numberIn);
  assertNear(mean, 50 * (slopes[0] + slopes[1]), error / 3, "the mean");
  assertNear(shown, error, error / 3, "its error");
  await teacher.click("Show to the class");
  await teacher.openPanel("Lesson");
  const projector = await openWindow(teacher, "Open the projector");
  await projector.reads("Means of repeats");
  await projector.screenshot("means-projected");
  await teacher.screenshot("means-of-class");
});

lesson("a wrong choice is called wrong only once it is revealed", async (room) => {
  const question = { text: "Which way?", choices: ["Up.", "Down."], solution: { choice: 1 } };
  const teacher = await begin(room, { setting: "GROUPS", scene: hanging, question });
  const ana = await room.student("Ana");
  await ana.click("Up.");
  await ana.reads("You can still change it.");
  for (const move of ["Begin", "Show the spread", "Reveal the answer"]) {
    assert.equal(await verdict(ana).count(), 0);
    await teacher.click(move);
  }
  await shows(verdict(ana), "Your answer: Up. That is not right this time. The right answer: Down.");
});
