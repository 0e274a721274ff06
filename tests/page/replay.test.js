import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as settle, setTimeout as sleep } from "node:timers/promises";
import { create, toBinary } from "@bufbuild/protobuf";
import { exportLesson, importLesson } from "../../client/web/desk/past/lesson_file";
import { seriesOf } from "../../client/web/measure/readings/history";
import { Recorder } from "../../client/web/measure/readings/recorder";
import { Lesson } from "../../client/web/model/lesson";
import { Mark_Kind } from "../../client/web/proto/archive_pb";
import { ChunkSchema, Role } from "../../client/web/proto/messages_pb";
import { Backfill } from "../../client/web/replay/backfill";
import { formatPlace, markBeside, runAround, spread } from "../../client/web/replay/marks";
import { ReplayedBench } from "../../client/web/replay/replayed_bench";
import { MOST_CHUNKS, MOST_DECODED, Tape } from "../../client/web/replay/tape";
import { Viewer } from "../../client/web/replay/viewer";

const scene = { equipment: [{ id: "cart", kind: { case: "cart", value: { mass: 1 } } }] };

/** A cart at 1 m/s, so its x is the bench's time. */
function frameAt(ms, changes = {}) {
  const snapshot = { scene, pieces: [{ id: "cart", bodies: [{ x: ms / 1000, vx: 1 }] }] };
  const state = { case: "snapshot", value: snapshot };
  return { step: BigInt(Math.round(ms * 0.24)), playing: true, sentMs: BigInt(5e6 + ms), state, ...changes };
}

const chunk = (startMs, frames, head = {}) => ({
  startMs,
  bytes: () => toBinary(ChunkSchema, create(ChunkSchema, { ...head, frames: frames() })),
});

/** A chunk a second and a frame every 50 ms, with a reset every `runSeconds`. */
const steady = (seconds, runSeconds = Infinity) =>
  Array.from({ length: seconds }, (_, second) =>
    chunk(1000 * second, () =>
      Array.from({ length: 20 }, (_, index) =>
        frameAt(1000 * (second % runSeconds) + 50 * index, {
          run: Math.floor(second / runSeconds),
          sentMs: BigInt(1000 * second + 50 * index),
        }),
      ),
    ),
  );

/** Answers as archive.proto says that a server does. */
function recordingOf(chunks, { fromMs, after, mostChunks }) {
  const first =
    fromMs === undefined ? Number(after) : chunks.findLastIndex(({ startMs }) => startMs <= fromMs);
  const sent = chunks.slice(first, first + mostChunks);
  const last = first + sent.length;
  return {
    chunks: sent.map(({ bytes }) => bytes()),
    startsMs: sent.map(({ startMs }) => BigInt(startMs)),
    last: BigInt(last),
    more: last < chunks.length,
  };
}

const mark = (kind, ms) => ({ kind, ms: BigInt(ms), name: "" });

/** A seat whose clock, screen and server are in the test's hands. */
function seat(chunks, { role = Role.STUDENT, marks = [], lastRunMs = 0n } = {}) {
  const lesson = new Lesson("ABCDEF", {});
  const it = { lesson, nowMs: 0, reads: 0, shows: [], due: [], delay: undefined };
  lesson.welcome.value = { role, seat: 1 };
  lesson.link.status.value = { state: "online" };
  lesson.link.command = async ({ case: name, value }) => {
    if (name === "showReplay") it.shows.push(value);
    if (name === "readRecording") it.reads++;
    await it.delay;
    const recording = name === "readRecording" ? recordingOf(chunks, value) : undefined;
    return {
      refusal: "",
      recording,
      timeline: { lengthMs: BigInt(1000 * chunks.length - 50), marks, lastRunMs },
    };
  };
  const viewer = new Viewer(lesson, { now: () => it.nowMs, soon: (act) => it.due.push(act) });
  const { playback } = viewer;
  const pass = async (ms = 0) => {
    for (let left = ms; left >= 0; left -= 20) {
      await settle();
      if (left < ms) it.nowMs += 20;
      it.due.splice(0).forEach((act) => act());
    }
    await settle();
  };
  const shownX = () => playback.moment().parts[0].pose.x;
  const isShown = (ms, speed) => (lesson.classroom.value = { replay: { on: true, bench: 0, ms, speed } });
  return Object.assign(it, { viewer, playback, head: playback.head, pass, shownX, isShown });
}

