// Emphasis, formulas and pictures, from the editor to a student.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { lesson } from "./classroom.js";
import { inspect } from "./looks.js";
import { PLAN, field, importPlan } from "./weighing.js";

/** Stored as 300 by 20 pixels, with a note to turn it and a description. */
const PHOTO = readFileSync("tests/pictures/files/turned.jpg");
const DRAWING = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 2">
  <script>console.error("It ran.")</script><circle cx="1" cy="1" r="1"/></svg>`;

const loaded = (image) =>
  image.evaluate(async (shown) => {
    await shown.decode();
    return { size: [shown.naturalWidth, shown.naturalHeight], file: atob(shown.src.split(",")[1]) };
  });

lesson("a teacher adds a formula and pictures to a plain plan, and a student sees them", async (room) => {
  const teacher = await room.atDesk();
  const [first] = PLAN.steps;
  const question = { text: "Is *this* plain?", choices: ["a", "b"] };
  await importPlan(teacher, { ...PLAN, steps: [{ ...first, question }] });
  await teacher.reads(question.text);
  await teacher.click("Change");
  await teacher.page.getByRole("button", { name: "1. Gues" }).click();
  const task = field(teacher, "Task, for the students");
  const tool = (name) => teacher.button(name).first();
  const choose = async (name, buffer) => {
    const [chooser] = await Promise.all([
      teacher.page.waitForEvent("filechooser"),
      tool("Add a picture").click(),
    ]);
    await chooser.setFiles({ name, mimeType: "image/jpeg", buffer });
  };

  await task.fill("Use $\\frac{a$");
  await teacher.reads("A formula is wrong");
  await task.fill("Use m*g*h, <b>not</b> ");
  await tool("Insert a formula").click();
  await task.press("End");
  await task.pressSequentially(" with care");
  await tool("Bold").click();
  await task.press("End");
  await choose("notes.jpg", Buffer.from("%PDF-1.7"));
  await teacher.reads("“notes.jpg” was not added. It is a PDF.");
  await choose("photo.jpg", PHOTO);
  await teacher.page.locator(".descriptions input:focus").fill("A stripe");
  const dataTransfer = await teacher.page.evaluateHandle((drawing) => {
    const data = new DataTransfer();
    data.items.add(new File([drawing], "disc.svg"));
    return data;
  }, DRAWING);
  await task.dispatchEvent("drop", { dataTransfer });
  await teacher.page.getByLabel("What picture 2 shows").fill("A disc");
  await field(teacher, "Choice 2").fill("$v_0^2$");
  await inspect(teacher, "prose-editor", true);

  teacher.page.once("dialog", (leaving) => leaving.accept());
  await teacher.page.reload();
  await teacher.page.getByAltText("A stripe").waitFor();
  await teacher.click("Save");
  await teacher.click("Start the lesson");
  await room.seat(teacher);

  const ana = await room.student("Ana");
  const shown = ana.page.locator(".task");
  await shown.locator("math mfrac").waitFor();
  assert.equal(await shown.locator("strong").textContent(), "care");
  await ana.reads("Use m*g*h, <b>not</b>");
  await ana.reads(question.text);
  const photo = await loaded(shown.getByAltText("A stripe"));
  assert.deepEqual(photo.size, [20, 300]);
  assert.ok(PHOTO.includes("Taken at home") && !photo.file.includes("Taken at home"));
  const disc = await loaded(shown.getByAltText("A disc"));
  assert.deepEqual(disc.size, [1600, 400]);
  assert.ok(!disc.file.includes("script"));
  await ana.page.locator(".choices button:has(math)").click();
  await ana.page.locator("[role=status] msubsup").waitFor();
  await inspect(ana, "prose-student", true);
  await ana.click("A disc");
  await ana.page.getByRole("dialog").getByAltText("A disc").waitFor();
  await ana.checkAccessibility();
});
