import assert from "node:assert/strict";
import { test } from "node:test";
import { Camera } from "../../client/web/board/view/camera";
import { Trace } from "../../client/web/measure/overlays/trace";
import { axesFor, componentsOf } from "../../client/web/measure/overlays/vectors";
import { History } from "../../client/web/measure/readings/history";
import { Force_Kind } from "../../client/web/proto/readings_pb";

const G = 9.8;
const PLACES = new Map(["x", "y", "vx", "vy"].map((key, place) => [`ball.${key}`, place]));

const near = (actual, expected, tolerance) =>
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not ${expected} ± ${tolerance}`);

/** `motion` gives x, y, vx and vy at a time. Frames are 7 steps apart, so that marks fall between them. */
function filmed(motion) {
  const history = new History();
  const sample = (time) => ({ time, places: PLACES, values: Float32Array.from(motion(time)) });
  const frames = (from, to) =>
    Array.from({ length: to - from }, (_, index) => sample(((from + index) * 7) / 240));
  history.add(0, sample(0));
  const trace = new Trace(history.newest, "ball");
  const marks = (interval = 0.1) => [...trace.update().marks(interval)];
  const film = (from, to) => frames(from, to).forEach((each) => (history.add(0, each), marks()));
  return { history, sample, frames, film, marks, trace };
}

function assertOn(motion, marks, tolerance) {
  for (const { time, at } of marks) {
    const [x, y] = motion(time);
    near(Math.hypot(at.x - x, at.y - y), 0, tolerance);
  }
}

const thrown = (time) => [3 * time, 1 + 4 * time - (G * time ** 2) / 2, 3, 4 - G * time];
const tenths = (marks) => marks.map(({ time }) => Math.round(time * 10));

test("strobe marks lie on a throw's parabola, at equal times", () => {
  const { film, marks } = filmed(thrown);
  film(1, 20);
  assert.deepEqual(tenths(marks()), [0, 1, 2, 3, 4, 5]);
  assertOn(thrown, marks(0.01), 1e-6);
  for (const { time, velocity } of marks()) near(velocity.y, 4 - G * time, 1e-4);
});

test("they lie on the circle of a puck that goes round twice a second", () => {
  const omega = 4 * Math.PI;
  const whirled = (time) => {
    const [cos, sin] = [Math.cos(omega * time), Math.sin(omega * time)];
    return [cos, sin, -omega * sin, omega * cos];
  };
  const { film, marks } = filmed(whirled);
  film(1, 40);
  assert.equal(marks(0.01).length, 114);
  assertOn(whirled, marks(0.01), 1e-4);
});

test("a bounce between two frames keeps its corner", () => {
  for (const landing of [0.41, 0.42, 0.435]) {
    const bouncing = (time) => {
      const since = time - landing;
      const speed = since < 0 ? -G * landing : 0.8 * G * landing;
      return [time, speed * since - (G * since ** 2) / 2, 1, speed - G * since];
    };
    const { film, marks } = filmed(bouncing);
    film(1, 30);
    assertOn(bouncing, marks(0.01), 1e-5);
  }
});

test("nothing is drawn where a part rests, is carried, or was not seen", () => {
  const resting = filmed(() => [1, 1, 0, 0]);
  resting.film(1, 20);
  assert.deepEqual(resting.marks(), []);

  const { history, sample, film, marks, trace } = filmed(thrown);
  film(1, 8);
  history.add(0, { ...sample(0.45), afterGap: true });
  film(16, 22);
  assert.deepEqual(tenths(marks()), [0, 1, 2, 5, 6]);
  history.add(0, { ...sample((21 * 7) / 240), values: Float32Array.of(-5, 5, 0, 0) });
  assert.ok(trace.update().spans.every(({ to }) => to.at.x >= 0));
});

test("a replay's marks go back with it, and those before a jump are filled in", () => {
  const { history, frames, film, marks } = filmed(thrown);
  film(1, 20);
  history.forgetAfter(0.25);
  assert.deepEqual(tenths(marks()), [0, 1, 2]);
  history.forgetAfter(-Infinity);
  film(15, 22);
  assert.deepEqual(tenths(marks()), [5, 6]);
  history.prepend(frames(0, 16));
  assert.deepEqual(tenths(marks()), [0, 1, 2, 3, 4, 5, 6]);
  assertOn(thrown, marks(), 1e-6);
});

test("a weight splits into mg sin θ down a slope and mg cos θ into it", () => {
  for (const degrees of [-40, 0, 25]) {
    const [sin, cos] = [Math.sin((degrees * Math.PI) / 180), Math.cos((degrees * Math.PI) / 180)];
    const forces = [{ kind: Force_Kind.NORMAL, force: { x: -sin, y: cos } }];
    for (const choice of [degrees, "surface", "motion"]) {
      const { x, y } = componentsOf({ x: 0, y: -G }, axesFor(choice, { x: cos, y: sin }, forces));
      near(x, -G * sin, 1e-9);
      near(y, -G * cos, 1e-9);
    }
  }
  assert.deepEqual([axesFor("surface"), axesFor("motion", { x: 0, y: 1e-4 })], [0, 0]);
});

test("the camera keeps a part in sight at any speed, and goes home", () => {
  for (const speed of [0.01, 3, 1000]) {
    const camera = new Camera();
    camera.resize(800, 600);
    camera.frame({ left: -1, right: 1, bottom: 0, top: 1.5 });
    const home = camera.view.value;
    camera.follow("ball");
    for (let picture = 0; picture < 600; picture++) {
      const at = { x: (speed * picture) / 60, y: 0.5 + (speed * picture) / 200 };
      camera.keepUp(at, speed);
      const { x, y } = camera.view.value.toScreen(at);
      assert.ok(x > 0 && x < 800 && y > 0 && y < 600, `At ${speed} m/s it left picture ${picture}`);
    }
    camera.goHome();
    assert.deepEqual(camera.view.value, home);
  }
});

const FIRST_SIGHT = { left: -0.3, right: 0.3, bottom: 1.6, top: 2.3 };

/** The view in each picture while a small ball takes a course, which gives its x and y at a time. */
function watched(course, flies, seconds) {
  const camera = new Camera();
  camera.resize(800, 600);
  camera.frame(FIRST_SIGHT);
  const home = camera.view.value;
  const pictures = Array.from({ length: 60 * seconds }, (_, picture) => {
    const [x, y] = course(picture / 60);
    const box = { left: x - 0.02, right: x + 0.02, bottom: y - 0.02, top: y + 0.02 };
    camera.keepInSight([{ box, flies }], 1 / 60);
    return { view: camera.view.value, at: camera.view.value.toScreen({ x, y }) };
  });
  return { camera, home, pictures };
}

const shot = (speed) => (time) => [speed * time, Math.max(2 + speed * time - (G * time ** 2) / 2, 0.02)];

test("a view that is left alone widens evenly for a drop, a shot and a whirl, and goes home", () => {
  const whirl = (time) => [Math.sin(8 * time), 1.1 + 0.9 * Math.cos(8 * time)];
  for (const [course, flies] of [
    [shot(0), true],
    [shot(3), true],
    [shot(15), true],
    [whirl, false],
  ]) {
    const { camera, home, pictures } = watched(course, flies, 3.5);
    let { scale } = home;
    for (const { view, at } of pictures) {
      assert.ok(at.x > 0 && at.x < 800 && at.y > 0 && at.y < 600, `It is at ${at.x}, ${at.y}`);
      assert.ok(view.scale <= scale * (1 + 1e-9) && view.scale > 0.7 * scale, `${scale} to ${view.scale}`);
      ({ scale } = view);
    }
    const last = camera.view.value;
    assert.ok(!flies || last.box.bottom < 0);
    camera.resize(800, 600);
    assert.deepEqual(camera.view.value, last);
    camera.goHome();
    assert.deepEqual(camera.view.value, home);
  }
});

test("it stays still for what keeps inside it, and lets go of what glides away", () => {
  const swing = watched((time) => [0.25 * Math.sin(5 * time), 2], false, 3);
  assert.equal(swing.camera.view.value, swing.home);
  const { camera, pictures } = watched((time) => [time, 2], false, 10);
  assert.equal(pictures[180].view, camera.view.value);
  assert.ok(camera.isLeftAlone);
  camera.pan({ x: 5, y: 0 });
  assert.ok(!camera.isLeftAlone);
});

test("a curve that follows a straight is not taken for a run of bounces", () => {
  const entry = 0.175;
  const looping = (time) => {
    const [cos, sin] = [Math.cos(12 * (time - entry)), Math.sin(12 * (time - entry))];
    return time < entry ? [6 * (time - entry), 0, 6, 0] : [sin / 2, (1 - cos) / 2, 6 * cos, 6 * sin];
  };
  const { film, marks } = filmed(looping);
  film(1, 24);
  assertOn(looping, marks(0.01).slice(21), 1e-4);
});
