// Stepping through a plan and asking beside it, with nothing lost.
import assert from "node:assert/strict";
import { SIZES, lesson } from "./classroom.js";
import { inspect } from "./looks.js";
import { arrives, benchCard, confirm, nextStep, openWindow, spread, unfold } from "./teaching.js";
import { begin, field } from "./weighing.js";

const quickBar = (person) => person.page.getByRole("complementary", { name: "Asked of the whole class" });

lesson("a step keeps its benches, and starting it afresh can be undone", async (room) => {
  const teacher = await begin(room);
  const ana = await room.student("Ana");
  const weighs = (mass) => ana.until(({ parts }) => parts.stone?.spec.mass === mass);
  await ana.openPanel("Part");
  await field(ana, "Selected").selectOption("stone");
  await ana.type("Mass", "7");

  await nextStep(teacher, ana);
  await ana.until(({ parts }) => parts.brick);
  await teacher.click("All groups");
  await teacher.reads("until a step in groups begins");
  assert.equal(await teacher.button("Send them back").count(), 0);
  await benchCard(teacher, "Group 1").getByRole("button").click();
  await teacher.click("Bring everybody here");
  await arrives(ana, 1);
  await teacher.click("Back to the demonstration");
  await arrives(ana, 0);
  await teacher.click("Previous step");
  await weighs(7);

  await benchCard(teacher, "Group 1").getByRole("button").click();
  await teacher.click("Start only group 1 afresh");
  await weighs(1);
  await teacher.button("Put the benches back").dblclick();
  await teacher.answered();
  await ana.caughtUp();
  await weighs(7);
  await inspect(teacher, "afresh", false);
  await confirm(teacher, "Start this step afresh");
  await weighs(1);
});

lesson("a quick question reaches everybody, and no typed or waiting answer is lost", async (room) => {
  const teacher = await begin(room);
  const ana = await room.student("Ana", { viewport: SIZES.phone });
  const projector = await openWindow(teacher, "Open the projector");
  await field(ana, "Your answer").fill("2.5");
  await ana.openPanel("Class");

  await teacher.click("Quick question");
  await field(teacher, "Ask for").selectOption("choice");
  await teacher.page.getByRole("textbox", { name: "Question" }).fill("Which way?");
  await field(teacher, "Choice 1").fill("Up");
  await field(teacher, "Choice 2").fill("Down");
  await teacher.page.getByRole("switch", { name: "It has a right answer" }).check();
  await teacher.page.reload();
  await teacher.click("Quick question");
  await teacher.click("Ask the class");
  await projector.reads("Which way?");
  await ana.button("Up").waitFor();
  await ana.page.getByRole("complementary", { name: "Class", exact: true }).waitFor();
  await inspect(ana, "quick-phone", true);

  room.expectsOutage = true;
  await room.server.kill();
  await ana.reads("The connection is lost");
  await ana.click("Up");
  await ana.reads("Waiting to be saved: Up.");
  await ana.page.goto("about:blank");
  await room.server.start();
  await ana.page.goBack();
  await quickBar(teacher).getByText("1 of 1 answered").waitFor();
  await inspect(teacher, "quick-teacher", true);
  await teacher.click("Show the spread");
  await teacher.click("Reveal the answer");
  await ana.reads("Your answer: Up. That is right.");
  assert.deepEqual(await spread(projector), ["Up 1", "Down 0"]);
  for (const [name, person] of Object.entries({ ana, teacher, projector }))
    await person.screenshot(`quick-revealed-${name}`);

  await teacher.click("Close the question");
  await quickBar(ana).waitFor({ state: "detached" });
  assert.equal(await field(ana, "Your answer").inputValue(), "2.5");
  await teacher.reads("Step 1 of 2");
  await unfold(teacher, "Lesson", "Everybody’s answers");
  await teacher.reads("Quick 1 · 1 answer");
});
