// The library at the desk, and changing a plan there and in a running lesson.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { SIZES, lesson } from "./classroom.js";
import { inspect } from "./looks.js";

const field = (person, label) => person.page.getByLabel(label, { exact: true });
const shelf = (person, name) => person.page.getByRole("region", { name, exact: true });
const outline = (person) => person.page.getByRole("navigation", { name: "Steps" }).getByRole("listitem");
const planOf = (person) =>
  person.page.evaluate(() => document.getElementById("board").bench.lesson.plan.value);

async function exported(teacher) {
  const [file] = await Promise.all([
    teacher.page.waitForEvent("download"),
    teacher.page.getByRole("dialog").getByRole("button", { name: "Export" }).click(),
  ]);
  return readFileSync(await file.path(), "utf8");
}

lesson("the library is read before a lesson starts, at every size", async (room) => {
  const teacher = await room.atDesk();
  for (const name of ["Lessons", "Puzzles"])
    assert.ok((await shelf(teacher, name).locator(".plan").count()) >= 10);
  const units = await shelf(teacher, "Lessons").getByRole("heading", { level: 3 }).allInnerTexts();
  assert.deepEqual(units.slice(-4), ["Momentum", "Rotation", "Oscillations and waves", "Machines"]);
  const search = field(teacher, "Search the library");
  await search.fill("OSCILL pendulums");
  await shelf(teacher, "Lessons").getByText("The Atwood machine").waitFor({ state: "detached" });
  await shelf(teacher, "Lessons").getByText("Springs and pendulums").waitFor();
  await shelf(teacher, "Puzzles").getByText("Nothing here has all those words").waitFor();
  await teacher.screenshot("library-searched");
  await search.fill("");

  for (const [size, viewport] of Object.entries(SIZES)) {
    const withAxe = size === "chromebook";
    await teacher.page.setViewportSize(viewport);
    await inspect(teacher, `${size}-library`, false);
    await teacher.page.locator(".plan").getByText("The Atwood machine").click();
    await teacher.reads("26.1 ± 0.5 N");
    await inspect(teacher, `${size}-sheet`, withAxe);
    await teacher.click("Change");
    await outline(teacher).nth(2).click();
    await inspect(teacher, `${size}-editor`, withAxe);
    await teacher.click("Close");
    await teacher.button("Start the lesson").waitFor();
    await teacher.page.keyboard.press("Escape");
  }
  await teacher.page.locator(".plan").getByText("The Atwood machine").click();
  await teacher.click("Start the lesson");
  await teacher.seated();
  await teacher.reads("Predict the tension");
  assert.equal((await teacher.sees()).parts.heavy.spec.mass, 4);
});

