// What the browser keeps of a teacher's key.
import assert from "node:assert/strict";
import { lesson } from "./classroom.js";
import { Person } from "./person.js";
import { TEACHER_KEY } from "./server.js";
import { openWindow, unfold } from "./teaching.js";

const allKept = ({ page }) =>
  page.evaluate(() => JSON.stringify([location.href, window.name, sessionStorage, localStorage]));
const passOf = ({ page }) => page.evaluate(() => sessionStorage.getItem("ropelab.key"));

lesson("a tab keeps only a pass, the projector not even that, and signing out ends it", async (room) => {
  const teacher = await room.teacher("Empty bench");
  const { page } = teacher;
  const direct = new Person(await page.context().newPage());
  await direct.page.goto(`${room.url}/j/${room.code}#key=${TEACHER_KEY}`);
  await direct.button("Freeze").waitFor();
  for (const tab of [teacher, direct]) assert.ok(!(await allKept(tab)).includes(TEACHER_KEY));

  await unfold(teacher, "Class", "Projector and preview");
  const projector = await openWindow(teacher, "Open the projector");
  await projector.seated();
  await teacher.click("Open the projector");
  const preview = await openWindow(teacher, "Preview as a student");
  await preview.reads("A preview of a student’s page");
  assert.equal(page.context().pages().length, 4, "a second press finds the same window");
  assert.equal(await projector.page.evaluate(() => opener), null);
  assert.ok(!(await allKept(projector)).includes(await passOf(teacher)));

  const ownComputer = await room.person();
  await ownComputer.page.goto(projector.page.url());
  await ownComputer.reads("This projector's link does not work");
  const token = await projector.page.evaluate(() => sessionStorage.getItem("ropelab.projector"));
  await ownComputer.page.goto(`${projector.page.url()}=${token}`);
  await ownComputer.page.locator(".projector").waitFor();
  await ownComputer.page.goto(`${room.url}/j/${room.code}#projector=wrong`);
  await ownComputer.reads("This projector's link does not work");

  await teacher.click("Back to the desk");
  await Promise.all([preview.page.waitForEvent("close"), teacher.click("Sign out")]);
  await direct.reads("Join the lesson");
  await page.goBack();
  await page.waitForURL(`${room.url}/j/${room.code}`);
  await teacher.reads("Join the lesson");
  for (const tab of [teacher, direct]) assert.equal(await passOf(tab), null);
  await projector.page.reload();
  await projector.seated();

  await page.getByText("I am the teacher").click();
  await teacher.checkAccessibility();
  await teacher.enter("Teacher’s key", TEACHER_KEY);
  await teacher.reads(/Your lessons take .* of /);
  assert.ok(!(await allKept(teacher)).includes(TEACHER_KEY));

  // An old bookmark is refused, and costs the tab nothing.
  await page.goto(`${room.url}/#key=no-longer-good`);
  await teacher.reads("The desk stays closed");
  await teacher.checkAccessibility();
  await teacher.click("Back");
  await teacher.button("Sign out").waitFor();
});
