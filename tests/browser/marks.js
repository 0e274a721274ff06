// What a teacher does in the grid of marks, and anybody with a lab report or a graph's picture.
import { readFileSync } from "node:fs";

export const grid = (teacher) => teacher.page.getByRole("grid", { name: "Students by questions" });
export const paperOf = (teacher, name) => teacher.page.getByRole("complementary", { name, exact: true });
export const report = (person) => person.page.getByRole("article");

export const rowOf = (teacher, name) =>
  grid(teacher).locator("tr", { has: teacher.page.getByRole("rowheader", { name, exact: true }) });

/** `column` counts the questions from 0. */
export const cellOf = (teacher, name, column) => rowOf(teacher, name).locator(".answer").nth(column);

/** Waits until a cell's words begin so, as in "Right" or "Partly right, 2 of 3 points". */
export const cellSays = (teacher, name, column, words) =>
  cellOf(teacher, name, column)
    .and(teacher.page.locator(`[aria-label^="${words}"]`))
    .waitFor();

export const allSaved = (teacher) => teacher.page.getByText("All saved").waitFor({ state: "attached" });

/** It leaves the answer open. */
export async function markAnswer(teacher, name, column, { points, comment }) {
  await cellOf(teacher, name, column).click();
  const paper = paperOf(teacher, name);
  if (points !== undefined) await paper.getByLabel(/^Points, of/).fill(String(points));
  if (comment) await paper.getByLabel("Comment on this answer").fill(comment);
  await allSaved(teacher);
}

export async function markPaper(teacher, name, { mark, comment }) {
  await rowOf(teacher, name).getByRole("rowheader").click();
  const paper = paperOf(teacher, name);
  if (mark) await paper.getByLabel("Mark", { exact: true }).fill(mark);
  if (comment) await paper.getByLabel("Comment on the whole paper").fill(comment);
  await allSaved(teacher);
}

export async function returnAll(teacher) {
  await teacher.click("Return work");
  await teacher.page.getByRole("button", { name: /^Return (all \d+ papers|1 paper)$/ }).click();
  await teacher.page.getByRole("dialog").waitFor({ state: "detached" });
}

/** The PNG file of the one graph in sight. */
export async function downloadPicture(person) {
  const [file] = await Promise.all([
    person.page.waitForEvent("download"),
    person.click("Download as a picture"),
  ]);
  return readFileSync(await file.path());
}
