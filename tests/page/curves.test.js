import assert from "node:assert/strict";
import { test } from "node:test";
import { aspectOf, aspectsOf, partsOfSource, valueOfAspect } from "../../client/web/measure/graph/aspects";
import { stackOf } from "../../client/web/measure/graph/stack";
import { fitParabola, fitSine } from "../../client/web/measure/numbers/curves";
import { timeCycles } from "../../client/web/measure/numbers/cycles";
import { drawn, meanDistance, sharpestChange } from "../../client/web/measure/numbers/series";
import { Stretch } from "../../client/web/measure/numbers/stretch";
import { findSource } from "../../client/web/measure/table/scene_sources";

const { PI, abs, cos, exp, sin } = Math;

const near = (actual, expected, share = 1e-5) =>
  assert.ok(abs(actual - expected) <= share * (abs(expected) || 1), `${actual} is not ${expected}`);

const timesOf = (from, to, rate = 30) =>
  Array.from({ length: Math.round((to - from) * rate) + 1 }, (_, index) => from + index / rate);
/** In single precision, as the page keeps them. */
const seriesOf = (times, value) => ({ times, values: times.map((time) => Math.fround(value(time))) });
const pointsOf = (times, value) => Object.values(seriesOf(times, value));
const ALWAYS = [-Infinity, Infinity];

let seed = 14;
const between = (low, high) => low + ((high - low) * (seed = (seed * 48271) % 2147483647)) / 2147483647;

test("a parabola gives a throw's acceleration and top, however late in the run", () => {
  for (const start of [0, 280]) {
    const fit = fitParabola(
      ...pointsOf(timesOf(start, start + 0.9), (t) => 1 + 4 * (t - start) - 4.9 * (t - start) ** 2),
    );
    near(2 * fit.a, -9.8);
    near(fit.turn - start, 4 / 9.8);
    near(fit.at(fit.turn), 1 + 4 ** 2 / (2 * 9.8));
    near(fit.rSquared, 1);
  }
});

test("a parabola is the least-squares one, and has no terms of rounding", () => {
  // The cubic's residue is orthogonal to every parabola on these points.
  const fit = fitParabola(
    [-2, -1, 0, 1, 2],
    [-2, -1, 0, 1, 2].map((x, index) => 3 * x * x - x + 5 + [-1, 2, 0, -2, 1][index]),
  );
  [fit.a - 3, fit.b + 1, fit.c - 5].forEach((each) => near(each, 0));
  near(fit.rSquared, 1 - 10 / (9 * 14 + 10 + 10));
  const straight = fitParabola(...pointsOf(timesOf(0, 2), (t) => 0.7 * t));
  assert.deepEqual([straight.a, straight.c, straight.turn], [0, 0, undefined]);
  for (const xs of [[], [1], [1, 1, 1], [1, 2, 2, 1]]) assert.equal(fitParabola(xs, xs), undefined);
});

test("a sine is found from a part of a cycle to hundreds of them", () => {
  for (let draw = 0; draw < 60; draw++) {
    const [amplitude, period, phase, middle] = [
      between(0.05, 2),
      between(0.15, 3),
      between(-3, 3),
      between(-2, 2),
    ];
    const start = between(0, 20);
    const times = timesOf(start, start + Math.max(0.5, period * [0.4, 1, 3.3, 12, 100][draw % 5]));
    const wave = (t) => middle + amplitude * sin((2 * PI * t) / period + phase);
    const fit = fitSine(...pointsOf(times, wave));
    near(fit.period, period, 1e-4);
    near(fit.amplitude, amplitude, 1e-4);
    near(fit.at(start) - wave(start), 0, 1e-4);
  }
});

test("a class's ranges against angle are half of a sine, with repeats and scatter", () => {
  const angles = [10, 20, 20, 30, 45, 45, 45, 60, 70, 80];
  const exact = fitSine(...pointsOf(angles, (degrees) => 2.5 * sin((degrees * PI) / 90)));
  near(exact.period, 180, 1e-4);
  near(exact.amplitude, 2.5, 1e-4);
  const rough = fitSine(
    ...pointsOf(angles, (degrees) => 2.5 * sin((degrees * PI) / 90) + between(-0.01, 0.01)),
  );
  near(rough.period, 180, 0.1);
  near(rough.at(45), 2.5, 0.005);
});

test("no sine is made of a line, a parabola, a constant or four points", () => {
  for (const value of [(t) => 2 * t, (t) => t * t, () => 3])
    assert.equal(fitSine(...pointsOf(timesOf(0, 2), value)), undefined);
  assert.equal(fitSine([0, 1, 2, 3, 3], [0, 1, 0, -1, -1]), undefined);
});

test("the timer gives the period of any shape, and of a swing that dies away", () => {
  const shapes = {
    sine: (turns) => sin(2 * PI * turns),
    lopsided: (turns) => 5 + sin(2 * PI * turns) + 0.4 * cos(4 * PI * turns),
    bouncing: (turns) => (turns % 1) * (1 - (turns % 1)),
    dying: (turns) => 1 + exp(-0.3 * turns) * cos(2 * PI * turns),
  };
  for (const shape of Object.values(shapes)) {
    for (let draw = 0; draw < 20; draw++) {
      const [period, start] = [between(0.6, 2), between(0, 1)];
      const cycles = timeCycles(
        ...pointsOf(timesOf(start, start + period * between(3, 8)), (t) => shape(t / period)),
      );
      near(cycles.period, period, 0.004);
      assert.equal(cycles.uneven, false);
    }
  }
});

