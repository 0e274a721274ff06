// A lesson of the library as homework, from the class's code to handing in. The student only presses keys.
import assert from "node:assert/strict";
import { answerField, question } from "./answering.js";
import { field, lessonRow, makeClass, personalCodeOf, setHomework } from "./classes.js";
import { assertNear, lesson } from "./classroom.js";
import { assertFocusShows, hears, tabTo } from "./keyboard.js";
import { slider, tableRows } from "./lab.js";

const TITLE = "The Atwood machine";

lesson("homework by keyboard alone, with the focus in sight and the bench in words", async (room) => {
  const teacher = await room.atDesk();
  const code = await makeClass(teacher, "9b", ["Ana"]);
  const personalCode = await personalCodeOf(teacher, "Ana");
  await setHomework(teacher, { plan: TITLE });
  await teacher.page.close();

  const ana = await room.person({ reducedMotion: "reduce" });
  const { page } = ana;
  const { keyboard } = page;
  const press = async (control) => {
    await tabTo(ana, typeof control === "string" ? ana.button(control) : control);
    await keyboard.press("Enter");
  };
  const enter = async (control, text) => {
    await tabTo(ana, control);
    await keyboard.type(`${text}\n`);
  };
  const reads = async (title) => {
    await press(title);
    const words = await page.getByRole("dialog", { name: title }).innerText();
    await assertFocusShows(ana);
    return words.replace(/[^\S\n\t]/g, " ");
  };
  const close = async () => {
    await keyboard.press("Escape");
    await page.getByRole("dialog").waitFor({ state: "detached" });
    await assertFocusShows(ana);
  };
  const isRight = async () => {
    await question(ana).locator("[role=status].right").waitFor();
    await assertFocusShows(ana);
  };
  const answer = async (text) => {
    await enter(answerField(ana), text);
    await isRight();
  };
  const choose = async (name) => {
    await press(name);
    await press("Check");
    await isRight();
  };
  const nextStep = async (news) => {
    await press("Next");
    await hears(ana, news);
    await assertFocusShows(ana);
  };

  await page.goto(room.url);
  await enter(field(ana, "Code"), code);
  await enter(field(ana, "Personal code"), personalCode);
  await press(lessonRow(ana, TITLE));
  await ana.seated();

  const bench = await reads("The bench in words");
  assert.match(bench, /left weight \(weight\)\. At x = .0\.1 m, height 0\.2 m\. Mass: 2 kg\./i);
  assert.match(bench, /rope \(b\) is tied to right weight \(top\)\.\nrope runs over pulley\./);
  await ana.checkAccessibility();
  await close();
  await answer("26.1");
  await nextStep("Step 2. Watch it slowly. It has 1 question.");
  await choose("It lies between them");
  await nextStep("Step 3. Vary the difference.");

  await tabTo(ana, slider(ana, "Mass difference"));
  await keyboard.press("End");
  await ana.until(({ parts }) => parts.heavy.spec.mass > 0.64);
  await press("Start the run");
  await hears(ana, "Playing.");
  await hears(ana, "left weight moves up. right weight moves down.");
  await hears(ana, "right weight lands on the floor.");
  await press(page.getByRole("button", { name: "Take the interval", disabled: false }));
  await press("Record");
  await hears(ana, "Row 1 is recorded.");
  await assertFocusShows(ana);
  assertNear((await tableRows(ana))[0].Acceleration, 0.3 * 9.8, 0.01, "the acceleration");
  const graph = await reads("The graph in words");
  assert.match(graph, /It starts at 0\.0+ m\/s, .* It is highest, 2\.\d+ m\/s, at 0\.8\d+ s/);
  assert.equal(await page.getByRole("dialog").getByRole("row").count(), 22);
  await ana.checkAccessibility();
  await close();

  await nextStep("Step 4. Fit a line.");
  assert.match(await reads("The plot in words"), /0\.30*\t2\.940*/);
  await close();
  await answer("9.8");
  await nextStep("Step 5. A heavy pulley.");
  assert.match(await reads("The bench in words"), /pulley \(pulley\)\..* Mass \(0 is ideal\): hidden\./i);
  await close();

  await press("Review and hand in");
  await press("Hand in");
  await page.getByRole("status").getByText("It is handed in.").waitFor();
  await assertFocusShows(ana);
});
