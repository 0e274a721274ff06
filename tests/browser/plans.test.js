// Changing plans: in a running lesson, in two tabs, and in a browser that teachers share.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { SIZES, lesson } from "./classroom.js";
import { inspect } from "./looks.js";
import { Person } from "./person.js";
import { TEACHER_KEY } from "./server.js";
import { answer, confirm, unfold } from "./teaching.js";
import { PLAN, begin, field, importPlan } from "./weighing.js";

lesson("a running plan is reworded and kept twice, and its answers stay or are set aside", async (room) => {
  const teacher = await begin(room);
  const ana = await room.student("Ana");
  const question = teacher.page.getByRole("textbox", { name: "Question" });
  await answer(ana, "3");

  await teacher.click("Edit the steps");
  await field(teacher, "Step’s title").fill("Guess");
  await question.fill("How heavy?");
  await teacher.click("Add a step");
  await teacher.click("Keep as my own");
  await teacher.button("The same question").waitFor();
  await inspect(teacher, "same-question", true);
  await teacher.click("The same question");
  await teacher.reads("It is kept at your desk");
  await ana.reads("How heavy?");
  await ana.reads("Your answer: 3 kg.");

  await teacher.page.getByRole("button", { name: "1. Guess" }).click();
  await question.fill("How heavy is a brick?");
  await teacher.click("Keep as my own");
  await teacher.click("A new question");
  await teacher.reads("It is kept at your desk");
  await teacher.click("Close");
  await ana.reads("How heavy is a brick?");
  assert.equal(await field(ana, "Your answer").inputValue(), "");
  await answer(ana, "4");

  await teacher.click("Edit the steps");
  await field(teacher, "Unit").fill("g");
  await teacher.click("Use in this lesson");
  await teacher.reads("It has another unit");
  await teacher.click("Set them aside");
  await unfold(teacher, "Lesson", "Everybody’s answers");
  await teacher.reads("Set aside 2");
  for (const summary of await teacher.page.locator(".answer-sheet summary").all()) await summary.click();
  assert.deepEqual(await teacher.page.locator(".answer-sheet").allTextContents(), [
    "Set aside 1 · 1 answerHow heavy?Ana3 kg",
    "Set aside 2 · 1 answerHow heavy is a brick?Ana4 kg",
  ]);
  await teacher.screenshot("all-answers");
  await teacher.click("Back to the desk");
  assert.deepEqual(await ownPlans(teacher, 1), ["Weighing"]);
});

async function ownPlans({ page }, count) {
  const titles = page.getByRole("region", { name: "Your own" }).locator(".plan strong");
  await titles.nth(count - 1).waitFor();
  return (await titles.allInnerTexts()).sort();
}

lesson("two tabs change one plan, in a lesson and at the desk, and both versions are kept", async (room) => {
  const first = await begin(room);
  const second = await room.atDesk();
  await second.page.goto(`${room.url}/j/${room.code}`);
  const retitle = async (person, title) => {
    await person.click("About the lesson");
    await field(person, "Title").fill(title);
  };
  for (const [title, person] of Object.entries({ First: first, Second: second })) {
    await person.click("Edit the steps");
    await retitle(person, title);
  }
  await first.click("Use in this lesson");
  await unfold(first, "Class", "Lock or end");
  await confirm(first, "Change the code");
  await second.page.waitForURL((url) => !url.pathname.includes(room.code));
  second.page.once("dialog", (warning) => warning.accept());
  await second.page.reload();
  await second.click("Use in this lesson");
  await second.click("Use mine anyway");
  await first.page.getByRole("heading", { name: "Second" }).waitFor();

  for (const [title, person] of Object.entries({ Early: first, Late: second })) {
    await person.click("Back to the desk");
    await person.page.locator(".plan").getByText("Weighing").click();
    await person.click("Change");
    await retitle(person, title);
  }
  await first.click("Save");
  await first.button("Start the lesson").waitFor();
  await second.click("Save");
  await second.reads("Both are kept");
  await second.click("OK");
  const all = ["Early", "First (other version)", "Late (other version)"];
  assert.deepEqual(await ownPlans(second, 3), all);

  await second.page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await second.click("Delete this plan?");
  await second.button("Put back “Late (other version)”").waitFor();
  await second.page.reload();
  await second.click("Put back “Late (other version)”");
  assert.deepEqual(await ownPlans(second, 3), all);
});

