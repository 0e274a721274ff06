// Reads the measuring panels as a user does. A reading is named as on the page: "heavy: vertical velocity".
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { PATIENCE_MS } from "./person.js";

const POLL_MS = 60;

/** "−3.27 m/s²" is -3.27. */
export const numberIn = (text) => parseFloat(text.replace("−", "-"));

/** Waits until an element's text meets a condition, and gives the text. */
export async function textOnce(locator, condition) {
  let text;
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await sleep(POLL_MS)) {
    text = await locator.innerText();
    if (condition(text)) return text;
  }
  assert.fail(`It reads "${text}", which never met ${condition}`);
}

/** Waits until an element shows exactly this. */
export async function shows(locator, expected) {
  await textOnce(locator, (text) => text === expected).catch((error) => {
    throw new Error(`Expected "${expected}". ${error.message}`);
  });
}

/** Selects a part in the Read panel, and gives the value of its first reading whose name starts so. */
export async function readout(person, piece, name) {
  await person.openPanel("Readings");
  const panel = person.page.getByRole("complementary", { name: "Readings" });
  await panel.getByLabel("Part", { exact: true }).selectOption(piece);
  const title = (await person.sees()).parts[piece].piece.name || piece;
  return panel
    .getByRole("listitem", { name: `${title}: ${name}` })
    .first()
    .locator("strong");
}

export async function graph(person, reading) {
  await person.openPanel("Graph");
  await person.page.getByLabel("Reading", { exact: true }).selectOption({ label: reading });
}

/** Graphs a reading, types the ends of a stretch in seconds, and gives its slope as shown. */
export async function slope(person, reading, from, to) {
  await graph(person, reading);
  await person.enter("From", `${from}`);
  await person.enter("To", `${to}`);
  await person.drawn();
  return textOnce(slopeShown(person), (text) => text !== "–");
}

export const slopeShown = (person) =>
  person.page.getByRole("group", { name: "Interval of" }).first().locator("strong");

/** Where a time lies on the graph, on the screen. */
export async function onGraph(person, time) {
  const slider = person.page.getByRole("slider", { name: "Graph cursor" });
  await slider.scrollIntoViewIfNeeded();
  await person.drawn();
  const [from, to] = await Promise.all(["min", "max"].map((end) => slider.getAttribute(`aria-value${end}`)));
  const { x, y, width, height } = await slider.locator(".u-over").boundingBox();
  return { x: x + (width * (time - from)) / (to - from), y: y + height / 2 };
}

/** Selects a stretch of the open graph with the mouse, and gives its slope as shown. */
export async function dragSlope(person, from, to) {
  const { mouse } = person.page;
  const [start, end] = [await onGraph(person, from), await onGraph(person, to)];
  await mouse.move(start.x, start.y);
  await mouse.down();
  await mouse.move(end.x, end.y, { steps: 3 });
  await mouse.up();
  await person.drawn();
  return slopeShown(person).innerText();
}

/** Every text that the next picture of the bench writes. */
export function writtenOnBench(person) {
  return person.page.evaluate(async () => {
    const canvas = document.getElementById("board");
    const context = canvas.getContext("2d");
    const texts = [];
    context.fillText = (text) => texts.push(text);
    canvas.bench.camera.zoom(1);
    while (texts.length === 0) await new Promise(requestAnimationFrame);
    delete context.fillText;
    canvas.bench.camera.zoom(1);
    return texts;
  });
}

/** Switches things on in the Show panel. */
export async function show(person, ...names) {
  await person.openPanel("Show");
  for (const name of names) await person.page.getByRole("switch", { name, exact: true }).check();
}

/** `source` is a reading, or a name and a unit for a column that is typed in or has a `formula`. */
export async function addColumn(person, source) {
  await person.openPanel("Table");
  await person.click("Column");
  if (typeof source === "string") {
    await person.page.getByRole("combobox", { name: "Filled from" }).selectOption({ label: source });
  } else {
    if (source.formula) {
      await person.page.getByRole("combobox", { name: "Filled from" }).selectOption("=");
      await person.page.getByLabel("Formula", { exact: true }).fill(source.formula);
    }
    await person.page.getByLabel("Name", { exact: true }).fill(source.name);
    await person.page.getByLabel("Unit", { exact: true }).fill(source.unit ?? "");
  }
  await person.click("Add the column");
  await person.page.getByRole("form").waitFor({ state: "detached" });
  await person.caughtUp();
}

/** The text of the open panel's CSV file. */
export async function downloadCsv(person, dialect) {
  await person.page.getByLabel("How your spreadsheet writes numbers").selectOption(dialect);
  const [file] = await Promise.all([person.page.waitForEvent("download"), person.click("Download CSV")]);
  return readFileSync(await file.path(), "utf8");
}

export const card = (person, name) => person.page.getByRole("group", { name, exact: true });
export const fit = (person) =>
  person.page.getByRole("status", { name: "Straight-line fit" }).locator("strong");
export const cell = (person, column, row) => person.page.getByLabel(`${column}, row ${row}`, { exact: true });
export const csvRows = (text) =>
  text
    .trim()
    .split("\r\n")
    .slice(1)
    .map((line) => line.split(",").map(Number));

export const setSpeed = (teacher, speed) => teacher.page.getByLabel("Playing speed").selectOption(speed);

/** Plays for at least so long, and waits until the page shows the pause. */
export async function play(teacher, seconds) {
  await teacher.click("Play");
  await teacher.watches(seconds);
  await teacher.click("Pause");
  return teacher.until(({ playing }) => !playing);
}

/** Moves on by exactly so many sixtieths of a second. */
export async function step(teacher, count) {
  const { time } = await teacher.sees();
  await teacher.button("Next frame").focus();
  for (let left = count; left > 0; left--) {
    await teacher.page.keyboard.press("Enter");
    await teacher.answered();
  }
  return teacher.until((seen) => seen.time > time + (count - 0.5) / 60);
}

export async function reset(teacher) {
  const { run } = await teacher.sees();
  await teacher.click("Reset");
  await teacher.until((seen) => seen.run > run);
}

export async function setMass(person, piece, mass) {
  await person.openPanel("Part");
  await person.page.getByLabel("Selected", { exact: true }).selectOption(piece);
  await person.type("Mass", mass);
}

export async function recordRow(person, number) {
  await person.openPanel("Table");
  await person.click("Record this row");
  await person.button(`Delete row ${number}`).waitFor();
}
