// A teacher's week from end to end, with the server killed in the middle of it.
import assert from "node:assert/strict";
import { QUIZ, answerField, giveNumber, handIn, isSaved, press, question, write } from "./answering.js";
import {
  downloadGradebook,
  isHome,
  lessonRow,
  makeClass,
  personalCodeOf,
  setHomework,
  signIn,
  teachClass,
} from "./classes.js";
import { SIZES, lesson } from "./classroom.js";
import { cellSays, markAnswer, markPaper, returnAll } from "./marks.js";
import { confirm, unfold } from "./teaching.js";
import { importPlan } from "./weighing.js";

lesson("a class is made and taught, does homework on two devices, and is marked", async (room) => {
  const teacher = await room.atDesk();
  await importPlan(teacher, QUIZ);
  await teacher.click("Close");
  const classCode = await makeClass(teacher, "9b", ["Ana", "Ben", "Cy"]);
  const [anas, bens] = [await personalCodeOf(teacher, "Ana"), await personalCodeOf(teacher, "Ben")];

  await teachClass(room, teacher, "The Atwood machine");
  const atSchool = await room.person();
  await atSchool.page.goto(`${room.url}/j/${room.code}`);
  await atSchool.enter("Personal code", anas);
  await atSchool.seated();
  await giveNumber(atSchool, 0, "26.1");
  await atSchool.answered();
  await unfold(teacher, "Class", "Lock or end");
  await atSchool.click("Back to the class");
  await confirm(teacher, "End the lesson");
  await teacher.click("Back to the class");

  await setHomework(teacher, { plan: QUIZ.title, day: "2099-01-09", tries: 2 });
  await atSchool.page.reload();
  await lessonRow(atSchool, QUIZ.title).click();
  await giveNumber(atSchool, 1, "2");
  await atSchool.reads("1 try left");
  await write(atSchool, 3, "Mass is the same everywhere.");
  await atSchool.screenshot("week-at-school");
  await atSchool.page.close();

  room.expectsOutage = true;
  await room.server.kill();
  await room.server.start();

  const atHome = await signIn(room, classCode, anas, { viewport: SIZES.phone });
  await atHome.screenshot("week-home");
  await lessonRow(atHome, QUIZ.title).click();
  await question(atHome, 1).getByText("1 try left").waitFor();
  await isSaved(atHome, 3);
  assert.equal(await answerField(atHome, 3).inputValue(), "Mass is the same everywhere.");
  await giveNumber(atHome, 1, "19,6");
  await press(atHome, 2, "The same");
  await press(atHome, 2, "Check");
  await atHome.click("Next");
  await giveNumber(atHome, 0, "40");
  await atHome.reads("That is not right");
  await handIn(atHome);

  const ben = await signIn(room, classCode, bens);
  await lessonRow(ben, QUIZ.title).click();
  await answerField(ben, 3).waitFor();
  assert.doesNotMatch(await ben.page.content(), /Ana|everywhere|W = m g/);
  await ben.page.close();

  await lessonRow(teacher, QUIZ.title).click();
  for (const [column, words] of ["Right", "Right", "To mark", "Wrong"].entries())
    await cellSays(teacher, "Ana", column, words);
  await markAnswer(teacher, "Ana", 2, { points: 2.5, comment: "And the weight?" });
  await teacher.screenshot("week-marking");
  await markPaper(teacher, "Ana", { mark: "B" });
  await returnAll(teacher);
  await teacher.click("Back to the class");
  await teacher.screenshot("week-class");

  await atHome.page.goto(`${room.url}/j/${classCode}`);
  await isHome(atHome, "Ana");
  assert.match(await lessonRow(atHome, QUIZ.title, "Returned").innerText(), /4\.5 of 6/);

  const rows = async (dialect) => (await downloadGradebook(teacher, dialect)).trim().split("\r\n").slice(1);
  // Ana has the 1 point that the lesson came to, and 1 + 1 + 2.5 + 0 of the homework's 6.
  assert.deepEqual(await rows("comma"), [
    `"Ana",1,,"marked",4.5,"B","marked",,5.5,7,78.6,0,0,0`,
    ...["Ben", "Cy"].map((name) => `"${name}",,,"no answers",,,"missing",,,,,0,1,0`),
  ]);
  assert.equal((await rows("semicolon"))[0], `"Ana";1;;"marked";4,5;"B";"marked";;5,5;7;78,6;0;0;0`);
});
