import assert from "node:assert/strict";
import { test } from "node:test";
import { create } from "@bufbuild/protobuf";
import { gradebookRows } from "../../client/web/classes/gradebook";
import { agendaOf } from "../../client/web/classes/student/agenda";
import { keepSeatOf } from "../../client/web/classroom/seats/keeping";
import { toCsv } from "../../client/web/measure/numbers/csv";
import { dateOf, dayOf, secondsAt } from "../../client/web/model/dates";
import { Lesson } from "../../client/web/model/lesson";
import { keepSeatsOfDevice, seatsOfDevice } from "../../client/web/net/kept_seats";
import * as kept from "../../client/web/net/kept_students";
import { GradebookSchema, HomeSchema } from "../../client/web/proto/classes_pb";
import { setUp } from "./pretended_network.js";

process.env.TZ = "Europe/Berlin";
const DUE = BigInt(Date.UTC(2027, 0, 8, 23, 30) / 1000);

test("a due time is in the teacher's zone, in summer too", () => {
  assert.equal(secondsAt("2027-01-09", "00:30"), DUE);
  assert.equal(dayOf(dateOf(DUE)), "2027-01-09");
  assert.equal(secondsAt("2027-07-01", "08:00"), BigInt(Date.UTC(2027, 6, 1, 6) / 1000));
  assert.equal(secondsAt("", "08:00"), undefined);
  assert.equal(secondsAt("2027-07-01", ""), undefined);
});

const sheetOf = (lessons, ...rows) =>
  gradebookRows(
    create(GradebookSchema, { lessons, rows: rows.map(([name, ...standings]) => ({ name, standings })) }),
  );
const HOMEWORK = { title: "Pulleys", homework: { due: DUE } };

test("only work that was done and is marked has points in the gradebook", () => {
  const cells = (standing) =>
    sheetOf([HOMEWORK], ["Ana", { outOf: 4, points: 0, ...standing }])[1].slice(1, 5);
  const done = { answered: 2, handedIn: 1n };
  assert.deepEqual(cells({ ...done, points: 2.5, mark: "B" }), [2.5, "B", "marked", undefined]);
  assert.deepEqual(cells({ ...done, late: true }), [0, "", "marked", "late"]);
  assert.deepEqual(cells({ ...done, points: 1, toMark: 1 }), [undefined, "", "to mark", undefined]);
  assert.deepEqual(cells({ answered: 1, points: 1 }), [undefined, "", "not due yet", undefined]);
  assert.deepEqual(cells({ answered: 1, points: 1, late: true }), [undefined, "", "not handed in", "late"]);
  assert.deepEqual(cells({ answered: 1, points: 1, late: true, returned: true }), [1, "", "marked", "late"]);
  assert.deepEqual(cells({ late: true }), [undefined, "", "missing", "late"]);
  assert.deepEqual(cells({ late: true, returned: true }), [undefined, "", "missing", "late"]);
  const [, , newcomer] = sheetOf([HOMEWORK], ["Ana", { outOf: 4 }], ["Ben", {}]);
  assert.deepEqual(newcomer.slice(1, 4), [undefined, "", "not set"]);
});

test("the totals count marked work alone, and say how much else there is", () => {
  const lessons = [{ title: "A free bench" }, { title: "Springs", openedUnixSeconds: DUE }, HOMEWORK];
  const [headings, ana, ben] = sheetOf(
    lessons,
    ["Ana", {}, { outOf: 2, answered: 2, points: 0.1 }, { outOf: 4, handedIn: 1n, late: true, points: 0.2 }],
    ["Ben", {}, { outOf: 2, points: 0 }, { outOf: 4, late: true, points: 0 }],
  );
  assert.deepEqual(
    headings.filter((heading) => heading.includes("points of")),
    ["Springs (2027-01-09): points of 2", "Pulleys (2027-01-09): points of 4"],
  );
  assert.deepEqual([ana.length, ben.length], [headings.length, headings.length]);
  assert.deepEqual(ana.slice(-6), [0.3, 6, 5, 1, 0, 0]);
  assert.deepEqual(ben.slice(1, 4), [undefined, "", "no answers"]);
  assert.deepEqual(ben.slice(-6), [null, null, null, 1, 1, 0]);
});

