import assert from "node:assert/strict";
import { test } from "node:test";
import { create } from "@bufbuild/protobuf";
import { placeAfter } from "../../client/web/marks/grid/moving";
import { Marking, understood } from "../../client/web/marks/marking";
import { experimentsIn } from "../../client/web/marks/report/experiments";
import { askedIn, cellFacts, meanPoints, nextToMark, summaryOf } from "../../client/web/marks/sheet";
import { Lesson } from "../../client/web/model/lesson";
import { MarksSchema, ReportSchema, Verdict } from "../../client/web/proto/homework_pb";
import { Role } from "../../client/web/proto/messages_pb";
import { setUp } from "./pretended_network.js";

const { ANSWERED, RIGHT, UNANSWERED, WRONG } = Verdict;
const settled = () => new Promise(setImmediate);
const pointsOf = (seat) => ({ seat, question: 7, name: "points" });
const commentOn = (seat) => ({ seat, question: 7, name: "comment" });

function teacher(context) {
  const network = setUp(context);
  const socket = () => network.sockets.at(-1);
  const commands = () => socket().all("command");
  const tab = {
    ...network,
    type: (field, text) => tab.marking.type(understood(field, text, 3)),
    sent: () =>
      commands().map(({ action: { value } }) => [
        value.seat,
        value.award?.value ?? value.mark ?? value.comment,
      ]),
    answer(index, more, kind = "answer") {
      socket().say(kind, { number: commands().at(index).number, ...more });
      return settled();
    },
    drop: () => (socket().onclose(), settled()),
    welcome() {
      socket().welcome({ role: Role.TEACHER, teacher: 1 });
      socket().say("classroom", { code: "K7MP3X", projectorToken: "of-this-lesson" });
    },
    open() {
      const lesson = new Lesson("K7MP3X", { teacherKey: "pass" });
      tab.marking = new Marking(lesson);
      lesson.link.open();
      tab.welcome();
    },
  };
  tab.open();
  return tab;
}

test("what is typed for one student after another goes to each of them, once", async (context) => {
  const tab = teacher(context);
  for (const text of ["G", "Go", "Good"]) tab.type(commentOn(2), text);
  tab.type(pointsOf(3), "1,5");
  tab.type({ seat: 4, question: 0, name: "mark" }, "B+");
  tab.type(pointsOf(5), " ");
  assert.deepEqual(tab.sent(), []);
  tab.pass(700);
  tab.marking.save();
  assert.deepEqual(tab.sent(), [
    [2, "Good"],
    [3, 1.5],
    [4, "B+"],
    [5, true],
  ]);
  for (const index of [0, 1, 2, 3]) await tab.answer(index);
  assert.deepEqual(tab.marking.unsaved.value, []);
  assert.equal(globalThis.window.sessionStorage.items.size, 0);
});

test("points that the question cannot have are kept with the reason, and never sent", (context) => {
  const tab = teacher(context);
  ["4", "-1", "two", "2 kg"].forEach((text, index) => tab.type(pointsOf(index + 2), text));
  tab.pass(700);
  assert.deepEqual(tab.sent(), []);
  assert.deepEqual(
    tab.marking.unsaved.value.map(({ problem }) => problem),
    Array(4).fill("Give a number from 0 to 3."),
  );
});

test("the answer to an older text does not end a newer one", async (context) => {
  const tab = teacher(context);
  tab.type(commentOn(2), "Good");
  tab.marking.save();
  tab.type(commentOn(2), "Good work");
  await tab.answer(0);
  assert.equal(tab.marking.at(commentOn(2)).text, "Good work");
  tab.pass(700);
  assert.deepEqual(tab.sent(), [
    [2, "Good"],
    [2, "Good work"],
  ]);
});

test("what is not on the disk outlasts a lost connection and a reload", async (context) => {
  const tab = teacher(context);
  tab.type(pointsOf(2), "2");
  tab.marking.save();
  await tab.answer(0, {}, "unsaved");
  await tab.drop();
  tab.type(commentOn(3), "Why?");
  tab.pass(800);
  tab.welcome();
  assert.deepEqual(tab.sent(), [
    [2, 2],
    [3, "Why?"],
  ]);
  tab.open();
  assert.deepEqual(tab.sent(), [
    [2, 2],
    [3, "Why?"],
  ]);
});

test("a refused text stays, with the server's reason", async (context) => {
  const tab = teacher(context);
  tab.type(commentOn(2), "Good");
  tab.marking.save();
  await tab.answer(0, { refusal: "that question is gone" });
  tab.marking.save();
  assert.equal(tab.sent().length, 1);
  assert.deepEqual(tab.marking.unsaved.value, [
    { ...commentOn(2), text: "Good", problem: "That question is gone" },
  ]);
});

