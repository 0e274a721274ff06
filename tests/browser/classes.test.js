import assert from "node:assert/strict";
import {
  downloadGradebook,
  field,
  isHome,
  lessonRow,
  makeClass,
  personalCodeOf,
  setHomework,
  signIn,
  studentRow,
  teachClass,
} from "./classes.js";
import { lesson } from "./classroom.js";

const storageOf = (person) => person.page.evaluate(() => JSON.stringify([localStorage, sessionStorage]));

lesson(
  "a list is imported, and two students share a device without meeting each other's work",
  async (room) => {
    const teacher = await room.atDesk({ timezoneId: "Europe/Berlin" });
    const code = await makeClass(teacher, "Physics 9b");
    await teacher.click("Add students");
    await teacher.chooseFile("Import a CSV file", "9b.xlsx", Buffer.from("PK\x03\x04"));
    await teacher.reads("it is a workbook");
    await teacher.chooseFile(
      "Import a CSV file",
      "9b.csv",
      Buffer.from("Name;Vorname\r\nMüller;Zoë\r\nWeiß;Ben\r\n", "latin1"),
    );
    await teacher.reads("Does “Zoë Müller” look right?");
    await teacher.checkAccessibility();
    await teacher.button("Add 2 students").dblclick();
    const [zoes, bens] = [
      await personalCodeOf(teacher, "Zoë Müller"),
      await personalCodeOf(teacher, "Ben Weiß"),
    ];
    await teacher.click("Set homework");
    await teacher.checkAccessibility();
    await teacher.click("Close");
    await setHomework(teacher, {
      plan: "The Atwood machine",
      title: "Pulleys",
      day: "2099-01-09",
      time: "00:30",
    });

    await teacher.click("Print slips");
    await teacher.page.emulateMedia({ media: "print" });
    await teacher.page.getByRole("img", { name: `/j/${code}#me=${bens}` }).waitFor();
    assert.deepEqual(
      await teacher.page
        .locator("dd.code")
        .allInnerTexts()
        .then((all) => all.sort()),
      [code, code, zoes, bens].sort(),
    );
    assert.equal(await teacher.page.locator("button:visible").count(), 0);
    await teacher.page.emulateMedia({ media: "screen" });
    await teacher.checkAccessibility();
    await teacher.page.goBack();

    const student = await signIn(room, code, zoes, { timezoneId: "Europe/London" });
    assert.equal(student.page.url(), `${room.url}/j/${code}`);
    assert.match(await lessonRow(student, "Pulleys").innerText(), /Jan 8, 2099.*11:30.*Not started/s);
    await student.checkAccessibility();
    await lessonRow(student, "Pulleys").click();
    await student.seated();
    assert.ok(!(await storageOf(student)).includes(zoes));
    await student.click("Back to the class");
    await student.click("Sign out");
    await student.page.goBack();
    await student.reads("Join Physics 9b");
    await student.checkAccessibility();
    assert.equal(await student.page.getByText("Carry on as").count(), 0);
    assert.equal(await field(student, "Nickname").count(), 0);
    await student.enter("Personal code", bens.toLowerCase());
    await student.seated();
    await student.click("Back to the class");
    await isHome(student, "Ben Weiß");

    await teachClass(room, teacher, "Springs and pendulums");
    await student.click("Join with another code");
    await student.click("Carry on as Ben Weiß");
    await lessonRow(student, "Springs and pendulums", "Lesson now").click();
    await student.seated();
    await student.click("Back to the class");

    await teacher.click("Back to the class");
    const [, ...rows] = (await downloadGradebook(teacher)).trim().split("\r\n");
    assert.deepEqual(
      rows.sort(),
      ["Ben Weiß", "Zoë Müller"].map((name) => `"${name}",,,"not due yet",,,,,0,0,0`),
    );
    await personalCodeOf(teacher, "Ben Weiß");
    await teacher.checkAccessibility();
    await studentRow(teacher, "Ben Weiß").getByRole("button", { name: "New code" }).click();
    await teacher.checkAccessibility();
    await teacher.click("Make a new code");
    await field(student, "Personal code").waitFor();
    assert.ok(!(await storageOf(student)).includes("Ben"));
  },
);
