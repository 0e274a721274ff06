// What somebody does to build a rig with a pointer.
import assert from "node:assert/strict";

export async function openTray(person) {
  await person.click("Add");
  await person.openPanel("Part");
}

/** Drags a piece from the tray to a place, types its values, and gives its id. */
export async function place(person, name, at, values = {}) {
  const { page } = person;
  const before = await person.sees();
  await person.button(`Add ${name}`).hover();
  await page.mouse.down();
  await person.moveTo(at, 3);
  await person.release();
  const { selected } = await person.until(
    (seen) => seen.parts[seen.selected] && !before.parts[seen.selected],
  );
  await person.caughtUp();
  for (const [label, text] of Object.entries(values)) await person.type(label, text);
  return selected;
}

/** Carries a piece, held `offset` from its centre, and lets go once `ready` holds. */
export async function carry(person, id, to, { offset = { x: 0, y: 0 }, ready = () => true } = {}) {
  const from = (await person.sees()).parts[id];
  await person.press({ x: from.x + offset.x, y: from.y + offset.y });
  await person.moveTo({ x: to.x + offset.x, y: to.y + offset.y }, 6);
  await person.until(ready);
  await person.release();
  await person.caughtUp();
}

export const latched = ({ hands }) => hands.some(({ latch }) => latch?.refusal === "");

export async function drawRope(person, stroke) {
  await person.click("Rope");
  await person.stroke(stroke);
  const seen = await person.until(({ parts, selected }) => parts[selected]?.cord);
  await person.click("Hand");
  return seen.parts[seen.selected];
}

export async function emptyBench(room, device = { viewport: { width: 1366, height: 800 } }) {
  const teacher = await room.teacher("Empty bench", device);
  await teacher.reads("The bench is empty");
  return teacher;
}

export async function tap(person, at) {
  await person.stroke([at]);
  await person.caughtUp();
}

/** Waits until a shape that was drawn or dragged has been taken by the server, and is shown. */
export async function shapeTaken(person) {
  await person.page.waitForFunction(() => {
    const draft = document.getElementById("board").bench.draft.value;
    return !draft || draft.refusal;
  });
  assert.deepEqual(await person.page.locator(".unmade").allInnerTexts(), []);
  await person.caughtUp();
}

export async function chooseSketch(person, name) {
  await person.click("Draw");
  await person.page.getByRole("group", { name: "Draw" }).getByRole("button", { name }).click();
}

/** Draws a piece in one stroke, and gives its id. */
export async function drawPart(person, name, stroke) {
  await chooseSketch(person, name);
  await person.stroke(stroke);
  await shapeTaken(person);
  return (await person.until(({ selected }) => selected)).selected;
}

export async function dragHandle(person, from, to) {
  await person.stroke([from, to]);
  await shapeTaken(person);
}

/** Waits for the tools that only builders fetch. */
export async function builderAt(arriving) {
  const person = await arriving;
  await person.page.waitForFunction(() => document.getElementById("board").bench.builder.value);
  return person;
}

export const selectionOf = (person) =>
  person.page.evaluate(() => document.getElementById("board").bench.selectedPieces.value.map(({ id }) => id));

/** Where the handle that turns the selection is. */
export const knobOf = (person) =>
  person.page.evaluate(() => document.getElementById("board").bench.builder.value.stops()[0]);

export async function withKey(person, key, act) {
  await person.page.keyboard.down(key);
  await act();
  await person.page.keyboard.up(key);
}

/** A stroke from corner to corner of a box round some parts. */
export function boxAround({ parts }, ids, margin = 0.14) {
  const [xs, ys] = ["x", "y"].map((axis) => ids.map((id) => parts[id][axis]));
  return [
    { x: Math.min(...xs) - margin, y: Math.min(...ys) - margin },
    { x: Math.max(...xs) + margin, y: Math.max(...ys) + margin },
  ];
}

/** All that is written in the next picture. */
export const wordsOnBoard = (person) =>
  person.page.evaluate(async () => {
    const canvas = document.getElementById("board");
    const drawn = () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    await drawn();
    const [context, words] = [canvas.getContext("2d"), []];
    context.fillText = (text, ...rest) => {
      words.push(text);
      CanvasRenderingContext2D.prototype.fillText.call(context, text, ...rest);
    };
    canvas.bench.camera.pan({ x: 0, y: 0 });
    await drawn();
    delete context.fillText;
    return words;
  });