test("a saved text is shown until a report comes that was asked for after it", async (context) => {
  const tab = teacher(context);
  tab.type(commentOn(2), "Good");
  tab.marking.save();
  await tab.answer(0);
  tab.marking.hearReport(2, 0);
  tab.marking.hearReport(3, 1);
  assert.equal(tab.marking.at(commentOn(2)).text, "Good");
  tab.marking.hearReport(2, 1);
  assert.equal(tab.marking.at(commentOn(2)), undefined);
});

function sheet() {
  const row = (seat, verdicts, standing) => ({
    seat,
    standing,
    cells: verdicts.map((verdict) => ({ verdict })),
  });
  const { headings, rows } = create(MarksSchema, {
    headings: [
      { step: 0, question: { id: 1 } },
      { step: 2, question: { id: 2, written: true, points: 3 } },
      { step: 2, question: { id: 3, written: true } },
    ],
    rows: [
      row(5, [ANSWERED, ANSWERED, ANSWERED], { started: true, handedIn: 9n, toMark: 2, points: 0 }),
      row(6, [UNANSWERED, UNANSWERED, UNANSWERED], { late: true }),
      row(7, [ANSWERED, ANSWERED, RIGHT], { started: true, toMark: 1, points: 1 }),
    ],
  });
  return { asked: askedIn(headings), rows, homework: true };
}

test("marking goes down a question, on to the next, and round to what was skipped", () => {
  const next = (seat, question, given = () => false) =>
    Object.values(nextToMark(sheet(), given, seat && { seat, question }) ?? {});
  assert.deepEqual(
    [next(), next(5, 2), next(7, 2), next(5, 3)],
    [
      [5, 2],
      [7, 2],
      [5, 3],
      [5, 2],
    ],
  );
  assert.deepEqual(
    next(5, 3, ({ question }) => question === 2),
    [],
  );
});

test("the grid says in words how each answer and the class stand", () => {
  const { asked } = sheet();
  assert.deepEqual(
    asked.map(({ number, most }) => [number, most]),
    [
      ["1", 0],
      ["3.1", 3],
      ["3.2", 1],
    ],
  );
  assert.deepEqual(
    cellFacts({ ...asked[0], most: 2 }, { verdict: WRONG, points: 0, tries: 3, stuck: true, late: true }),
    ["Wrong", "0 of 2 points", "3 tries", "Stuck", "Late"],
  );
  assert.equal(summaryOf(sheet()), "1 of 3 handed in · 1 not started · 1 late · 3 answers to mark");
  assert.equal(meanPoints(sheet()), 0.5);
});

test("the keys stop at the grid's edges", () => {
  const after = (key, ctrlKey) => placeAfter({ key, ctrlKey }, { row: 3, column: 0 }, { row: 5, column: 9 });
  assert.deepEqual(
    [after("ArrowLeft"), after("PageDown"), after("End"), after("End", true), after("Tab")],
    [{ row: 3, column: 0 }, { row: 5, column: 0 }, { row: 3, column: 9 }, { row: 5, column: 9 }, undefined],
  );
});

/** Steps and rows are lists of column ids. Those from 10 are the student's own. */
function experiments(steps, rows) {
  const ids = [...new Set([...steps, ...rows].flat())];
  const report = create(ReportSchema, {
    plan: { steps: steps.map((columns) => ({ columns: columns.map((id) => ({ id })) })) },
    table: {
      columns: ids.map((id) => ({ id, planned: id < 10 ? id : 0 })),
      rows: rows.map((filled, id) => ({
        id,
        cells: filled.map((column) => ({ column, value: { case: "number", value: 0 } })),
      })),
    },
  });
  return experimentsIn(report).map((each) => [
    each.place,
    ...[each.columns, each.rows].map((all) => all.map(({ id }) => id).join("")),
  ]);
}

test("a report has a table for each experiment, and leaves out no cell", () => {
  assert.deepEqual(experiments([], [[10, 11], [10]]), [[0, "1011", "01"]]);
  assert.deepEqual(experiments([[1, 2], [], [3, 4], [5, 6]], [[1, 2], [3, 4, 10], [11]]), [
    [0, "12", "0"],
    [2, "3410", "1"],
    [3, "11", "2"],
  ]);
  assert.deepEqual(experiments([[1, 2], [1, 2], [3]], [[1, 2], [3]]), [[2, "123", "01"]]);
});
