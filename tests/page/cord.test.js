import assert from "node:assert/strict";
import { test } from "node:test";
import { distance, distanceTo } from "../../client/web/base/geometry";
import { cordBlend, cordOf, pointAt } from "../../client/web/model/cord";

const RADIUS = 0.1;
const WHEEL = { piece: "wheel", corner: 0, x: 0, y: 0 };
const SHARES = Array.from({ length: 21 }, (_, step) => step / 20);

const end = (x, y, along) => ({ piece: "", corner: 0, x, y, radius: 0, arrive: 0, sweep: 0, along });

/** Two metres of rope over the wheel, of which `left` hang on the left. */
function overWheel(left, slack = []) {
  const wrap = { ...WHEEL, radius: -RADIUS, arrive: Math.PI, sweep: Math.PI, along: left };
  return {
    length: 2,
    slack,
    route: [end(-RADIUS, -left, 0), wrap, end(RADIUS, left + Math.PI * RADIUS - 2, 2)],
  };
}

/** The same rope, given as particles from end to end. */
function asSlack(rope) {
  const along = Array.from({ length: 101 }, (_, index) => index / 50);
  const points = along.map((at) => pointAt(cordOf(rope), at));
  return { ...rope, slack: [{ along, x: points.map(({ x }) => x), y: points.map(({ y }) => y) }] };
}

const clearance = ({ points }) => distanceTo({ points, radius: 0 }, WHEEL);
const gap = (a, b) =>
  Math.max(...a.points.map((point) => distanceTo({ points: b.points, radius: 0 }, point)));

test("a place on a taut rope follows the spans and the rim", () => {
  const cord = cordOf(overWheel(1));
  assert.ok(distance(pointAt(cord, 0.5), { x: -RADIUS, y: -0.5 }) < 1e-9);
  assert.ok(distance(pointAt(cord, 1 + (Math.PI / 2) * RADIUS), { x: 0, y: RADIUS }) < 1e-3);
});

test("rope that runs at 6 m/s stays on the rim between frames, taut or slack", () => {
  for (const form of [(rope) => rope, asSlack]) {
    const blend = cordBlend(form(overWheel(1)), form(overWheel(0.8)));
    for (const share of SHARES) assert.ok(clearance(blend(share)) > 0.97 * RADIUS);
    assert.ok(distance(blend(0.5).points[0], { x: -RADIUS, y: -0.9 }) < 1e-9);
  }
});

test("a wrap grows out of a straight span, and fades into one, without a jump", () => {
  const straight = { length: 2, slack: [], route: [end(-1, 0.12, 0), end(1, 0.12, 2)] };
  const wrap = { ...WHEEL, radius: -RADIUS, arrive: Math.PI / 2 + 0.1, sweep: 0.2, along: 0.99 };
  const bent = { length: 2, slack: [], route: [end(-0.995, 0, 0), wrap, end(0.995, 0, 2)] };
  for (const [from, to] of [
    [straight, bent],
    [bent, straight],
  ]) {
    const cords = [cordOf(from), ...SHARES.map(cordBlend(from, to)), cordOf(to)];
    cords.slice(1).forEach((cord, index) => {
      assert.ok(gap(cord, cords[index]) < 0.007);
      assert.ok(clearance(cord) > 0.99 * RADIUS);
    });
  }
});

test("slack cord is not pushed aside by a wrap that has yet to grow", () => {
  const sag = { along: [0, 1, 2], x: [-0.9, 0, 0.9], y: [0.3, 0.22, 0.3] };
  const clear = { length: 2, slack: [sag], route: [end(-0.9, 0.3, 0), end(0.9, 0.3, 2)] };
  const blend = cordBlend(clear, asSlack(overWheel(1)));
  assert.ok(gap(blend(0), cordOf(clear)) < 1e-9);
});

test("a sagging rope straightens smoothly as it goes taut", () => {
  const sag = { along: [0, 1, 2], x: [-0.8, 0, 0.8], y: [0, -0.6, 0] };
  const sagging = { length: 2, slack: [sag], route: [end(-0.8, 0, 0), end(0.8, 0, 2)] };
  const taut = { length: 2, slack: [], route: [end(-1, 0, 0), end(1, 0, 2)] };
  for (const share of SHARES) {
    assert.ok(distance(pointAt(cordBlend(sagging, taut)(share), 1), { x: 0, y: -0.6 * (1 - share) }) < 1e-9);
  }
});

test("a wrap takes the short way when its direction is renamed by a whole turn", () => {
  const renamed = overWheel(1);
  renamed.route[1].arrive -= 2 * Math.PI;
  assert.ok(gap(cordBlend(overWheel(1), renamed)(0.5), cordOf(renamed)) < 1e-9);
});

test("a rope is not blended with what a cut left of it", () => {
  assert.equal(
    cordBlend(overWheel(1), { length: 1, slack: [], route: [end(0, 0, 0), end(0, 1, 1)] }),
    undefined,
  );
});
