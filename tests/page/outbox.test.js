import assert from "node:assert/strict";
import { test } from "node:test";
import { Goodbye_Cause, Role } from "../../client/web/proto/messages_pb";
import { setUp } from "./pretended_network.js";

const AT_HOME = { bench: 1, group: 1, mayTouch: true };
const ANSWER = { case: "respond", value: { question: 4, value: 9.8 } };

const change = (kind, value) => ({ case: "changeTable", value: { change: { case: kind, value } } });
const cell = (id, text, column = 1) =>
  change("putRow", { id, cells: [{ column, value: { case: "text", value: text } }] });
const rowIn = ({ action }) => action.value.change.value;
const textIn = (command) => rowIn(command).cells[0].value.value;

/** A student at group 1's bench. */
function seated(context) {
  const network = setUp(context);
  const socket = () => network.sockets.at(-1);
  const open = (welcome, identity) => {
    const link = network.join(welcome, identity);
    socket().say("place", AT_HOME);
    return link;
  };
  const comeBack = (welcome, place = AT_HOME) => {
    network.pass(500);
    socket().welcome(welcome);
    socket().say("place", place);
  };
  const sent = () => socket().all("command");
  const answer = (index, more, kind = "answer") =>
    socket().say(kind, { number: sent()[index].number, ...more });
  return { ...network, link: open(), socket, open, comeBack, sent, answer, drop: () => socket().onclose() };
}

test("work that is given offline waits and is sent on return, and time is refused", async (context) => {
  const { link, drop, comeBack, sent, answer } = seated(context);
  drop();
  const answers = [link.command(cell(5, "a"), 0, 1), link.command(ANSWER)];
  assert.match((await link.command({ case: "play", value: {} })).refusal, /no connection/);
  assert.equal(link.outbox.waiting.value.length, 2);
  comeBack({ lastCommand: 10n ** 9n });
  assert.deepEqual(
    sent().map(({ action }) => action.case),
    ["respond", "changeTable"],
  );
  assert.ok(sent().every(({ number }) => number > 10n ** 9n + 4096n));
  for (const index of [0, 1]) answer(index);
  for (const each of answers) assert.equal((await each).refusal, "");
  assert.deepEqual(link.outbox.waiting.value, []);
  assert.equal(globalThis.window.localStorage.items.size, 0);
});

test("what waits outlasts a closed tab, keeps its number, and belongs to its seat", (context) => {
  const { link, open, drop, sent } = seated(context);
  void link.command(cell(5, "sent"), 0, 1);
  const [{ number }] = sent();
  drop();
  void link.command(cell(6, "unsent"), 0, 1);
  link.close();
  globalThis.window.sessionStorage.items.clear();
  open({ seat: 3, seatToken: "another" });
  assert.deepEqual(sent(), []);
  open();
  assert.deepEqual(sent().map(textIn), ["sent", "unsent"]);
  assert.equal(sent()[0].number, number);
  assert.ok(sent()[1].number > number);
});

test("a teacher's work stays with the tab", (context) => {
  const { join } = setUp(context);
  void join({ role: Role.TEACHER }).command(cell(5, "a"), 0, 1);
  const { localStorage, sessionStorage } = globalThis.window;
  assert.deepEqual([localStorage.items.size, sessionStorage.items.size], [0, 1]);
});

test("what another tab has sent for the seat is not sent again", (context) => {
  const { link, socket, open, comeBack, sent, answer } = seated(context);
  socket().say("goodbye", { cause: Goodbye_Cause.SUPERSEDED });
  void link.command(cell(0, "a"), 0, 1);
  open().close();
  assert.equal(sent().length, 1);
  const other = open();
  answer(0, { tableId: 7 });
  other.close();
  link.open();
  comeBack();
  assert.deepEqual([sent(), link.outbox.waiting.value], [[], []]);
});

test("in a seat that is given back, what waits gets new numbers", (context) => {
  const { link, drop, comeBack, sent } = seated(context);
  void link.command(ANSWER);
  const [{ number }] = sent();
  drop();
  comeBack({ seat: 1, seatToken: "old seat", lastCommand: number });
  assert.equal(sent().length, 1);
  assert.ok(sent()[0].number > number);
  assert.deepEqual([...globalThis.window.localStorage.items.keys()], ["ropelab.waiting.old seat"]);
});

test("a cell of a row that waits, in a column that waits, follows them by their ids", (context) => {
  const { link, drop, comeBack, sent, answer } = seated(context);
  const newest = () => link.outbox.waiting.value.at(-1).tableId;
  drop();
  void link.command(change("putColumn", { label: "Note" }), 0, 1);
  const column = newest();
  void link.command(change("putRow", {}), 0, 1);
  void link.command(cell(newest(), "a", column), 0, 1);
  comeBack();
  answer(0, { tableId: 7 });
  assert.equal(sent().length, 2);
  answer(1, { tableId: 8 });
  assert.deepEqual([rowIn(sent()[2]).id, rowIn(sent()[2]).cells[0].column], [8, 7]);
});

test("what the disk lacks is settled, shown, and sent again after a crash, with its row's new id", async (context) => {
  const { link, drop, comeBack, sent, answer } = seated(context);
  const row = link.command(cell(0, "a"), 0, 1);
  answer(0, { tableId: 7 }, "unsaved");
  void link.command(cell((await row).tableId, "b"), 0, 1);
  answer(1, { tableId: 7 }, "unsaved");
  assert.deepEqual(
    link.outbox.waiting.value.map(({ unsaved }) => unsaved),
    [true, true],
  );
  drop();
  comeBack();
  answer(0, { tableId: 48_007 });
  assert.equal(rowIn(sent()[1]).id, 48_007);
  answer(1, { tableId: 48_007 });
  assert.deepEqual(link.outbox.waiting.value, []);
});

test("a change waits through a freeze and a visit, even if the refusal overtakes the news", (context) => {
  const { link, socket, pass, sent, answer, told } = seated(context);
  void link.command(cell(5, "a"), 0, 1);
  answer(0, { refusal: "The teacher has frozen the class." });
  socket().say("place", { ...AT_HOME, mayTouch: false });
  void link.command(cell(5, "b"), 0, 1);
  socket().say("place", { ...AT_HOME, bench: 2 });
  pass(2000);
  assert.deepEqual([sent().length, link.outbox.waiting.value.length, told], [1, 2, []]);
  socket().say("place", AT_HOME);
  assert.deepEqual(sent().map(textIn), ["a", "a", "b"]);
  assert.ok(sent()[1].number > sent()[0].number);
});

test("work that waited and is refused is told of, with what was typed", (context) => {
  const { link, drop, open, pass, answer, told } = seated(context);
  drop();
  void link.command(cell(5, "it slipped"), 0, 1);
  link.close();
  open();
  answer(0, { refusal: "That row is no longer in the table." });
  pass(500);
  assert.deepEqual(told, ["“it slipped” was not saved. That row is no longer in the table."]);
  assert.equal(globalThis.window.localStorage.items.size, 0);
});

test("a long wait is made up for under the server's limit, and a stalled command shows as waiting", (context) => {
  const { link, pass, sent } = seated(context);
  void link.command(cell(5, "first"), 0, 1);
  assert.equal(link.outbox.waiting.value.length, 0);
  pass(1000);
  assert.equal(link.outbox.waiting.value.length, 1);
  for (let count = 0; count < 150; count++) void link.command(cell(5, `${count}`), 0, 1);
  assert.equal(sent().length, 61);
  pass(2000);
  assert.equal(textIn(sent()[150]), "149");
});
