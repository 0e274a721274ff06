// The teacher's one filled button, through every kind of step.
import assert from "node:assert/strict";
import { SIZES, lesson } from "./classroom.js";
import { inspect } from "./looks.js";
import { PATIENCE_MS } from "./person.js";
import { arrives, benchCard } from "./teaching.js";
import { importPlan } from "./weighing.js";

const scene = { equipment: [{ id: "stone", at: { y: 1 }, weight: { mass: 1, size: 0.1 } }] };
const question = { text: "Which way?", choices: ["Up", "Down"], solution: { choice: 1 } };
const PLAY = "Play for the class";

async function begin(room, steps) {
  const teacher = await room.atDesk();
  await importPlan(teacher, { version: 1, title: "Leading", steps });
  await teacher.click("Start the lesson");
  return room.seat(teacher);
}

/** By their colour, as the teacher tells them. */
function filledButtons() {
  const probe = document.body.appendChild(document.createElement("i"));
  Object.assign(probe.style, { background: "var(--accent)", color: "var(--replay)" });
  const { backgroundColor: accent, color: replay } = getComputedStyle(probe);
  probe.remove();
  return [...document.querySelectorAll("button")]
    .filter(
      (button) =>
        button.offsetWidth > 0 && [accent, replay].includes(getComputedStyle(button).backgroundColor),
    )
    .map((button) => button.textContent);
}

async function leadsWith(teacher, label) {
  const end = Date.now() + PATIENCE_MS;
  while (Date.now() < end && !(await teacher.page.evaluate(filledButtons)).includes(label))
    await teacher.drawn();
  assert.deepEqual(await teacher.page.evaluate(filledButtons), [label]);
}

/** Each is pressed with a double click, which must count once. */
async function follow(teacher, ...labels) {
  for (const label of labels) {
    await leadsWith(teacher, label);
    await teacher.button(label).dblclick({ delay: 60 });
    await teacher.caughtUp();
  }
}

lesson("the filled button leads through each kind of step", async (room) => {
  const teacher = await begin(room, [
    { scene, question },
    { scene, setting: "TOGETHER" },
    { question },
    { scene, question, play: true },
    { scene, question, setting: "GROUPS", columns: [{ label: "y", unit: "m", source: "stone.y" }] },
    { scene, question: { text: "Did you like it?", choices: ["Yes", "No"] } },
  ]);
  const ana = await room.student("Ana");
  await follow(teacher, "Begin", "Show the spread");
  await teacher.page.reload();
  await leadsWith(teacher, PLAY);
  await inspect(teacher, "leading", true);
  await follow(teacher, PLAY);
  await ana.until(({ playing }) => playing);
  await leadsWith(teacher, "Reveal the answer");
  await teacher.click("Reset");
  await follow(teacher, PLAY, "Reveal the answer", "Next step", PLAY);
  await teacher.click("Pause");

  // This step goes on from a bench that has run, and is paused.
  await follow(teacher, "Next step", "Show the spread", PLAY);
  await teacher.click("Pause");
  await teacher.caughtUp();
  await teacher.page.reload();
  await teacher.seated();
  await follow(teacher, "Reveal the answer");
  await teacher.click("Previous step");
  await teacher.reads("Step 2 of");
  await follow(teacher, "Next step", "Next step", "Show the spread", "Reveal the answer", "Next step");

  await teacher.openPanel("Table");
  await follow(teacher, "Show the spread", "Reveal the answer", "Next step", "Show the spread");
  await teacher.click("All groups");
  await benchCard(teacher, "Group 1").getByRole("button").click();
  await arrives(teacher, 1);
  await follow(teacher, "Go to the class’s bench", PLAY);
  await ana.until(({ playing }) => playing);
  await leadsWith(teacher, "Pause");
});

lesson("a freeze, a dialog, a quick question and a replay each take the filled button", async (room) => {
  const teacher = await begin(room, [{ scene, question }, { scene }]);
  await follow(teacher, "Begin");
  await teacher.button("Show the spread").focus();
  for (let held = 0; held < 3; held++) {
    await teacher.page.keyboard.down("Enter");
    await teacher.caughtUp();
  }
  await teacher.page.keyboard.up("Enter");
  await leadsWith(teacher, PLAY);

  await teacher.click("Freeze");
  await leadsWith(teacher, "Unfreeze");
  await teacher.click("Quick question");
  await leadsWith(teacher, "Ask the class");
  await teacher.page.getByRole("textbox", { name: "Question" }).fill("How far?");
  await teacher.click("Ask the class");
  await follow(teacher, "Show the spread", "Close the question", "Unfreeze");
  await teacher.page.setViewportSize(SIZES.phone);
  await leadsWith(teacher, PLAY);
  await teacher.screenshot("leading-phone");
  await teacher.page.setViewportSize(SIZES.chromebook);
  await follow(teacher, PLAY);
  await teacher.watches(1);
  await teacher.click("Watch again");
  await teacher.button("Back to live").waitFor();
  assert.match((await teacher.page.evaluate(filledButtons)).join(), /^(Play|Pause)$/);
});
