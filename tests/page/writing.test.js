import assert from "node:assert/strict";
import { test } from "node:test";
import { MOST_CHARACTERS, Writing } from "../../client/web/classroom/paper/writing";
import { Lesson } from "../../client/web/model/lesson";
import { setUp } from "./pretended_network.js";

const WHY = 4;
const settled = () => new Promise(setImmediate);

/** A student at a written question, whose saved text is "Old". */
function writer(context) {
  const network = setUp(context);
  const socket = () => network.sockets.at(-1);
  const paper = (text, more) => socket().say("paper", { entries: [{ question: WHY, text, ...more }] });
  const sent = () => socket().all("command");
  const device = {
    ...network,
    socket,
    paper,
    texts: () => sent().map(({ action }) => action.value.text),
    stored: () => globalThis.window.localStorage.items.size,
    state: () => device.writing.stateOf(WHY),
    type: (text) => device.writing.type(WHY, text),
    answer(more, kind = "answer") {
      socket().say(kind, { number: sent().at(-1).number, ...more });
      return settled();
    },
    drop() {
      socket().onclose();
      return settled();
    },
    comeBack() {
      network.pass(500);
      socket().welcome();
    },
    openTab(text, more) {
      device.lesson = new Lesson("K7MP3X", { seatToken: "token" });
      device.lesson.link.open();
      socket().welcome();
      paper(text, more);
      device.writing = new Writing(device.lesson);
    },
    closeTab() {
      device.lesson.link.close();
      device.writing.save = () => {};
      return settled();
    },
  };
  device.openTab("Old");
  return device;
}

test("text is saved while it is still being typed, one save at a time", async (context) => {
  const { type, pass, texts, answer, state, stored, writing, paper } = writer(context);
  for (const text of ["O", "On", "One", "One "]) {
    type(text);
    pass(400);
  }
  assert.deepEqual(texts(), ["One "]);
  type("One two ");
  pass(2000);
  assert.deepEqual(texts(), ["One "]);
  await answer();
  assert.deepEqual(texts(), ["One ", "One two "]);
  assert.equal(state(), "saving");
  await answer();
  paper("One two");
  assert.equal(state(), "saved");
  assert.equal(writing.textOf(WHY), "One two ");
  assert.equal(stored(), 0);
});

test("it is not called saved before the disk has it", async (context) => {
  const { type, pass, answer, state, paper } = writer(context);
  type("New");
  pass(1500);
  paper("New");
  await answer({}, "unsaved");
  assert.equal(state(), "saving");
  await answer();
  assert.equal(state(), "saved");
});

test("what was typed without a server outlasts the tab, and is sent by the next", async (context) => {
  const device = writer(context);
  await device.drop();
  device.type("Typed on the bus");
  assert.equal(device.state(), "waiting");
  await device.closeTab();
  device.openTab("Old");
  assert.deepEqual(device.texts(), ["Typed on the bus"]);
});

test("a save that was cut off is not sent over what another device wrote since", async (context) => {
  const { type, pass, drop, comeBack, paper, texts, state, writing } = writer(context);
  type("From school");
  pass(1500);
  await drop();
  comeBack();
  pass(2000);
  assert.deepEqual(texts(), []);
  paper("From home");
  pass(2000);
  assert.deepEqual(texts(), []);
  assert.equal(state(), "overtaken");
  assert.deepEqual([writing.savedText(WHY), writing.textOf(WHY)], ["From home", "From school"]);
  type("Both");
  pass(1500);
  assert.deepEqual(texts(), ["Both"]);
});

test("nor by a tab that is opened later", async (context) => {
  const device = writer(context);
  device.type("From school");
  device.pass(1500);
  await device.closeTab();
  device.openTab("From home");
  assert.deepEqual([device.texts(), device.state()], [[], "overtaken"]);
  device.writing.discard(WHY);
  assert.deepEqual([device.writing.textOf(WHY), device.stored()], ["From home", 0]);
});

test("a save whose answer was lost is not mistaken for another device's, nor sent twice", async (context) => {
  const { type, pass, drop, comeBack, paper, texts, state } = writer(context);
  type("First");
  pass(1500);
  await drop();
  type("First and second");
  comeBack();
  paper("First");
  pass(1500);
  assert.deepEqual(texts(), ["First and second"]);
  await drop();
  comeBack();
  paper("First and second");
  assert.deepEqual([texts(), state()], [[], "saved"]);
});

test("a text that is too long is kept whole, and counted by characters", (context) => {
  const { type, pass, texts, state, writing } = writer(context);
  const most = "🪢".repeat(MOST_CHARACTERS);
  type(`${most}!`);
  pass(1500);
  assert.deepEqual([texts(), state(), writing.textOf(WHY)], [[], "tooLong", `${most}!`]);
  type(most);
  pass(1500);
  assert.deepEqual(texts(), [most]);
});

test("a refused text stays, and so does one whose question has closed, until it opens", async (context) => {
  const device = writer(context);
  device.type("New");
  device.pass(1500);
  await device.answer({ refusal: "no room" });
  device.pass(3000);
  assert.deepEqual([device.texts(), device.state()], [["New"], "refused"]);
  await device.closeTab();
  device.openTab("Old", { closed: true });
  assert.deepEqual([device.texts(), device.state()], [[], "closed"]);
  device.paper("Old");
  assert.deepEqual(device.texts(), ["New"]);
});

test("the text of a question that is removed is shown to its writer", async (context) => {
  const { type, socket, lesson, stored } = writer(context);
  type("Because of friction");
  socket().say("paper", { entries: [] });
  assert.match(lesson.notices.shown.value[0].text, /Because of friction.*removed its question/);
  assert.equal(stored(), 0);
});

test("a key that is taken back at once sends nothing", (context) => {
  const { type, pass, texts } = writer(context);
  type("Oldx");
  type("Old");
  pass(1500);
  assert.deepEqual(texts(), []);
});