lesson("a column's source is chosen from a list, and a wrong one is named", async (room) => {
  const teacher = await room.atDesk();
  const columns = [
    { label: "Mass", unit: "g", source: "stnoe.set.mass" },
    { label: "Weight", unit: "N", source: "=0.0098 * [Mass]" },
  ];
  await importPlan(teacher, { ...PLAN, steps: [{ ...PLAN.steps[0], columns }] });
  await teacher.reads("In step 1, the column “Mass” will not fill: the step’s scene has no “stnoe.set.mass”");
  await teacher.click("Change");
  await teacher.click("Save");
  await teacher.reads("step 1: the column “Mass” will not fill");
  const inColumn = (number, name) =>
    teacher.page.getByRole("group", { name: `Column ${number}` }).getByLabel(name, { exact: true });
  await teacher.click("Add a column");
  await inColumn(3, "Filled from").selectOption({ label: "stone: vertical velocity" });
  await inColumn(3, "Taking").selectOption({ label: "stone: slope of vertical velocity" });
  assert.equal(await inColumn(3, "Unit").inputValue(), "m/s²");
  for (const size of ["chromebook", "phone"]) {
    await teacher.page.setViewportSize(SIZES[size]);
    await teacher.button("Add a column").scrollIntoViewIfNeeded();
    await inspect(teacher, `${size}-columns`, size === "phone");
  }
  await inColumn(1, "Filled from").selectOption({ label: "stone: mass" });
  assert.equal(await inColumn(1, "Unit").inputValue(), "g");
  await inColumn(3, "Name").fill("Mass ");
  await teacher.click("Save");
  await teacher.reads("two columns are named");
  await inColumn(3, "Name").fill("Fall");
  await teacher.click("Save");
  await teacher.page.getByRole("heading", { name: "Gues", exact: true }).waitFor();
  assert.equal(await teacher.page.getByText("will not fill").count(), 0);
});

lesson("a draft is its own teacher's, and signing out erases it", async (room) => {
  const program = join(process.env.ROPELAB_BIN ?? "build/bin", "ropelab-server");
  const added = execFileSync(program, ["teacher", "add", "Room 12", "--data", room.server.data], {
    timeout: 30_000,
    stdio: "pipe",
  });
  const teacher = await room.atDesk();
  const { page } = teacher;
  page.on("dialog", (warning) => warning.accept());
  // The server takes up to a second to notice a new key.
  const signIn = async (key, triesLeft = 20) => {
    await page.goto("about:blank");
    await page.goto(`${room.url}/#key=${key}`);
    const [desk, refusal] = [
      page.locator(".scene").first(),
      page.getByRole("heading", { name: "The desk stays closed" }),
    ];
    await desk.or(refusal).waitFor();
    if (await desk.isVisible()) return;
    assert.ok(triesLeft > 0, "the key is still refused");
    await page.waitForTimeout(250);
    await signIn(key, triesLeft - 1);
  };
  await teacher.click("Write a lesson");
  await field(teacher, "Title").fill("Tomorrow’s test");
  await signIn(`${added}`.trim().split(/[\s=]/).at(-1));
  assert.equal(await page.getByRole("dialog").count(), 0);
  await signIn(TEACHER_KEY);
  assert.equal(await field(teacher, "Title").inputValue(), "Tomorrow’s test");
  await teacher.click("Keep as my own");

  await teacher.click("Start the lesson");
  await teacher.click("Edit the steps");
  await field(teacher, "Step’s title").fill("Tomorrow’s step");
  await page.goBack();
  await page.locator(".scene").first().waitFor();
  const other = new Person(await page.context().newPage());
  await other.page.goto(`${room.url}/#key=${TEACHER_KEY}`);
  await other.click("Write a lesson");
  await field(other, "Title").fill("Tomorrow’s quiz");
  const stored = (tab) => tab.evaluate(() => JSON.stringify([sessionStorage, localStorage]));
  assert.match(await stored(page), /Tomorrow’s step/);
  await teacher.click("Sign out");
  await teacher.click("Discard a lesson’s unsaved steps?");
  await other.page.getByRole("dialog").waitFor({ state: "detached" });
  for (const tab of [page, other.page]) assert.doesNotMatch(await stored(tab), /Tomorrow’s (step|quiz)/);
});
