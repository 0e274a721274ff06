// How a puzzle plays, and how one is made on the page.
import assert from "node:assert/strict";
import { SIZES, assertNear, lesson } from "./classroom.js";
import { fingersOf } from "./fingers.js";
import { inspect } from "./looks.js";
import { shows } from "./measure.js";
import { arc } from "./person.js";
import { confirm, formGroups } from "./teaching.js";

const PHONE = { viewport: SIZES.phone, hasTouch: true, isMobile: true };
const MACHINES = ["GATE", "BELL", "FLAG", "LAMP", "BUCKET"];
const withheld = ["PULL_PARTS", "MOVE", "ROPES", "HOOKS", "TRAY", "VALUES", "UNDO", "RUN"];

const wheel = (id, x, y, more) => ({
  id,
  at: { x, y },
  cogwheel: { teeth: 24, module: 0.02, hub_radius: 0.08, mass: 0.01, brake_torque: 0.3, ...more },
});
const ROPE_AND_WHEEL = [
  wheel("wheel", 0, 0.6),
  { id: "rope", rope: { a_at: { x: -0.8, y: 0.01 }, b_at: { x: 0.8, y: 0.01 } } },
];
const BY_HAND = {
  version: 1,
  hand_force: 60,
  equipment: ROPE_AND_WHEEL,
  rules: { withheld },
  goals: [{ cogwheel: "wheel", way: "CW", works: "BELL" }],
  par: { rope: 30, cuts: 0 },
};
/** It solves itself in four seconds. */
const BY_MOTORS = {
  version: 1,
  equipment: MACHINES.map((id, index) =>
    wheel(id, 0.4 * index, 0.2, {
      teeth: 16,
      hub_radius: 0.05,
      brake_torque: 0,
      motor: { rpm: 30, max_torque: 5 },
    }),
  ),
  rules: { withheld },
  goals: MACHINES.map((works) => ({ cogwheel: works, way: "CCW", turns: 2, works })),
};

async function thirtyLevels(room) {
  const steps = Array.from({ length: 30 }, (_, index) => ({
    title: ["Ring the bell", "Five machines"][index] ?? `One belt too many ${index + 1}`,
    setting: "GROUPS",
    task: "Lead an end of the rope twice round the hub, the way of the arrow, and pull.",
    hints: ["A rope grips after a full turn.", "Go clockwise."],
    play: true,
    scene: index === 1 ? BY_MOTORS : BY_HAND,
  }));
  const plan = { version: 1, title: "Levels", self_paced: true, steps };
  const teacher = await room.atDesk();
  await teacher.chooseFile("Import a plan", "plan.json", Buffer.from(JSON.stringify(plan)));
  await teacher.click("Start the lesson");
  return room.seat(teacher);
}

const strip = (person) => person.page.getByRole("group", { name: "Puzzle", exact: true });
const status = (person) => strip(person).getByRole("status");
const attempt = (person) =>
  person.page.evaluate(() => document.getElementById("board").bench.source.frame.value.attempt);
const openMap = (person) => person.page.getByRole("button", { name: /^Map of puzzles/ }).click();
const level = (person, number) => person.page.getByRole("button", { name: new RegExp(`^${number} `) });

/** Round and round with a finger: the first turn winds the rope on, and the rest drive the wheel. */
async function windUntilItWorks(person, onTheWay = async () => {}) {
  await person.caughtUp();
  const { touch } = await fingersOf(person);
  const { wheel, rope } = (await person.until(({ playing }) => playing)).parts;
  await touch("touchStart", [await person.toScreen(rope.cord[0])]);
  const lap = await Promise.all(arc(wheel, 0.15, 180, -160).map((place) => person.toScreen(place)));
  await touch("touchMove", [lap[0]]);
  await person.until(({ hands }) => hands.some(({ grip }) => grip?.y > wheel.y - 0.03));
  for (let step = 0; step < 15 * lap.length && !(await attempt(person)).solved; step++) {
    await touch("touchMove", [lap[step % lap.length]]);
    await onTheWay(step);
  }
  await touch("touchEnd", []);
}

/** Counts the tones that the page starts. */
const countTones = (person) =>
  person.page.evaluate(() => {
    const { start } = OscillatorNode.prototype;
    window.tones = 0;
    OscillatorNode.prototype.start = function (when) {
      window.tones++;
      start.call(this, when);
    };
  });
