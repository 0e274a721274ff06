// What a teacher and students do with a class that outlasts its lessons.
import { readFileSync } from "node:fs";

export const field = (person, label) => person.page.getByLabel(label, { exact: true });
const region = (person, name) => person.page.getByRole("region", { name, exact: true });

/** From the desk to the new class's screen. Gives the class's code. */
export async function makeClass(teacher, name, students = []) {
  await teacher.click("New class");
  await teacher.enter("Name", name);
  await teacher.button("Add students").waitFor();
  if (students.length > 0) {
    await teacher.click("Add students");
    await field(teacher, "Names").fill(students.join("\n"));
    await teacher.page.getByRole("button", { name: /^Add \d+ students?$/ }).click();
    await studentRow(teacher, students[0]).waitFor();
  }
  return teacher.page.locator(".class-screen .heading .code").textContent();
}

export const studentRow = (teacher, name) => teacher.page.getByRole("listitem", { name, exact: true });

/** It leaves the student's row open. */
export async function personalCodeOf(teacher, name) {
  const row = studentRow(teacher, name);
  if ((await row.locator(".who").getAttribute("aria-expanded")) !== "true") await row.locator(".who").click();
  return row.locator(".code").textContent();
}

/** At the class's screen. `day` and `time` are as in "2027-01-09" and "08:00"; all but `plan` may be left out. */
export async function setHomework(teacher, { plan, title, day, time, feedback, tries }) {
  await teacher.click("Set homework");
  const choose = (name, label) => teacher.page.getByRole("combobox", { name }).selectOption({ label });
  await choose("Lesson or puzzle", plan);
  if (title) await field(teacher, "Title").fill(title);
  if (day) await field(teacher, "Due date").fill(day);
  if (time) await field(teacher, "Due time").fill(time);
  if (feedback) await choose("Feedback", feedback);
  if (tries) await choose("Tries for each question", String(tries));
  await teacher.click("Set it");
  await lessonRow(teacher, title ?? plan).waitFor();
}

/** From the class's screen into a lesson of the library. */
export async function teachClass(room, teacher, plan) {
  await teacher.click("Teach a lesson");
  await teacher.page.locator(".plan").getByText(plan, { exact: true }).click();
  await teacher.click("Start the lesson");
  await room.seat(teacher);
}

/** On the class's screen or a student's home, where `part` may name a heading such as "Returned". */
export const lessonRow = (person, title, part) =>
  (part ? region(person, part) : person.page).locator(".lesson-link", { hasText: title });

export const isHome = (student, name) => student.page.getByRole("heading", { name, level: 1 }).waitFor();

/** By the link of a slip, on a device of their own. */
export async function signIn(room, classCode, personalCode, device) {
  const student = await room.person(device);
  await student.page.goto(`${room.url}/j/${classCode}#me=${personalCode}`);
  await student.button("Sign out").waitFor();
  return student;
}

/** At the class's screen. `dialect` is "comma" or "semicolon". */
export async function downloadGradebook(teacher, dialect = "comma") {
  await teacher.page.locator(".csv select").selectOption(dialect);
  const [file] = await Promise.all([
    teacher.page.waitForEvent("download"),
    teacher.click("Download the gradebook"),
  ]);
  return readFileSync(await file.path(), "utf8");
}
