import assert from "node:assert/strict";
import { field, lessonRow, makeClass, personalCodeOf, setHomework, signIn } from "./classes.js";
import { lesson } from "./classroom.js";
import { doRow, planNamed } from "./lab.js";
import {
  allSaved,
  cellOf,
  cellSays,
  downloadPicture,
  markPaper,
  paperOf,
  report,
  returnAll,
  rowOf,
} from "./marks.js";

const PLAN = {
  version: 1,
  title: "Finding g",
  steps: [
    {
      ...planNamed("atwood").steps.find(({ title }) => title === "Vary the difference"),
      question: { text: "What is g?", unit: "m/s²", solution: { number: 9.8, tolerance: 0.2 } },
      moreQuestions: [{ text: "Why is the line straight?", written: true, points: 3 }],
    },
  ],
};

async function answers(room, classCode, personalCode, number, text) {
  const student = await signIn(room, classCode, personalCode, { colorScheme: "dark" });
  await lessonRow(student, PLAN.title).click();
  await student.seated();
  await student.page.locator("textarea").fill(text);
  await student.page.locator(".question input").fill(number);
  await student.click("Check");
  return student;
}

const isFocused = (locator) => locator.and(locator.page().locator(":focus")).waitFor();

/** Its width, its corner's colour, and the share of it that is drawn on. */
const lookAt = (person, png) =>
  person.page.evaluate(async (base64) => {
    const image = await createImageBitmap(
      new Blob([Uint8Array.from(atob(base64), (each) => each.charCodeAt())]),
    );
    const ctx = new OffscreenCanvas(image.width, image.height).getContext("2d");
    ctx.drawImage(image, 0, 0);
    const { data } = ctx.getImageData(0, image.height / 4, image.width, image.height / 2);
    const drawn = new Uint32Array(data.buffer).filter((pixel) => pixel !== 0xffffffff).length;
    return { width: image.width, corner: [...data.slice(0, 4)], drawn: (4 * drawn) / data.length };
  }, png.toString("base64"));

lesson("homework is marked by keyboard, returned, and printed as a lab report", async (room) => {
  const teacher = await room.atDesk();
  const { page } = teacher;
  const { keyboard } = page;
  const mark = async (points, comment) => {
    await keyboard.type(points);
    await keyboard.press("Tab");
    await keyboard.type(comment);
  };
  await teacher.chooseFile("Import a plan", "plan.json", Buffer.from(JSON.stringify(PLAN)));
  await page.getByRole("dialog").getByRole("button", { name: "Close" }).click();
  const code = await makeClass(teacher, "9b", ["Ana", "Ben", "Cy"]);
  const codes = [await personalCodeOf(teacher, "Ana"), await personalCodeOf(teacher, "Ben")];
  await setHomework(teacher, { plan: PLAN.title });
  await lessonRow(teacher, PLAN.title).click();
  await teacher.reads("0 of 3 handed in · 3 not started");
  await teacher.checkAccessibility();

  const ana = await answers(room, code, codes[0], "9.8", "The total mass stays the same.");
  for (const difference of [0.1, 0.2]) await doRow(ana, { "Mass difference": difference }, { seconds: 0.3 });
  await answers(room, code, codes[1], "4.9", "<b>Because</b>");
  await cellSays(teacher, "Ana", 0, "Right");
  await cellSays(teacher, "Ben", 0, "Wrong");
  await cellSays(teacher, "Ben", 1, "To mark");
  await cellSays(teacher, "Cy", 1, "Not answered");

  await rowOf(teacher, "Ana").getByRole("rowheader").focus();
  for (const key of ["End", "Enter"]) await keyboard.press(key);
  await paperOf(teacher, "Ana").getByText("The total mass stays the same.").waitFor();
  await paperOf(teacher, "Ana").getByRole("columnheader", { name: "Acceleration (m/s²)" }).waitFor();
  await teacher.checkAccessibility();
  await keyboard.type("4\n");
  await teacher.reads("Give a number from 0 to 3.");
  await keyboard.press("Backspace");
  await mark("2,5", "Say which mass.");
  await keyboard.press("Control+Enter");
  await paperOf(teacher, "Ben").getByText("<b>Because</b>").waitFor();
  await mark("0", "Why?");
  await page.reload();
  await cellSays(teacher, "Ana", 1, "Partly right, 2.5 of 3 points, Has a comment");
  await cellSays(teacher, "Ben", 1, "Wrong, 0 of 3 points, Has a comment");

  await teacher.click("Replay at this answer");
  await page.getByRole("heading", { name: /Replay\s*Ben/ }).waitFor();
  await page.goBack();
  await paperOf(teacher, "Ben").getByText("<b>Because</b>").waitFor();
  assert.equal(await field(teacher, "Comment on this answer").inputValue(), "Why?");
  await keyboard.press("Escape");
  await isFocused(cellOf(teacher, "Ben", 1));
  for (const key of ["ArrowLeft", "Enter"]) await keyboard.press(key);
  await paperOf(teacher, "Ben").getByText("4.9").waitFor();
  await keyboard.type("1");
  await allSaved(teacher);
  await cellSays(teacher, "Ben", 0, "Right");
  await teacher.click("Back to the automatic 0 points");
  await cellSays(teacher, "Ben", 0, "Wrong");
  await markPaper(teacher, "Ana", { mark: "B+", comment: "Careful work." });

  await ana.openPanel("Table");
  await ana.page.getByRole("combobox", { name: "Plot", exact: true }).selectOption({ label: "Right mass" });
  await ana.click("Lab report");
  await report(ana)
    .getByRole("img", { name: /Right mass against Mass difference/ })
    .waitFor();
  assert.match(await report(ana).innerText(), /Ana\s+Class\s+9b[^]*Slope 0\.500[^]*The total mass/);
  assert.doesNotMatch(await report(ana).innerText(), /points|B\+|Say which/);
  await teacher.click("Return work");
  await teacher.checkAccessibility();
  await keyboard.press("Escape");
  await returnAll(teacher);
  await report(ana).getByText("3.5 of 4 points").waitFor();
  assert.match(
    await report(ana).innerText(),
    /B\+[^]*Careful work\.[^]*2\.5 of 3 points\s+.*Say which mass\./,
  );
  await ana.checkAccessibility();
  await ana.page.getByText("Change or download the graph").click();
  const { width, corner, drawn } = await lookAt(ana, await downloadPicture(ana));
  assert.deepEqual([width, corner], [2160, [255, 255, 255, 255]]);
  assert.ok(drawn > 0.01 && drawn < 0.2, `${drawn}`);

  await teacher.click("Take back");
  await report(ana).getByText("B+").waitFor({ state: "detached" });
  await teacher.click("Close");
  await page.getByRole("button", { name: /Feedback at once, 3 tries/ }).click();
  await field(teacher, "Due date").fill("2020-01-09");
  await teacher.checkAccessibility();
  await teacher.click("Save");
  await teacher.reads("2 late"); // Cy's paper was returned blank, which is missing and not late.
  await page.goBack();
  await teacher.button("Set homework").waitFor();
});
