import assert from "node:assert/strict";
import { SIZES, lesson } from "./classroom.js";
import { inspect } from "./looks.js";
import { field } from "./weighing.js";

const samplesOf = (person) => person.page.getByRole("toolbar", { name: "Equipment" }).getByRole("button");
const kindsIn = ({ parts }) => Object.values(parts).map(({ piece }) => piece.kind.case);

async function search(person, words) {
  await field(person, "Search the equipment").fill(words);
  await person.drawn();
  return samplesOf(person).allInnerTexts();
}

async function isInSight(person, name) {
  await person.drawn();
  const { x, width } = await person.button(name).boundingBox();
  return x >= 0 && x + width <= person.page.viewportSize().width;
}

lesson("on a phone, the tray's groups and its search lead to a part", async (room) => {
  const teacher = await room.teacher("Empty bench", {
    viewport: SIZES.phone,
    hasTouch: true,
    isMobile: true,
  });
  await teacher.openPanel("Part");
  await teacher.button("Add").tap();
  assert.ok(!(await isInSight(teacher, "Add cogwheel")));
  assert.equal(await teacher.page.getByRole("complementary").count(), 0);
  await teacher.button("Gears").tap();
  assert.ok(await isInSight(teacher, "Add cogwheel"));
  await inspect(teacher, "tray-gears", true);

  await teacher.button("Add weight").scrollIntoViewIfNeeded();
  await teacher.page.getByRole("button", { name: "Masses", pressed: true }).waitFor();

  assert.deepEqual(await search(teacher, "BUNGEE"), ["Elastic rope"]);
  assert.deepEqual(await search(teacher, "light gates"), ["Photogate"]);
  assert.equal((await search(teacher, "ring"))[0], "Ring gear");
  assert.deepEqual(await search(teacher, "<b>unicorn"), []);
  await teacher.reads("Nothing is called “<b>unicorn”");
  await inspect(teacher, "tray-nothing", true);
  await search(teacher, "trolley");
  await teacher.button("Add cart").tap();
  assert.deepEqual(kindsIn(await teacher.until(({ parts }) => parts.cart1)), ["cart"]);

  await teacher.button("Ropes").tap();
  assert.equal(await field(teacher, "Search the equipment").inputValue(), "");
  assert.ok(await isInSight(teacher, "Add anchor"));
});

lesson("keys alone search the tray, walk along it and come back to the bench", async (room) => {
  const teacher = await room.teacher("Empty bench");
  const { keyboard } = teacher.page;
  const keys = async (...names) => {
    for (const name of names) await keyboard.press(name);
  };
  // Each of these letters is a shortcut outside the field.
  await keys("/", ..."puck", "Enter", "Enter");
  const { parts, playing } = await teacher.until((seen) => seen.parts.ball1);
  assert.deepEqual([parts.ball1.spec.mass, playing], [0.2, false]);

  await keys("/", "Escape", "ArrowDown", "End", "Home", "ArrowLeft", "ArrowRight", "Space");
  assert.deepEqual(kindsIn(await teacher.until((seen) => seen.parts.block1)), ["ball", "block"]);
  assert.equal(await samplesOf(teacher).and(teacher.page.locator("[tabindex='0']")).innerText(), "Block");

  await keys("/", "Escape");
  assert.equal(await teacher.page.evaluate(() => document.activeElement.id), "board");
});
