// A step's rules and hints, set in the plan editor.
import assert from "node:assert/strict";
import { SIZES, lesson } from "./classroom.js";
import { inspect } from "./looks.js";
import { confirm } from "./teaching.js";
import { begin, field } from "./weighing.js";

const toggle = (person, name) => person.page.getByRole("dialog").getByRole("switch", { name, exact: true });
const ofLesson = async (person, read) =>
  (await person.page.evaluateHandle(() => document.getElementById("board").bench.lesson)).evaluate(read);

lesson("rules and hints that are set in the editor reach the students", async (room) => {
  const teacher = await begin(room);
  const ana = await room.student("Ana");
  await teacher.click("Edit the steps");
  await teacher.page.getByText("Rules for students").click();
  await field(teacher, "For students: Mass").selectOption("hidden");
  await toggle(teacher, "Cut with the knife").uncheck();
  await field(teacher, "Values of").selectOption("");
  await teacher.page.getByLabel(/^For students: g/).selectOption("locked");
  await field(teacher, "Values of").selectOption("stone");
  await inspect(teacher, "step-rules", true);
  await teacher.page.setViewportSize(SIZES.phone);
  assert.ok(
    await teacher.page.locator(".plan-form").evaluate((form) => form.scrollWidth <= form.clientWidth),
  );
  await teacher.screenshot("step-rules-phone");
  await teacher.page.setViewportSize(SIZES.chromebook);

  for (const [index, hint] of ["Hang it up.", "Forget this.", "Use <b>the meter</b>.", " "].entries()) {
    await teacher.click("Add a hint");
    await field(teacher, `Hint ${index + 1}`).fill(hint);
  }
  await teacher.click("Remove hint 2");
  await teacher.screenshot("step-hints");
  await teacher.page.reload();
  await field(teacher, "Hint 3").fill("x".repeat(2001));
  await teacher.click("Use in this lesson");
  await teacher.reads("a hint has 2001 characters");
  await field(teacher, "Hint 3").fill(" ");
  await teacher.click("Use in this lesson");
  await teacher.click("One bench");
  await confirm(teacher, "Start this step afresh");

  await ana.until(({ parts }) => !parts.stone.spec.mass);
  const told = await ofLesson(ana, ({ step, live }) => [step.value.hints, live.scene.value.rules.locked]);
  assert.deepEqual(told, [["Hang it up.", "Use <b>the meter</b>."], ["scene.gravity"]]);
  assert.equal(await ana.button("Knife").count(), 0);
});

lesson("a bench that is taken into a step keeps its goals, par, accuracies and unknowns", async (room) => {
  const kept = {
    goals: [{ cogwheel: "wheel", way: "CW", turns: 2, works: "BELL" }],
    par: { rope: 3.5, cuts: 1 },
    accuracies: [{ source: "stone.y", resolution: 0.01, scatter: 0.02 }],
    unknowns: [{ value: "stone.weight.mass", least: 1, most: 2, step: 0.1 }],
  };
  const equipment = [
    { id: "stone", at: { y: 0.05 }, weight: { mass: 1, size: 0.1 } },
    { id: "wheel", at: { y: 1 }, cogwheel: { teeth: 20 } },
  ];
  const teacher = await room.teacher({ equipment, ...kept });
  const ofScene = ({ goals, par, accuracies, unknowns }) => ({ goals, par, accuracies, unknowns });
  const before = ofScene(await ofLesson(teacher, ({ live }) => live.scene.value));
  assert.deepEqual(
    [before.goals[0].turns, before.par.rope, before.accuracies.length, before.unknowns.length],
    [2, 3.5, 1, 1],
  );
  await teacher.page.getByText("Questions and steps").click();
  await teacher.click("Edit the steps");
  await teacher.click("The bench as it is set up now");
  await teacher.page.getByText("Rules for students").click();
  await toggle(teacher, "Undo").uncheck();
  await teacher.click("Use in this lesson");
  await teacher.reads("Step 1 of 1");

  const scene = await ofLesson(teacher, async (running) => {
    const { plan } = await running.ask({ case: "readPlan", value: {} });
    return plan.steps[0].scene;
  });
  assert.deepEqual(ofScene(scene), before);
  assert.equal(scene.rules.withheld.length, 1);
});
