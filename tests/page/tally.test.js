import assert from "node:assert/strict";
import { test } from "node:test";
import { isRight, solutionText, tally } from "../../client/web/classroom/tally";

const NEWTONS = { choices: [], unit: "N" };

const counts = (question, values) => tally(question, values).map((bar) => [bar.label, bar.values.length]);

test("every choice has a bar, even one that nobody chose", () => {
  assert.deepEqual(counts({ choices: ["Up", "Down", "Still"], unit: "" }, [0, 2, 2]), [
    ["Up", 1],
    ["Down", 0],
    ["Still", 2],
  ]);
});

test("a few different numbers each have a bar, as they were typed", () => {
  assert.deepEqual(counts(NEWTONS, [-3, 19.6, 19.6, 117.6]), [
    ["−3 N", 1],
    ["19.6 N", 2],
    ["117.6 N", 1],
  ]);
});

test("numbers that agree to three digits share a bar when there is no room", () => {
  const values = [26.1, 26.11, 26.12, 26.13, 26.133, 26.14, 39.2, 39.24];
  assert.deepEqual(counts(NEWTONS, values), [
    ["26.1 N", 6],
    ["39.2 N", 2],
  ]);
});

test("many numbers fall into ranges, which a joker's million does not widen", () => {
  const values = [0, 19.6, 20, 22, 26, 26.1, 29.4, 30, 35, 39.2, 1e6];
  assert.deepEqual(counts(NEWTONS, values), [
    ["under 15 N", 1],
    ["15 to 20 N", 1],
    ["20 to 25 N", 2],
    ["25 to 30 N", 3],
    ["30 to 35 N", 1],
    ["35 to 40 N", 2],
    ["40 N or more", 1],
  ]);
});

test("whatever is answered, each answer is counted once in at most seven bars", () => {
  for (const values of [
    Array.from({ length: 200 }, (_, index) => 9 + index / 100),
    Array.from({ length: 30 }, (_, index) => 10 ** (index - 15)),
    [-1e308, -1e308, -1, 0, 1, 2, 3, 4, 1e308, 1e308],
    [1, 2, 3, 4, ...Array(40).fill(5), 6, 7, 8, 9],
  ]) {
    const bars = tally(NEWTONS, values);
    assert.ok(bars.length <= 7);
    assert.deepEqual(
      bars.flatMap((bar) => bar.values),
      values,
    );
    for (const { label } of bars) assert.doesNotMatch(label, /NaN|Infinity/);
  }
});

test("the edge of the tolerance is right, and a solution keeps its digits", () => {
  const solution = { number: 26.1, tolerance: 0.2 };
  assert.deepEqual(
    [25.89, 25.9, 26.3, 26.31].map((value) => isRight(NEWTONS, solution, value)),
    [false, true, true, false],
  );
  assert.deepEqual(
    [9.8, 0.88, 117.6, 12].map((number) => solutionText(NEWTONS, { number })),
    ["9.80 N", "0.880 N", "117.6 N", "12 N"],
  );
});

test("two close clusters make two bars, beside a joker too", () => {
  const values = [117.6, 117.61, 117.62, 117.64, 117.65, 118.2, 118.21, 118.23, 118.25];
  const bars = [
    ["117.6 to 117.65 N", 5],
    ["118.2 to 118.25 N", 4],
  ];
  assert.deepEqual(counts(NEWTONS, values), bars);
  assert.deepEqual(counts(NEWTONS, [...values, 1e6]), [...bars, ["1000000 N", 1]]);
  assert.equal(counts(NEWTONS, [1000001, 1000001, 1000002]).length, 2);
});
