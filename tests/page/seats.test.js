import assert from "node:assert/strict";
import { test } from "node:test";
import { read, write } from "../../client/web/base/storage";
import { AWAY, LATEST, crowdsOf, warningsAbout } from "../../client/web/classroom/seats/crowds";
import {
  MOST_IN_A_LESSON,
  MOST_SEATS,
  forgetSeat,
  rememberSeat,
  seatsFor,
  seatsNamed,
} from "../../client/web/classroom/seats/remembered";
import { seatsOfDevice } from "../../client/web/net/kept_seats";
import { relabel } from "../../client/web/net/seat_label";

function newBrowser(stored = {}) {
  const items = new Map(Object.entries(stored));
  globalThis.window = {
    localStorage: {
      getItem: (name) => items.get(name) ?? null,
      setItem: (name, value) => items.set(name, value),
      removeItem: (name) => items.delete(name),
    },
  };
}

const seat = (nickname, code, seatToken = nickname) => ({ nickname, code, seatToken, title: "A & B\nC" });
const names = (seats) => seats.map(({ nickname }) => nickname);

test("a seat that is stored alone and without a title is offered beside new ones", () => {
  newBrowser({ "ropelab.seat": "code=CDFHJK&token=f00d&nickname=Zo%C3%AB" });
  rememberSeat(seat("Ben", "MNPRTV"));
  assert.deepEqual(seatsFor(""), [seat("Ben", "MNPRTV"), { ...seat("Zoë", "CDFHJK", "f00d"), title: "" }]);
  forgetSeat(seat("Ben"));
  assert.deepEqual(names(seatsFor("")), ["Zoë"]);
});

test("waiting work goes with a forgotten seat, and typed text into a seat that is given back", () => {
  newBrowser({ "ropelab.waiting.Ana": "[{}]", "ropelab.waiting.Ben": "[{}]" });
  for (const name of ["Ana", "Ben"]) rememberSeat(seat(name, "CDFHJK"));
  forgetSeat(seat("Ana"));
  assert.deepEqual(
    [read("localStorage", "waiting.Ana"), read("localStorage", "waiting.Ben")],
    [undefined, "[{}]"],
  );

  write("sessionStorage", "draft.answer.new.4", "26");
  relabel("new", "old");
  assert.deepEqual(
    ["new", "old"].map((label) => read("sessionStorage", `draft.answer.${label}.4`)),
    [undefined, "26"],
  );
});

test("a typed code finds the seats that may be of its lesson, the surest first", () => {
  newBrowser();
  for (const each of [seat("Ana 2", "CDFHJK"), seat("Ben", "CDXXXX"), seat("Ana", "MNPRTV")])
    rememberSeat(each);
  assert.deepEqual(names(seatsFor("C")), ["Ben", "Ana 2"]);
  assert.deepEqual(names(seatsFor("CDFHJK")), ["Ana 2", "Ben"]);
  assert.deepEqual(names(seatsNamed("ANA", "CD3467")), ["Ana 2"]);
  assert.deepEqual(seatsNamed("An", "CDFHJK"), []);
});

test("a seat that was given back replaces the stand-in, and a new code reaches its classmates", () => {
  newBrowser();
  for (const each of [seat("Ben", "CDFHJK"), seat("Ana 2", "CDFHJK")]) rememberSeat(each);
  rememberSeat(seat("Ana", "CD3467"), "Ana 2");
  assert.deepEqual(seatsOfDevice(), [seat("Ana", "CD3467"), seat("Ben", "CD3467")]);
});

test("200 joins push out no other lesson's seat, and the list is bounded", () => {
  newBrowser();
  rememberSeat(seat("Ana", "MNPRTV"));
  for (let join = 0; join < 200; join++) rememberSeat(seat(`Joe ${join}`, "CDFHJK"));
  assert.deepEqual([names(seatsFor("MN")), seatsFor("CD").length], [["Ana"], MOST_IN_A_LESSON]);
  for (let join = 0; join < 200; join++) rememberSeat(seat(`Cy ${join}`, `X${join}`));
  assert.deepEqual([seatsOfDevice().length, seatsOfDevice()[0].nickname], [MOST_SEATS, "Cy 199"]);
});

const students = (count, differences) =>
  Array.from({ length: count }, (_, index) => ({
    id: index + 1,
    nickname: `S${index + 1}`,
    present: true,
    ...differences(index),
  }));

test("a class that shares devices in threes, or whose devices are not known, raises no warning", () => {
  assert.deepEqual(warningsAbout(students(33, (index) => ({ source: 1 + Math.floor(index / 3) }))), []);
  assert.deepEqual(warningsAbout(students(33, () => ({ source: 0 }))), []);
});

test("a lesson that fills up from many devices is warned of, with the likeliest seats to clear", () => {
  const left = students(90, (index) => ({ source: index + 1, present: index < 28 }));
  assert.deepEqual(
    warningsAbout(left).map(({ crowd, text }) => [crowd, text]),
    [[AWAY, "The lesson is filling up: 90 of 200 seats are taken, and 62 of those are empty."]],
  );
  assert.equal(warningsAbout(left.map((each) => ({ ...each, present: true })))[0].crowd, LATEST);
  assert.deepEqual(
    crowdsOf(left, 80).map(({ id, seats }) => [id, seats.length]),
    [
      [AWAY, 62],
      [LATEST, 10],
    ],
  );
});
