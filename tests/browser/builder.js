// What somebody does to build a rig with a pointer.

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
