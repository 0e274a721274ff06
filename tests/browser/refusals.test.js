// What people are told when the bench will not take a value.
import assert from "node:assert/strict";
import { emptyBench, openTray } from "./builder.js";
import { lesson } from "./classroom.js";
import { field } from "./weighing.js";

const FILES_WORDS = /[a-z][._][a-z]|\[\d+\]|\^/;
const SCENE = { equipment: [{ id: "w_2", name: "left weight", at: { y: 1 }, weight: { mass: 2 } }] };

const problemOf = (input) => input.evaluate(({ id }) => document.getElementById(`${id}-problem`).textContent);

/** Types a wild value into each number of the open panel, unless a field of that label has been tried. */
async function tryWildValues(person, tried, kind, context) {
  const numbers = person.page.getByRole("complementary").locator(".field:not(.long) input[type=text]");
  for (let index = 0; index < (await numbers.count()); index++) {
    const input = numbers.nth(index);
    const label = await input.evaluate(({ labels }) => labels[0].textContent);
    const isOwn = await input.evaluate((each) => !each.closest("section"));
    const key = isOwn ? `${kind} ${label}` : label;
    if (label === "Name" || tried.has(key)) continue;
    tried.add(key);
    const before = await input.inputValue();
    await input.fill("3e9");
    await input.press("Enter");
    await person.caughtUp();
    const problem = await problemOf(input);
    context.diagnostic(`${key}: ${problem}`);
    if (problem === "") {
      assert.match(label, /Angle|Direction/, `${key} was taken`);
      continue;
    }
    assert.doesNotMatch(problem, FILES_WORDS, key);
    assert.match(problem, /^Not changed to 3e9\. /, key);
    for (const [, named] of problem.matchAll(/“(.*?)” must/g))
      assert.ok(label.startsWith(named), `${key}: ${problem}`);
    assert.equal(await input.inputValue(), before, key);
  }
}

lesson(
  "a wild value in any field is refused under that field's label, and the field goes back",
  async (room, context) => {
    const teacher = await emptyBench(room);
    await openTray(teacher);
    const tried = new Set();
    const samples = await teacher.page.getByRole("button", { name: /^Add \w/ }).all();
    assert.ok(samples.length > 20);
    for (const sample of samples) {
      const before = Object.keys((await teacher.sees()).parts);
      await sample.click();
      const { parts, selected } = await teacher.until(
        (seen) => seen.parts[seen.selected] && !before.includes(seen.selected),
      );
      await teacher.caughtUp();
      await tryWildValues(teacher, tried, parts[selected].piece.kind.case, context);
    }
    await teacher.openPanel("Bench");
    await tryWildValues(teacher, tried, "bench", context);
    assert.ok(
      tried.has("Kinetic friction") && tried.has("bench Gravity, g") && tried.size > 60,
      [...tried].join(),
    );
  },
);

lesson("a refusal stays until somebody goes on, and every box and list goes back", async (room) => {
  const teacher = await room.teacher(SCENE);
  await teacher.page.clock.install();
  await teacher.openPanel("Bench");
  room.expectsOutage = true;
  await room.server.kill();
  await teacher.page.waitForFunction(() => !document.getElementById("board").bench.lesson.online.value);

  const state = (control) => control.evaluate(({ checked, value }) => [checked, value]);
  const controls = await teacher.page
    .getByRole("complementary")
    .locator("select, input[type=checkbox]")
    .all();
  assert.ok(controls.length > 10);
  for (const control of controls) {
    const before = await state(control);
    if (before[0] !== undefined) await control.click();
    else
      await control.selectOption({
        index: await control.evaluate((list) => (list.selectedIndex + 1) % list.length),
      });
    await teacher.drawn();
    assert.deepEqual(await state(control), before, await control.evaluate(({ outerHTML }) => outerHTML));
  }

  const refusal = teacher.page.locator(".toasts .refusal");
  await teacher.page.clock.fastForward("02:00");
  assert.equal(await refusal.count(), 1);
  await field(teacher, "Title").click();
  await refusal.waitFor({ state: "detached" });
});