lesson(
  "a lesson is written, kept, exported, imported and deleted, and nothing typed is lost",
  async (room) => {
    const teacher = await room.atDesk();
    const { page } = teacher;
    const title = "<b>Zoë</b> & 李雷";
    await teacher.click("Write a lesson");
    await field(teacher, "Title").fill(title);
    await outline(teacher).nth(1).click();
    await field(teacher, "Step’s title").fill("Weigh");
    await field(teacher, "The step starts with").selectOption({ label: "Atwood machine" });
    await field(teacher, "Ask for").selectOption("number");
    await page.getByRole("textbox", { name: "Question" }).fill("How heavy?");
    await page.getByRole("switch", { name: "It has a right answer" }).check();
    await field(teacher, "Right answer").fill("a lot");
    await field(teacher, "Give or take").fill("10 %");
    await field(teacher, "Unit").fill("kg");

    await teacher.click("Add a step");
    await field(teacher, "Step’s title").fill("Drop");
    await field(teacher, "Setting").selectOption("All at one bench");
    const sceneOf = (mass) =>
      Buffer.from(
        `\ufeff{"equipment": [\r\n{"id": "ball", "at": {"y": 1}, "weight": {"mass": ${mass}}}]}`,
        "utf16le",
      );
    await teacher.chooseFile("A scene file", "broken.json", sceneOf('"heavy"'));
    await teacher.reads(/Could not load broken.json.*mass/);
    // A slow server must not let the step move away from under its scene.
    room.server.process.kill("SIGSTOP");
    await teacher.chooseFile("A scene file", "ball.json", sceneOf(-1));
    await page.getByRole("button", { name: "Move it earlier", disabled: true }).waitFor();
    room.server.process.kill("SIGCONT");
    await teacher.click("Move it earlier");
    await teacher.click("Remove the step");
    await teacher.click("Put the step back");

    // The page's own refusal, then the server's, each at its step.
    await teacher.click("Keep as my own");
    await teacher.reads("step 2: the right answer");
    await field(teacher, "Right answer").fill("250 g");
    await teacher.click("Keep as my own");
    await teacher.reads(/step 1: .*mass/);
    await teacher.chooseFile("A scene file", "ball.json", sceneOf(1));
    await teacher.button("The scene before").waitFor();

    await page.mouse.click(2, 2);
    for (let presses = 0; presses < 3; presses++) await page.keyboard.press("Escape");
    await teacher.click("Keep editing");
    page.once("dialog", (warning) => warning.accept());
    await page.reload();
    await shelf(teacher, "Lessons").waitFor();
    assert.deepEqual(await outline(teacher).allInnerTexts(), ["About the lesson", "1. Drop", "2. Weigh"]);
    await teacher.click("Keep as my own");

    const file = await exported(teacher);
    const { steps, ...about } = JSON.parse(file);
    assert.equal(about.title, title);
    assert.equal(steps[0].scene.equipment[0].weight.mass, 1);
    assert.equal(steps[0].setting, "TOGETHER");
    assert.equal(steps[1].scene.title, "Atwood machine");
    assert.deepEqual(steps[1].question.solution, { number: 0.25, tolerance: 0.025 });

    await teacher.click("Change");
    await field(teacher, "Title").fill("Renamed");
    await teacher.click("Save");
    await teacher.click("Delete");
    await teacher.click("Delete this plan?");
    await shelf(teacher, "Your own").locator(".plan").waitFor({ state: "detached" });
    await teacher.chooseFile("Import a plan", "old.json", Buffer.from(file.replace('"steps"', '"stages"')));
    await teacher.reads(/Could not load old.json.*stages/);
    await teacher.chooseFile("Import a plan", "plan.json", Buffer.from(`\ufeff${file}`, "utf16le"));
    assert.equal(await exported(teacher), file);
  },
);

lesson("a running lesson takes a quick question, and a step takes the bench", async (room) => {
  const teacher = await room.teacher("Atwood machine");
  const ana = await room.student("Ana");
  await teacher.openPanel("Part");
  await field(teacher, "Selected").selectOption("heavy");
  await teacher.type("Mass", "7");

  await teacher.openPanel("Class");
  await teacher.page.getByText("Questions and steps").click();
  await teacher.click("Quick question");
  await field(teacher, "Ask for").selectOption("choice");
  await field(teacher, "Question").fill("Which way?");
  await field(teacher, "Choice 1").fill("Up");
  await teacher.click("Ask the class");
  await teacher.reads("a choice has no text");
  await field(teacher, "Choice 2").fill("Down");
  await inspect(teacher, "quick-question", true);
  await teacher.click("Ask the class");
  await ana.reads("Which way?");

  await teacher.click("Edit the steps");
  await field(teacher, "Step’s title").fill("Seven kilograms");
  await field(teacher, "The step starts with").selectOption({ label: "Three pendulums" });
  await teacher.click("The bench as it is set up now");
  await teacher.button("The scene before").waitFor();
  await teacher.click("Keep as my own");
  await teacher.reads("It is kept at your desk");
  await teacher.click("Use in this lesson");
  await teacher.page.getByRole("dialog").waitFor({ state: "detached" });
  await teacher.caughtUp();
  assert.deepEqual(
    (await planOf(teacher)).steps.map(({ title }) => title),
    ["Seven kilograms"],
  );

  await teacher.click("Back to the desk");
  await shelf(teacher, "Your own").locator(".plan").click();
  const { scene } = JSON.parse(await exported(teacher)).steps[0];
  assert.equal(scene.equipment.find(({ id }) => id === "heavy").weight.mass, 7);
});