const near = (actual, expected, tolerance = 1e-9) =>
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not ${expected} ± ${tolerance}`);

test("frames lie where the rule puts them, and a rest shows the state before it", async () => {
  const chunks = [
    chunk(0, () => [0, 250, 501].map((ms) => frameAt(ms))),
    chunk(316, () => [frameAt(9000, { state: undefined }), frameAt(9040), frameAt(9050, { sentMs: 7n })]),
  ];
  const tape = new Tape(0, async (request) => recordingOf(chunks, request));
  await tape.fetch(320, 1);
  assert.equal(tape.at(320), 315, "the rest needs the chunk before");
  await tape.fetch(315, 1);
  const seen = [];
  for (let ms = 0; ms < Infinity; ms = tape.at(ms).nextMs) seen.push([ms, tape.at(ms).frame]);
  assert.deepEqual(
    seen.map(([ms, { snapshot }]) => [ms, snapshot.pieces[0].bodies[0].x]),
    [0, 250, 283, 316, 356, 389].map((ms, index) => [ms, [0, 0.25, 0.501, 0.501, 9.04, 9.05][index]]),
  );
  assert.deepEqual([seen[3][1].time, seen[3][1].moved], [9, false]);
  assert.equal(new Set(seen.map(([, frame]) => frame.scene)).size, 1);
});

test("a chunk that fills a whole answer still gets its end", async () => {
  const tape = new Tape(0, async (request) => recordingOf(steady(5), { ...request, mostChunks: 1 }));
  await tape.fetch(2500, 4);
  assert.equal(tape.heldUntil(2500), 3000);
});

test("a seek in 45 minutes is one request, and the window stays bounded", async () => {
  const it = seat(steady(2700));
  await it.viewer.watch(0);
  for (let seek = 1; seek <= 150; seek++) {
    await it.pass();
    const [ms, reads] = [((seek * 7919) % 2700) * 1000 + 260, it.reads];
    it.head.seek(ms);
    await it.pass();
    near(it.shownX(), (ms - 10) / 1000);
    assert.ok(it.reads - reads <= 1);
    const { chunks, decoded } = it.playback.tape.held;
    assert.ok(chunks <= MOST_CHUNKS && decoded <= MOST_DECODED);
  }
  assert.equal(it.playback.tape.held.chunks, MOST_CHUNKS);
});

test("at 8 times speed every frame is handed out once, and it stops at the end", async () => {
  const it = seat(steady(40));
  await it.viewer.watch(0);
  await it.pass();
  it.head.cue(0, true, 8);
  const times = new Set();
  it.playback.onFrame(({ time }) => times.add(Math.round(time * 1000)));
  await it.pass(4000);
  near(it.shownX(), 32);
  await it.pass(1500);
  assert.equal(it.head.playing.value, false);
  assert.deepEqual(
    [...times],
    Array.from({ length: 799 }, (_, index) => 50 * (index + 1)),
  );
});

test("slow motion glides, a pause shows a recorded frame, and steps go both ways across chunks", async () => {
  const it = seat(steady(3));
  await it.viewer.watch(0, 900);
  await it.pass();
  it.head.cue(900, true, 0.1);
  await it.pass(700);
  near(it.shownX(), 0.97);
  it.head.pause();
  for (const [direction, x] of [0, 1, 1, -1, -1, -1].map((each, at) => [
    each,
    [95, 100, 105, 100, 95, 90][at],
  ])) {
    if (direction) it.playback.step(direction);
    await it.pass();
    near(it.shownX(), x / 100);
  }
});

test("alone, it waits for a slow network and skips nothing", async () => {
  const it = seat(steady(9));
  await it.viewer.watch(0, 2000);
  let arrive;
  it.delay = new Promise((done) => (arrive = done));
  it.head.play();
  await it.pass(3000);
  arrive();
  await it.pass(200);
  near(it.shownX(), 2.2, 0.021);
});

test("a damaged chunk is named, and the rest still plays", async () => {
  const [first, , last] = steady(3);
  const it = seat([first, { startMs: 1000, bytes: () => Uint8Array.of(255, 255) }, last]);
  await it.viewer.watch(0, 1500);
  await it.pass();
  assert.match(it.playback.problem.value, /damaged/);
  it.head.play();
  await it.pass(800);
  assert.equal(it.playback.problem.value, "");
  near(it.shownX(), 2.3);
});

test("watching again plays the last run slowly, and stops before the reset", async () => {
  const marks = [mark(Mark_Kind.RESET, 2000), mark(Mark_Kind.RESET, 4000)];
  const it = seat(steady(5, 2), { marks, lastRunMs: 2500n });
  await it.viewer.watchAgain();
  await it.pass(2000);
  near(it.shownX(), 1);
  await it.pass(5000);
  assert.deepEqual([it.head.playing.value, it.playback.frame.value.run, it.shownX()], [false, 1, 1.95]);
  it.lesson.classroom.value = { frozen: true };
  assert.equal(it.viewer.open.value, undefined, "a freeze brings a student back");
});

test("after a seek the graph holds its run from the start, with a break at a gap", async () => {
  const chunks = steady(40, 20);
  chunks[25] = chunk(25_000, () => [frameAt(5900, { run: 1 })], { afterGap: true });
  const it = seat(chunks);
  const recorder = new Recorder(new ReplayedBench(it.lesson, it.playback));
  new Backfill(it.lesson, it.playback, recorder).want(true);
  const speeds = () => seriesOf(recorder.history.shown, "cart.vx");
  await it.viewer.watch(0, 33_000);
  await it.pass();
  for (let tries = 0; speeds().times[0] !== 0 && tries < 2000; tries++) await sleep(10);
  const every = (from, to) =>
    Array.from({ length: (to - from) / 50 + 1 }, (_, at) => (from + 50 * at) / 1000);
  const { times, values } = speeds();
  assert.deepEqual(
    times.filter((_, index) => values[index] === 1),
    [...every(0, 4950), 5.9, ...every(6000, 13_000)],
  );
  assert.deepEqual(values.slice(99, 102), [1, null, 1]);

  it.head.seek(22_000);
  await it.pass();
  assert.deepEqual(speeds().times, every(0, 2000));
  it.viewer.leave();
});

test("a latecomer keeps to the teacher's place, however slow the network", async () => {
  const it = seat(steady(60));
  let arrive;
  it.delay = new Promise((done) => (arrive = done));
  it.isShown(10_000n, 2);
  await it.pass(3000);
  arrive();
  await it.pass(1000);
  near(it.shownX(), 18, 0.3);
  const before = it.shownX();
  it.isShown(17_900n, 2);
  await it.pass();
  assert.equal(it.shownX(), before, "jitter moves nothing");
  it.isShown(40_050n, 0);
  await it.pass(100);
  assert.equal(it.shownX(), 40.05);
  it.lesson.classroom.value = {};
  assert.deepEqual([it.viewer.open.value, it.playback.tape, it.shows], [undefined, undefined, []]);
});

test("a teacher's scrub sends one message at a time, and the last place wins over stale news", async () => {
  const it = seat(steady(60), { role: Role.TEACHER });
  await it.viewer.watch(0);
  let arrive;
  it.delay = new Promise((done) => (arrive = done));
  it.viewer.show(true);
  for (let ms = 100; ms <= 5000; ms += 100) it.head.seek(ms);
  it.isShown(0n, 0);
  arrive();
  await it.pass(40);
  assert.equal(it.shownX(), 5);
  it.viewer.close();
  await it.pass();
  assert.deepEqual(
    it.shows.map(({ on, ms }) => on && ms),
    [0n, 5000n, false],
  );
});

test("marks: runs, neighbours, and saves before resets where they crowd", () => {
  const { RESET, SAVE, CUT } = Mark_Kind;
  const marks = [mark(RESET, 1000), mark(SAVE, 1010), mark(CUT, 3000), mark(RESET, 5000)];
  const timeline = { marks, lengthMs: 9000n };
  assert.deepEqual(
    [999, 1000, 6000].map((ms) => runAround(timeline, ms).join()),
    ["0,999", "1000,4999", "5000,9000"],
  );
  assert.equal(markBeside(marks, [0, 9000], 3000, -1), 1010);
  assert.equal(markBeside(marks, [1000, 4999], 3000, 1), 4999);
  assert.deepEqual(spread(marks, [0, 9000], 30), marks.slice(1));
  assert.deepEqual([0, 59_999, 65_300].map(formatPlace), ["0:00.0", "0:59.9", "1:05.3"]);
});

test("a lesson file travels in parts, and a refusal stops it", async () => {
  const bytes = Uint8Array.from({ length: 700_000 }, (_, index) => index % 251);
  const parts = [];
  const take = async ({ value: { part, next, last } }) => {
    assert.equal(next, parts.length > 0 ? `${parts.length}` : "");
    return { next: `${parts.push(part)}`, code: last ? "NEWONE" : "" };
  };
  assert.equal(await importLesson(take, new Blob([bytes]), () => {}), "NEWONE");
  assert.equal(parts.length, 3);

  const give = async ({ value }) => {
    const at = Number(value.next);
    return { file: parts[at], next: at + 1 < parts.length ? `${at + 1}` : "" };
  };
  const file = await exportLesson(give, "NEWONE", () => {});
  assert.ok(Buffer.from(await file.arrayBuffer()).equals(bytes));
  await assert.rejects(
    importLesson(
      async () => ({ refusal: "it is damaged" }),
      file,
      () => {},
    ),
    /it is damaged/,
  );
});