test("the timer counts whole cycles, overlooks a tremor, and tells of uneven ones", () => {
  const timed = (seconds, value) => timeCycles(...pointsOf(timesOf(0, seconds, 240), value));
  const shaky = timed(4.4, (t) => cos(2 * PI * t) + 0.06 * sin(2 * PI * 40 * t));
  assert.equal(shaky.count, 4);
  near(shaky.period, 1, 0.002);
  assert.equal(timed(4, (t) => sin(2 * t * t)).uneven, true);
  for (const value of [(t) => cos(2 * PI * t), (t) => t, (t) => 2 + 1e-5 * sin(40 * t)])
    assert.equal(timed(0.9, value), undefined);
});

test("against its extension, a spring's force gives its stiffness and its energy, with the way's sign", () => {
  const times = timesOf(0, 2);
  const stretch = seriesOf(times, (t) => 0.2 * sin((PI * t) / 2));
  const force = seriesOf(times, (t) => 50 * 0.2 * sin((PI * t) / 2));
  const of = (aspect, range) => valueOfAspect(new Stretch(force, range, stretch), aspect);
  near(of("slope", [0, 2]), 50);
  near(of("area", [0, 1]), (50 * 0.2 ** 2) / 2);
  near(of("area", [1, 2]), -(50 * 0.2 ** 2) / 2);
  const still = new Stretch(
    force,
    ALWAYS,
    seriesOf(times, (t) => 1 + 1e-6 * t),
  );
  assert.deepEqual([valueOfAspect(still, "slope"), valueOfAspect(still, "parabola")], [undefined, undefined]);
});

test("a stretch gives its ends and extremes, over a gap too, and nothing if it is empty", () => {
  const series = { times: [0, 1, 2, 3, 4], values: [2, -7, null, 5, 3] };
  const values = (range) =>
    ["change", "max", "min"].map((each) => valueOfAspect(new Stretch(series, range), each));
  assert.deepEqual(values([0, 4]), [1, 5, -7]);
  assert.equal(new Stretch(series, ALWAYS).peak, -7);
  for (const { source } of aspectsOf({ source: "a.x", group: "a", name: "x", unit: "m" }))
    assert.equal(valueOfAspect(new Stretch(series, [8, 9]), partsOfSource(source).aspect), undefined, source);
});

test("a 20 ms impact among slow points keeps its impulse, is found, and puts no steps in the rest", () => {
  const times = [...timesOf(0, 0.5), ...timesOf(0.5, 0.6, 240).slice(1), ...timesOf(0.6, 1).slice(1)];
  const pulse = (t) => (t > 0.52 && t < 0.54 ? 100 * sin((PI * (t - 0.52)) / 0.02) ** 2 : 0);
  const series = { ...seriesOf(times, (t) => 4 * t + pulse(t)), takesImpacts: true };
  near(valueOfAspect(new Stretch(series, ALWAYS), "area"), 2 + 1, 0.002);
  near(sharpestChange(series), 0.53, 0.02);
  assert.deepEqual(drawn(series).times, times);
});

test("the distance from a line to match is known once the run reaches its end", () => {
  const wanted = { times: [0, 1, 2], values: [0, 1, 1] };
  near(
    meanDistance(
      seriesOf(timesOf(0, 3), (t) => Math.min(t, 1)),
      wanted,
    ),
    0,
  );
  near(
    meanDistance(
      seriesOf([0, 2], (t) => t / 2),
      wanted,
    ),
    0.25,
  );
  assert.equal(
    meanDistance(
      seriesOf(timesOf(0, 1.9), () => 0),
      wanted,
    ),
    undefined,
  );
});

const UNITS = {
  "ball.x": "m",
  "ball.y": "m",
  "ball.vy": "m/s",
  "ball.ay": "m/s²",
  "bar.b.y": "m",
  "bar.b.vy": "m/s",
  "coil.force": "N",
  "gate.period": "s",
  "driver.set.frequency": "Hz",
  ".energy": "J",
  ".ruler": "m",
};
const find = (source) => UNITS[source] && { source, group: "", name: source, unit: UNITS[source] };

test("each source has the unit that follows from its axes, and nonsense has none", () => {
  const expected = {
    "ball.y.parabola": "m/s²",
    "ball.vy.area": "m",
    "ball.y.area": "m·s",
    "ball.y.period": "s",
    "ball.y.frequency": "Hz",
    "bar.b.vy.slope": "m/s²",
    ".energy.slope": "W",
    "coil.force.slope@ball.x": "N/m",
    "coil.force.area@bar.b.y": "J",
    "ball.y.parabola@ball.x": "1/m",
    "gate.period": "s",
    "gate.period.mean": "s",
    "driver.set.frequency": "Hz",
  };
  for (const [source, unit] of Object.entries(expected)) {
    assert.equal(findSource(source, find).unit, unit, source);
    assert.equal(findSource(source, find).source, source);
  }
  for (const source of [
    ".ruler.slope",
    "ball.y.period@ball.x",
    "ball.y.slope@ball.z",
    "ball.y.slope.slope",
    "driver.set.frequency.mean",
  ])
    assert.equal(findSource(source, find), undefined, source);
  assert.equal(aspectOf(find("ball.y"), "slope", find("ball.x")).name, "slope of ball.y against ball.x");
});

test("a stack is of one axis of one part or port, as far as the bench offers it", () => {
  const sources = (source) => stackOf(source, find).map((each) => each.source);
  assert.deepEqual(sources("ball.ay"), ["ball.y", "ball.vy", "ball.ay"]);
  assert.deepEqual(sources("bar.b.y"), ["bar.b.y", "bar.b.vy"]);
  assert.deepEqual([sources("ball.x"), sources("coil.force")], [[], []]);
});