const tones = (person) => person.page.evaluate(() => window.tones);

lesson("a finger solves a level, sees the bell ring, wins stars and goes on by the map", async (room) => {
  await thirtyLevels(room);
  const ana = await room.student("Ana", PHONE);
  await shows(status(ana), "0 of 1 turning as marked");
  await countTones(ana);
  assert.equal(await ana.page.getByRole("navigation", { name: "Panels" }).isVisible(), false);
  assert.equal(await ana.page.getByText("A rope grips after").count(), 0);
  await ana.click("Hint");
  await ana.reads("Hint 1 of 2: A rope grips after a full turn.");
  await inspect(ana, "phone-level", true);
  await ana.click("Next hint");
  await ana.reads("Hint 2 of 2: Go clockwise.");
  await ana.click("Hide the hint");
  await ana.drawn();

  const fitted = await ana.toScreen({ x: 0, y: 0 });
  await (await fingersOf(ana)).stroke([0.4, 0.5, 0.6].map((x) => ({ x, y: 0.3 })));
  assert.deepEqual(await ana.toScreen({ x: 0, y: 0 }), fitted, "a finger that missed has panned");

  await ana.click("Knife");
  await (await fingersOf(ana)).stroke([0.2, 0.1, 0, -0.05].map((y) => ({ x: 0.74, y })));
  await ana.reads("1 cut, par 0");
  await ana.click("Hand");
  const board = await ana.page.locator("#board").boundingBox();
  await windUntilItWorks(ana, async (step) => step === 15 && ana.screenshot("phone-winding"));
  await shows(status(ana), "There it goes…");
  await ana.screenshot("phone-finale");
  await shows(status(ana), "Solved!");
  await strip(ana).getByRole("img", { name: "2 of 3 stars" }).waitFor();
  await inspect(ana, "phone-solved", true);
  assert.deepEqual(
    await ana.page.locator("#board").boundingBox(),
    board,
    "the bench has moved under the hand",
  );
  assert.equal(await tones(ana), 0);

  const { score } = await attempt(ana);
  assert.ok(score.rope > 2 * Math.PI * 0.08, `${score.rope} m is less than one turn`);
  await ana.page.reload();
  await ana.seated();
  await shows(status(ana), "Solved!");
  assert.deepEqual((await attempt(ana)).score, score);

  await countTones(ana);
  await ana.click("Sound");
  await ana.click("Try again");
  await shows(status(ana), "0 of 1 turning as marked");
  await windUntilItWorks(ana);
  await strip(ana).getByRole("img", { name: "3 of 3 stars" }).waitFor();
  assert.ok((await tones(ana)) > 20);
  await ana.page.reload();
  await ana.seated();
  assert.equal(await ana.button("Sound").getAttribute("aria-pressed"), "true");

  await openMap(ana);
  const [cell, stars] = [
    await level(ana, 1).boundingBox(),
    await level(ana, 1).locator(".stars").boundingBox(),
  ];
  assert.ok(stars.width < cell.width, "a level's stars run into its neighbours'");
  await ana.click("Back to the puzzle");

  await ana.click("Knife");
  await ana.click("Next puzzle");
  await ana.reads("Five machines");
  await ana.reads("To cut one, choose the Knife.");
  await openMap(ana);
  await level(ana, 1).getByRole("img", { name: "3 of 3 stars" }).waitFor();
  assert.equal(await level(ana, 2).getAttribute("aria-current"), "step");
  await level(ana, 3).getByRole("img", { name: "0 of 3 stars" }).waitFor();
  await inspect(ana, "phone-map", true);
  await level(ana, 30).tap();
  await ana.reads("30/30");
});