test("no name or mark becomes a formula or a date", () => {
  const line = (name, mark, dialect = "comma") =>
    toCsv(sheetOf([HOMEWORK], [name, { outOf: 4, handedIn: 1n, points: 2.5, mark }]), dialect).split(
      "\r\n",
    )[1];
  assert.equal(line("=Ana()", "1-2"), `"'=Ana()",2.5,"'1-2","marked",,2.5,4,62.5,0,0,0`);
  assert.equal(line("June 2", "5/6", "semicolon"), `"'June 2";2,5;"'5/6";"marked";;2,5;4;62,5;0;0;0`);
  for (const name of ["Jan 2", "April 2", "3 Mai", "Julio 2", "3月4日"])
    assert.ok(line(name, "").startsWith(`"'`), name);
  for (const name of ["June", "Marco 2", "Janet 2"])
    assert.ok(line(name, "B+").startsWith(`"${name}",2.5,"B+"`), name);
});

test("a home has what is due first on top, and yesterday's lesson is not on now", () => {
  const now = 1_800_000_000;
  const { lessons } = create(HomeSchema, {
    lessons: [
      { code: "now", openedUnixSeconds: BigInt(now - 600) },
      { code: "ended", openedUnixSeconds: BigInt(now - 900), ended: true },
      { code: "undated", homework: {} },
      { code: "friday", homework: { due: BigInt(now + 9000) } },
      { code: "late", homework: { due: BigInt(now - 9000) }, own: { late: true } },
      { code: "in", homework: {}, own: { handedIn: 1n } },
      { code: "back", homework: {}, own: { handedIn: 1n, returned: true } },
      { code: "yesterday", openedUnixSeconds: BigInt(now - 86400) },
    ],
  });
  assert.deepEqual(
    Object.values(agendaOf(lessons, now)).map((part) => part.map(({ code }) => code).join(" ")),
    ["now", "late friday undated", "in", "back", "ended yesterday"],
  );
});

const student = (name, classCode = "K7MP3X") => ({
  token: name + classCode,
  name,
  classCode,
  className: "9b",
});
const offered = () => kept.studentsOfDevice().map(({ token }) => token);

test("a device offers one person in all their classes, and nobody once a second has signed in", (context) => {
  setUp(context);
  kept.keepStudent(student("Ana", "A"), ["A", "L1"]);
  kept.keepStudent(student("Ana", "B"), ["B"]);
  assert.deepEqual(offered(), ["AnaB", "AnaA"]);
  kept.keepStudent(student("Ben", "B"), ["B"]);
  assert.deepEqual(offered(), []);
  assert.deepEqual([kept.studentOfTab().name, kept.studentOfTab().codes], ["Ben", ["B"]]);
  kept.setSharedDevice(false);
  kept.keepStudent(student("Ana", "A"), ["A"]);
  assert.deepEqual(offered(), ["AnaA", "BenB"]);
});

test("signing out reaches a tab that the browser brings back", (context) => {
  setUp(context);
  const ana = student("Ana");
  kept.keepStudent(ana, []);
  const { items } = globalThis.window.sessionStorage;
  const closedTab = [...items];
  kept.forgetStudent(ana.token);
  for (const [name, value] of closedTab) items.set(name, value);
  assert.deepEqual([kept.studentOfTab(), offered()], [undefined, []]);
});

test("a page that Back brings from the cache notices that its tab has another student, or none", (context) => {
  setUp(context);
  const { items } = globalThis.window.sessionStorage;
  kept.keepStudent(student("Ben"), []);
  const bens = items.get("ropelab.student");
  kept.keepStudent(student("Ana"), []);
  assert.equal(kept.noticeLostStudent(), false);
  items.set("ropelab.student", bens);
  assert.deepEqual([kept.noticeLostStudent(), kept.noticeLostStudent()], [true, false]);
  items.clear();
  assert.equal(kept.noticeLostStudent(), true);
});

test("a device keeps no seat that opens a listed student's, as one does that the teacher has joined to it", (context) => {
  const { sockets } = setUp(context);
  const seat = (seatToken) => ({ seatToken, nickname: "Ana", code: "K7MP3X", title: "" });
  keepSeatsOfDevice([seat("joined"), seat("another")]);
  const lesson = new Lesson("K7MP3X", seat("joined"));
  keepSeatOf(lesson, seat("joined"));
  lesson.link.open();
  sockets[0].welcome({ student: 1, studentToken: "ana" });
  sockets[0].say("roster", { seats: [{ id: 2, nickname: "Ana Lee" }] });
  assert.deepEqual(seatsOfDevice(), [seat("another")]);
});

test("a personal code is sent once, and its token after a break", (context) => {
  const { sockets, pass, join } = setUp(context);
  join({ studentToken: "ana" }, { personalCode: "ABC234" });
  sockets[0].onclose();
  pass(500);
  sockets[1].welcome();
  const [{ personalCode, studentToken }] = sockets[1].all("hello");
  assert.deepEqual([personalCode, studentToken], ["", "ana"]);
});
