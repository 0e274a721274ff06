import assert from "node:assert/strict";
import { test } from "node:test";
import { toCsv } from "../../client/web/measure/numbers/csv";
import { fitLine } from "../../client/web/measure/numbers/fit";
import {
  formatEstimate,
  formatReading,
  formatSignificant,
  roundUp,
  tidy,
  unitPer,
} from "../../client/web/measure/numbers/format";
import { liveRange, nearest, summarise, usualExtent } from "../../client/web/measure/numbers/series";
import { parseCell } from "../../client/web/measure/table/cells";
import { pointsOf } from "../../client/web/measure/table/plot_axes";

const near = (actual, expected, tolerance = 1e-9) =>
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not ${expected}`);

/** A function of time, as 30 frames a second show it. */
function sampled(seconds, value) {
  const times = Array.from({ length: 30 * seconds + 1 }, (_, frame) => (8 * frame) / 240);
  return { times, values: times.map(value) };
}

test("the fit of Anscombe's first set is the published one", () => {
  const xs = [10, 8, 13, 9, 11, 14, 6, 4, 12, 7, 5];
  const line = fitLine(xs, [8.04, 6.95, 7.58, 8.81, 8.33, 9.96, 7.24, 4.26, 10.84, 4.82, 5.68]);
  near(line.slope, 0.5, 5e-4);
  near(line.intercept, 3, 5e-4);
  near(line.slopeError, 0.118, 5e-4);
  near(line.rSquared, 0.667, 1e-3);
});

test("a fit keeps its digits far from the origin", () => {
  const xs = [0, 1, 2, 3].map((step) => 1e8 + step / 4);
  near(fitLine(xs, [0, 1, 2, 3]).slope, 4);
});

test("two points give a line without an error, and fewer places give none", () => {
  assert.deepEqual(fitLine([1, 3], [5, 9]), { slope: 2, intercept: 3 });
  for (const xs of [[], [1], [0.1, 0.1, 0.1]]) assert.equal(fitLine(xs, [1, 2, 3]), undefined);
});

test("rounding in a constant is no slope", () => {
  assert.equal(fitLine([0, 1, 2], [26.133333, 26.133335, 26.133335]).slope, 0);
  near(fitLine([0, 1, 2], [1e-7, 2e-7, 3e-7]).slope, 1e-7, 1e-15);
});

test("a stretch's slope leaves out what lies beyond it, and the gaps in it", () => {
  const fall = sampled(2, (time) => (time < 0.7 ? (-9.8 / 3) * time : 0));
  fall.values[10] = null;
  const { line, mean } = summarise(fall, [0.1, 0.6]);
  near(line.slope, -9.8 / 3);
  near(mean, (-9.8 / 3) * 0.35);
  assert.deepEqual(
    [0.6, 1].map((end) => summarise(fall, [0.1, end]).bent),
    [false, true],
  );
  assert.equal(summarise({ times: [0, 1, 2], values: [26.13, 26.14, 26.13] }, [0, 2]).bent, false);
  assert.equal(summarise(fall, [0.11, 0.14]), undefined);
  assert.equal(summarise(fall, [5, 6]), undefined);
});

test("a mean weighs time, however unevenly it was sampled", () => {
  near(summarise({ times: [0, 0.1, 0.2, 10], values: [0, 0.1, 0.2, 10] }, [0, 10]).mean, 5);
});

test("the cursor goes to the nearest sample", () => {
  assert.deepEqual(
    [-1, 0.4, 0.6, 2.1, 9].map((time) => nearest([0, 1, 3], time)),
    [0, 0, 1, 2, 2],
  );
});

test("an impact does not set the axis, but a real peak does", () => {
  const tension = sampled(2, (time) => (time < 1 ? 26 : 20));
  tension.values[30] = 2000;
  assert.deepEqual(usualExtent(tension), [20, 26]);
  assert.deepEqual(usualExtent({ times: [0, 1, 2, 3, 4], values: [0, 2, 3, 2, 0] }), [0, 3]);
});

test("the time axis stays with a short fall, and follows a lasting swing", () => {
  assert.deepEqual(liveRange([sampled(60, (time) => (time < 0.7 ? -time : 0))]), [0, 1]);
  assert.deepEqual(liveRange([sampled(4, Math.sin)]), [0, 5]);
  assert.deepEqual(liveRange([sampled(62, Math.sin)]), [45, 65]);
  assert.deepEqual(liveRange([sampled(8, () => 117.6)]), [0, 10]);
  assert.deepEqual(liveRange([]), [0, 1]);
});

test("readings have the digits of a textbook's answer", () => {
  const cases = [
    [26.1333, "N", "26.1 N"],
    [117.6, "N", "117.6 N"],
    [99.97, "N", "99.97 N"],
    [0.88, "N", "0.880 N"],
    [-3.26667, "m/s²", "−3.27 m/s²"],
    [-3e-12, "m/s", "0.00 m/s"],
    [1.2346, "m", "1.235 m"],
    [-0.0001, "m", "0.000 m"],
    [20.071, "s", "20.07 s"],
    [12, "°", "12.0°"],
    [undefined, "N", "–"],
    [NaN, "N", "–"],
  ];
  for (const [value, unit, text] of cases) assert.equal(formatReading(value, unit), text);
});

test("a fit's numbers keep their digits at any size", () => {
  assert.deepEqual(
    [0.0000123456, 9.996, -12345.6, 0, 6.674e-11].map((value) => formatSignificant(value)),
    ["0.0000123", "10.0", "−12346", "0.00", "6.67e-11"],
  );
  assert.equal(formatEstimate(9.8, 0.041), "9.80 ± 0.04");
  assert.equal(formatEstimate(9.8, 1e-6), "9.80");
  assert.deepEqual([0.1 + 0.2, -1e-15].map(tidy), [0.3, 0]);
  assert.deepEqual([0.011, 1, 2, 19.6, 51].map(roundUp), [0.02, 1, 2, 20, 100]);
});

test("a slope's unit is the quotient of its axes'", () => {
  const cases = [
    ["m", "s", "m/s"],
    ["m/s", "s", "m/s²"],
    ["J", "s", "W"],
    ["N", "m", "N/m"],
    ["m/s²", "kg", "(m/s²)/kg"],
    ["N", "m/s²", "N/(m/s²)"],
    ["s²", "m", "s²/m"],
    ["N", "N", ""],
    ["", "s", "1/s"],
    ["N", "", "N"],
  ];
  for (const [top, bottom, unit] of cases) assert.equal(unitPer(top, bottom), unit);
});

test("a typed cell is a number in the column's unit, or else text", () => {
  const typed = ["0,25", "250 g", "−9.81", "3 tries", "=1+1", " ", "1e999"];
  assert.deepEqual(
    typed.map((text) => parseCell(text, "kg").cell),
    [0.25, 0.25, -9.81, "3 tries", "=1+1", undefined, "1e999"],
  );
});

test("a pendulum's period, squared, is straight against its length", () => {
  const row = (...values) => ({ cells: values.map((value, column) => ({ column, value: { value } })) });
  const rows = [1, 0.25, 0.5].map((length) => row(length, 2 * Math.PI * Math.sqrt(length / 3.71)));
  const { xs, ys } = pointsOf(
    [...rows, row(2, "dropped it"), row(3)],
    { column: { id: 0 }, power: "1" },
    { column: { id: 1 }, power: "2" },
  );
  assert.deepEqual(xs, [0.25, 0.5, 1]);
  near((4 * Math.PI ** 2) / fitLine(xs, ys).slope, 3.71);
});

test("CSV has both dialects, with a byte-order mark and CRLF", () => {
  const rows = [
    ["a (m/s²)", 'Zoë; 李雷, "x"'],
    [-9.81, 1.5e-7],
    [undefined, NaN],
  ];
  assert.equal(toCsv(rows, "comma"), '\ufeff"a (m/s²)","Zoë; 李雷, ""x"""\r\n-9.81,1.5e-7\r\n,\r\n');
  assert.equal(toCsv(rows, "semicolon"), '\ufeff"a (m/s²)";"Zoë; 李雷, ""x"""\r\n-9,81;1,5e-7\r\n;\r\n');
});

test("text that a spreadsheet would run or convert is marked as text", () => {
  const cell = (text) => toCsv([[text]], "comma").slice(2, -3);
  for (const text of [
    "=1+1",
    "-x",
    "+1",
    "@SUM(A1)",
    " =1",
    "\t=1",
    "＝1",
    "007",
    "1/2",
    "3-4",
    "10:30",
    "50%",
    "(5)",
    "TRUE",
  ]) {
    assert.equal(cell(text), `'${text}`);
  }
  for (const text of ["x = 1", "3 tries", "true enough", "two\nlines"]) assert.equal(cell(text), text);
});

test("a flat stretch has slope 0 through its rounding and tremor, and a gentle slope stays", () => {
  const tremor = (time) => Math.sin(1000 * time);
  for (const value of [
    (time) => 26.13 + 0.05 * tremor(time),
    (time) => (time < 1 ? -3 * time : 0.004 * tremor(time)),
  ]) {
    const { line, bent } = summarise(sampled(3, value), [1.5, 2.5]);
    assert.deepEqual([line.slope, bent], [0, false]);
  }
  const motor = summarise(
    sampled(1, (time) => (time > 0 ? 60 : 0)),
    [0, 0.3],
  );
  assert.deepEqual([motor.line.slope, motor.bent], [0, false]);
  near(
    summarise(
      sampled(3, (time) => 26 + 0.001 * time),
      [1.5, 2.5],
    ).line.slope,
    0.001,
  );
  assert.ok(
    summarise(
      sampled(3, (time) => 0.01 * Math.sin(6 * time)),
      [1.5, 2.5],
    ).bent,
  );
});