lesson("every machine stands in view, and a goal's progress follows its wheel", async (room) => {
  await thirtyLevels(room);
  const ana = await room.student("Ana");
  await openMap(ana);
  await inspect(ana, "chromebook-map", false);
  await level(ana, 2).click();
  await ana.until(({ parts, time }) => parts.GATE && time > 1.5);
  const { angle, progress } = await ana.page.evaluate(() => {
    const { snapshot, attempt } = document.getElementById("board").bench.source.frame.value;
    return { angle: snapshot.pieces[0].bodies[0].angle, progress: attempt.progress[0] };
  });
  assertNear(progress, Math.min(angle / (4 * Math.PI), 1), 0.1);
  await ana.screenshot("chromebook-machines-working");
  await shows(status(ana), "Solved!");
  for (const [size, viewport] of Object.entries(SIZES)) {
    await ana.page.setViewportSize(viewport);
    await inspect(ana, `${size}-machines`, false);
    const [machines, view] = await ana.page.evaluate(() => {
      const { bench } = document.getElementById("board");
      return [bench.all("sights").at(-1)(), bench.camera.view.value.box];
    });
    assert.ok(machines.left > view.left && machines.right < view.right && machines.top < view.top, size);
  }
});

async function markTheWheel(person) {
  await person.openPanel("Part");
  await person.page.getByLabel("Selected", { exact: true }).selectOption("wheel");
  await person.page.getByLabel("Must turn").selectOption({ label: "Clockwise" });
  await person.page.getByLabel("It works").selectOption({ label: "A gate" });
  await person.caughtUp();
}

const scene = (person) =>
  person.page.evaluate(() => document.getElementById("board").bench.source.scene.value);
const tools = (person) =>
  person.page.getByRole("navigation", { name: "Tools" }).getByRole("button").allInnerTexts();

lesson("a student makes a puzzle, tries it, and the teacher sends it round", async (room) => {
  const teacher = await room.teacher({ version: 1, hand_force: 60, equipment: ROPE_AND_WHEEL });
  await formGroups(teacher, "A bench each");
  const [ana, ben] = [await room.student("Ana", { hasTouch: true }), await room.student("Ben")];
  await markTheWheel(ana);
  await ana.enter("Turns in one go", "99");
  await ana.reads("must be from 0.25 to 20");
  await ana.type("Turns in one go", "0.25");
  await inspect(ana, "chromebook-making", true);
  await ana.click("Undo");
  await ana.caughtUp();
  assert.equal((await scene(ana)).goals[0].turns, undefined);

  await ana.click("Try the puzzle");
  await shows(status(ana), "0 of 1 turning as marked");
  assert.deepEqual(await tools(ana), ["Hand", "Knife"]);
  await ana.caughtUp();
  await windUntilItWorks(ana);
  await ana.button("Make this the par").waitFor();
  await ana.page.setViewportSize(SIZES.phone);
  await inspect(ana, "phone-trying", false);
  await ana.click("Make this the par");
  await ana.caughtUp();
  const [{ par }, { score }] = [await scene(ana), await attempt(ana)];
  assert.ok(par.rope > score.rope && par.rope < 1.1 * score.rope + 0.5);
  await ana.click("Back to building");
  await ana.button("Try the puzzle").waitFor();
  assert.ok((await tools(ana)).includes("Add"));

  await teacher.click("All groups");
  await teacher.page
    .getByRole("listitem", { name: "Group 1", exact: true })
    .getByRole("button")
    .first()
    .click();
  await confirm(teacher, "Send it to the class");
  await shows(status(ben), "0 of 1 turning as marked");
  await ben.reads(`par ${par.rope}`);
  assert.deepEqual(await tools(ben), ["Hand", "Knife"]);
  assert.equal(await ben.button("Back to building").count(), 0);
});

lesson("a teacher's goals are set on the page, and are not the students' to change", async (room) => {
  const teacher = await room.teacher({ version: 1, equipment: ROPE_AND_WHEEL }, { viewport: SIZES.tablet });
  const ana = await room.student("Ana");
  await markTheWheel(teacher);
  await teacher.type("Rope pulled", "250 cm");
  await ana.reads("0.0 m, par 2.5");
  await ana.openPanel("Part");
  await ana.page.getByLabel("Selected", { exact: true }).selectOption("wheel");
  await ana.page.getByLabel("Teeth", { exact: true }).waitFor();
  assert.equal(await ana.page.getByLabel("Must turn").count(), 0);
  await teacher.page.getByLabel("Students may only pull ropes and cut").click();
  await ana.page.getByLabel("Selected", { exact: true }).waitFor({ state: "detached" });
  assert.deepEqual(await tools(ana), ["Hand", "Knife"]);
  await inspect(teacher, "tablet-teachers-goal", true);
});
