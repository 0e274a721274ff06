// What a teacher does with a class, as a user does it.
import { Person } from "./person.js";

/** Opens a panel, and one of the sections that it keeps folded. */
export async function unfold(person, panel, title) {
  await person.openPanel(panel);
  const fold = person.page.locator("details", { has: person.page.getByText(title) });
  if ((await fold.getAttribute("open")) === null) await fold.locator("summary").click();
}

/** Presses a button that asks first. */
export async function confirm(person, label) {
  await person.click(label);
  await person.page.locator("button.asking").click();
  await person.answered();
}

/** Whoever sits at the window that a button opens. */
export async function openWindow(person, label) {
  const [page] = await Promise.all([person.page.waitForEvent("popup"), person.click(label)]);
  await page.setViewportSize({ width: 1280, height: 720 });
  return new Person(page);
}

export async function formGroups(teacher, size) {
  await unfold(teacher, "Class", /^Groups/);
  await teacher.page.getByLabel("Size").selectOption({ label: size });
  const regroups = await teacher.button("All groups").isVisible();
  await (regroups ? confirm(teacher, "Form groups") : teacher.click("Form groups"));
}

/** Opens a student's row of the roster. */
export async function pick(teacher, nickname) {
  await teacher.openPanel("Class");
  await teacher.page.getByRole("list", { name: "People" }).getByText(nickname, { exact: true }).click();
}

export async function nextStep(teacher, ...others) {
  const [, number] = /Step (\d+)/.exec(await teacher.page.getByRole("group", { name: "Steps" }).innerText());
  await teacher.click("Next step");
  for (const person of [teacher, ...others]) await person.reads(`Step ${Number(number) + 1} of`);
  for (const person of others) await person.seated();
}

export async function answer(student, text) {
  await student.openPanel("Task");
  await student.type("Your answer", text);
}

export const benchCard = (teacher, name) => teacher.page.getByRole("listitem", { name, exact: true });

/** Each bar of the class's answers, such as "26.1 N 2". */
export async function spread(person) {
  const list = person.page.getByRole("list", { name: "The class’s answers" });
  await list.waitFor();
  return list.evaluate(({ children }) =>
    [...children].map(({ children: [label, , count] }) => `${label.textContent} ${count.textContent}`),
  );
}

/** Waits until the page shows a bench, by its number. */
export async function arrives(person, bench) {
  await person.page.waitForFunction(
    (number) => document.getElementById("board")?.bench?.moment?.to.bench === number,
    bench,
  );
}
