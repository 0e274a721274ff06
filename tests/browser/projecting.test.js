// The graph and the readings on the projector.
import assert from "node:assert/strict";
import { assertNear, lesson } from "./classroom.js";
import { arrives, benchCard, nextStep, openWindow, unfold } from "./teaching.js";
import { field, importPlan } from "./weighing.js";

const drop = (more = {}) => ({
  gravity: 0.4,
  equipment: [
    { id: "stone", at: { y: 1.8 }, weight: { mass: 2, size: 0.2 } },
    { id: "brick", at: { x: 0.6, y: 0.8 }, weight: { mass: 3, size: 0.2 } },
  ],
  ...more,
});
const PLAN = {
  version: 1,
  title: "Falling slowly",
  steps: [
    {
      title: "Predict",
      task: "The stone is let go on a small moon. Say what you expect, and then watch its graph.",
      scene: drop(),
      question: {
        text: "Which falls faster?",
        choices: ["The stone", "The brick", "Neither"],
        solution: {
          choice: 2,
          explanation: "Twice the mass has twice the weight, and is twice as hard to speed up.",
        },
      },
      display: { graph: ["stone.vy", "brick.vy"], readings: ["stone.y", "brick.y"] },
    },
    { title: "Three graphs", scene: drop(), display: { graph: ["stone.y"], stacked: true } },
    { title: "Against", scene: drop(), display: { graph: ["stone.vy", "stone.y"], show: ["against"] } },
    {
      title: "Match",
      setting: "GROUPS",
      scene: drop({ rules: { hidden: ["brick.weight.mass"] } }),
      display: { graph: ["stone.y"], match: [{ y: 1.8 }, { x: 3, y: 0.1 }] },
    },
  ],
};

const measures = (projector) => projector.page.getByRole("region", { name: "Graph and readings" });
const graphed = (projector, label) => measures(projector).locator(".key").getByText(label);
const figure = (projector, label) => measures(projector).locator(".figures li", { hasText: label });
const gone = (locator) => locator.waitFor({ state: "detached" });

async function look(projector, name) {
  for (const [width, height, colorScheme] of [
    [1920, 1080, "light"],
    [1024, 768, "dark"],
  ]) {
    await projector.page.setViewportSize({ width, height });
    await projector.page.emulateMedia({ colorScheme });
    await projector.drawn();
    await projector.screenshot(`projected-${name}-${width}`);
    const box = await measures(projector).locator(".graph-charts").boundingBox();
    assert.ok(box.width > 0.4 * width && box.height > 0.5 * height, `${name} is large`);
    assert.ok(box.x + box.width <= width && box.y + box.height <= height, `${name} is in sight`);
  }
}

async function begin(room) {
  const teacher = await room.atDesk();
  await importPlan(teacher, PLAN);
  await teacher.click("Start the lesson");
  await room.seat(teacher);
  const projector = await openWindow(teacher, "Open the projector");
  await teacher.click("Begin");
  return { teacher, projector };
}

async function run(teacher, seconds, button = "Play for the class") {
  await teacher.click(button);
  await teacher.watches(seconds);
  await teacher.click("Pause");
  await teacher.caughtUp();
}

lesson("the projector follows each step's graph, once the class has predicted", async (room) => {
  const { teacher, projector } = await begin(room);
  await projector.reads("Which falls faster?");
  assert.equal(await measures(projector).count(), 0);
  await teacher.click("Show the spread");
  await projector.page.getByRole("list", { name: "The class’s answers" }).waitFor();
  assert.equal(await measures(projector).count(), 0);

  await run(teacher, 1.2);
  await teacher.click("Reveal the answer");
  await projector.page.reload();
  await graphed(projector, "brick: vertical velocity").waitFor();
  const { time } = await teacher.sees();
  const height = Number.parseFloat(await figure(projector, "stone").locator("strong").innerText());
  assertNear(height, Math.max(1.8 - 0.2 * time ** 2, 0.1), 0.02);
  // The cursor's place is the first sample, so the run from before the reload is back.
  await measures(projector).locator("[role=slider][aria-valuetext^='0.000 s']").waitFor();
  await look(projector, "two-lines");
  await projector.checkAccessibility();

  await nextStep(teacher);
  await measures(projector).locator(".storey").nth(2).waitFor();
  await run(teacher, 1.2);
  await look(projector, "stacked");

  await nextStep(teacher);
  await graphed(projector, "against stone").waitFor();
  await run(teacher, 1);
  await look(projector, "against");
});

lesson(
  "a teacher projects their own graph and readings, of a group's bench and of its replay",
  async (room) => {
    const { teacher, projector } = await begin(room);
    const ana = await room.student("Ana");
    await teacher.openPanel("Graph");
    await teacher.click("Project");
    await graphed(projector, "brick: vertical velocity").waitFor();
    await teacher.screenshot("projecting-graph");
    await teacher.click("Project");
    await gone(measures(projector));

    for (let step = 1; step < 4; step++) await nextStep(teacher, ana);
    await projector.reads("Make your line follow the broad one");
    await run(ana, 1, "Play");
    await benchCard(teacher, "Group 1").getByRole("button").click();
    await arrives(teacher, 1);
    await teacher.openPanel("Readings");
    await field(teacher, "Part").selectOption("brick");
    await teacher.click("Project brick: vertical velocity");
    await teacher.reads("The projector is not showing this.");
    await teacher.click("Bring everybody here");
    await arrives(projector, 1);
    await look(projector, "match");

    await teacher.click("Project brick: kinetic energy");
    await teacher.reads("hides that from students");
    await teacher.click("Project brick: vertical velocity");
    await figure(projector, "brick: vertical velocity").waitFor();
    await teacher.screenshot("projecting-readings");
    await teacher.openPanel("Graph");
    await field(teacher, "Reading").selectOption("brick.kinetic");
    await projector.reads("The teacher has hidden some things.");
    assert.doesNotMatch(await measures(projector).innerText(), /kinetic/);
    await field(teacher, "Reading").selectOption("stone.vy");
    await graphed(projector, "stone: vertical velocity").waitFor();

    await teacher.click("Watch again");
    await teacher.click("Show the class");
    await projector.page.locator(".replay").waitFor();
    await field(teacher, "Reading").selectOption("stone.speed");
    await graphed(projector, "stone: speed").waitFor();
    await look(projector, "replay");
    await teacher.click("Back to live");

    await unfold(teacher, "Class", "Projector and preview");
    await teacher.click("Take off the graph and readings");
    await gone(measures(projector));
    await teacher.click("Project the step’s graph and readings");
    await measures(projector).getByRole("status", { name: "Match" }).waitFor();
  },
);

lesson("a step's graph does not take up the run of an earlier step's scene", async (room) => {
  const teacher = await room.teacherWithPlan("The Atwood machine");
  const projector = await openWindow(teacher, "Open the projector");
  await teacher.click("Begin");
  await nextStep(teacher);
  await run(teacher, 1.2, "Play");
  await nextStep(teacher);
  await projector.page.reload();
  await graphed(projector, "left weight: vertical velocity").waitFor();
  // Once for the recording's length, and once for each fetch from it.
  for (let round = 0; round < 4; round++) await projector.caughtUp();
  const cursor = measures(projector).getByRole("slider");
  assert.ok(Number(await cursor.getAttribute("aria-valuemax")) < 1.2, "the time axis is that run's");
});
