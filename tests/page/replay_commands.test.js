// What a page tells the server about replays and saves.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Lesson } from "../../client/web/model/lesson";
import { Mark_Kind } from "../../client/web/proto/archive_pb";
import { Role } from "../../client/web/proto/messages_pb";
import { REMOVED, deleteSavesOf, saversOf } from "../../client/web/replay/savers";
import { Viewer } from "../../client/web/replay/viewer";

function seated(answer = () => ({})) {
  const lesson = new Lesson("ABCDEF", {});
  const sent = [];
  lesson.welcome.value = { role: Role.TEACHER, seat: 1 };
  lesson.link.status.value = { state: "online" };
  lesson.link.outbox.add = async (command) => {
    sent.push(command);
    return { refusal: "", timeline: { lengthMs: 1000n, marks: [] }, ...answer(command.action) };
  };
  const viewer = new Viewer(lesson, { now: () => 0, soon: () => {} });
  return {
    lesson,
    viewer,
    sent: (name) =>
      sent
        .filter(({ action }) => action.case === name)
        .map(({ action, bench }) => ({ ...action, at: bench })),
  };
}

test("the server hears whether a replay is watched, and again on each connection", async () => {
  const { lesson, viewer, sent } = seated();
  const reconnect = (meanwhile) => {
    lesson.link.status.value = { state: "reconnecting" };
    meanwhile?.();
    lesson.link.status.value = { state: "online" };
  };
  reconnect();
  await viewer.watch(0);
  await viewer.watch(1);
  reconnect();
  reconnect(() => viewer.close());
  assert.deepEqual(
    sent("watchReplay").map(({ value }) => value.on),
    [true, true, false],
  );
});

test("a quick question brings a student back from their own replay, and its end does not", async () => {
  const { lesson, viewer } = seated();
  lesson.welcome.value = { role: Role.STUDENT, seat: 2 };
  await viewer.watch(0);
  lesson.quickPoll.value = { question: { id: 7 } };
  assert.equal(viewer.open.value, undefined);
  await viewer.watch(0);
  lesson.quickPoll.value = {};
  assert.equal(viewer.open.value.bench, 0);
});

test("carrying on asks first, acts once on the named bench, and offers Undo until something else is done", async () => {
  const { lesson, viewer, sent } = seated();
  const { carrying } = viewer;
  const origin = { bench: 2, from: { case: "ms", value: 500n } };
  lesson.classroom.value = { groups: [{ bench: 1, retired: true }, { bench: 2 }] };
  lesson.place.value = { bench: 1 };
  await carrying.start(origin);
  assert.deepEqual([carrying.asking.value, sent("carryOn")], [origin, []]);
  assert.deepEqual([carrying.targetsFor(origin), carrying.targetsFor({ bench: 1 })], [[2, 0], [0]]);

  await Promise.all([carrying.replace(2, origin), carrying.replace(2, origin)]);
  assert.deepEqual(
    sent("carryOn").map(({ value, at }) => [value.bench, value.from, at]),
    [[2, origin.from, 2]],
  );
  await lesson.command({ case: "play", value: {} });
  assert.equal(carrying.replaced.value, 2);
  await lesson.command({ case: "remove", value: { piece: "cart" } });
  assert.equal(carrying.replaced.value, undefined);
});

test("a student's saves go from every bench, and nobody else's", async () => {
  const saves = (...seats) =>
    seats.map((seat, index) => ({ kind: Mark_Kind.SAVE, seat, save: BigInt(index) }));
  const marks = [saves(1, 2, 0, 8, 9, 9), saves(1), saves(2, 2)];
  const { lesson, sent } = seated(({ value }) => ({ timeline: { marks: marks[value.bench] } }));
  lesson.seats.value = [
    { id: 1, role: Role.TEACHER },
    { id: 2, role: Role.STUDENT },
  ];
  assert.deepEqual(saversOf(lesson, marks[0]), [
    [REMOVED, 3],
    [2, 1],
  ]);
  assert.equal(await deleteSavesOf(lesson, 2, [0, 1, 2]), 3);
  assert.deepEqual(
    sent("deleteSaves").map(({ value }) => `${value.bench}: ${value.saves}`),
    ["0: 1", "2: 0,1"],
  );
});
