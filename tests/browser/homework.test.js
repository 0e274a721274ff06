// A student's side of homework, on a phone.
import assert from "node:assert/strict";
import { QUIZ, answerField, giveNumber, isSaved, press, question, write } from "./answering.js";
import { lessonRow, makeClass, personalCodeOf, setHomework, signIn } from "./classes.js";
import { SIZES, lesson } from "./classroom.js";
import { confirm } from "./teaching.js";
import { importPlan } from "./weighing.js";

lesson("homework is tried, written on two devices without loss, handed in and taken back", async (room) => {
  const teacher = await room.atDesk();
  await importPlan(teacher, QUIZ);
  await teacher.click("Close");
  const code = await makeClass(teacher, "9b", ["Ana"]);
  const personalCode = await personalCodeOf(teacher, "Ana");
  await setHomework(teacher, { plan: QUIZ.title, tries: 2 });
  const open = async (device) => {
    const student = await signIn(room, code, personalCode, device);
    await lessonRow(student, QUIZ.title).click();
    return student;
  };

  const phone = await open({ viewport: SIZES.phone });
  await giveNumber(phone, 1, "2");
  await answerField(phone, 1).press("Enter");
  await question(phone, 1).getByText("That is not right. 1 try left.").waitFor();
  await giveNumber(phone, 1, "19,6");
  await phone.reads("W = m g.");
  await press(phone, 2, "Less");
  await write(phone, 3, "Mass stays.");

  room.expectsOutage = true;
  await room.server.kill();
  await answerField(phone, 3).fill("Mass stays. On the bus.");
  await phone.reads("Kept on this device");
  const address = phone.page.url();
  await phone.page.goto("about:blank");
  await room.server.start();

  const laptop = await open();
  await isSaved(laptop, 3);
  assert.equal(await answerField(laptop, 3).inputValue(), "Mass stays.");
  await write(laptop, 3, "Mass stays. At home.");

  await phone.page.goto(address);
  await phone.click("Review and hand in");
  await phone.reads("Question 2: typed or chosen, but not sent");
  await phone.reads("Question 3: not saved");
  assert.ok(await phone.button("Hand in").isDisabled());
  await phone.checkAccessibility();
  await phone.page.getByRole("button", { name: "1. The stone" }).click();
  await phone.click("Keep both");
  await phone.click("Review and hand in");
  await phone.reads("1 question is not answered yet. 1 answer is not sent");
  await phone.button("Hand in").dblclick();
  await phone.reads("It is handed in.");
  await confirm(phone, "Take it back");
  await phone.button("Hand in").waitFor();
  await phone.page.reload();
  await isSaved(phone, 3);
  assert.equal(await answerField(phone, 3).inputValue(), "Mass stays. At home.\n\nMass stays. On the bus.");
});
