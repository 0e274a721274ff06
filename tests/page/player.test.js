import assert from "node:assert/strict";
import { test } from "node:test";
import { Player } from "../../client/web/model/player";

const scene = { equipment: [{ id: "cart", angleDeg: 0 }] };

/** A cart that moves at 1 m/s, on a server whose clock is far from ours. */
function frameAt(ms, changes = {}) {
  const snapshot = { pieces: [{ id: "cart", bodies: [{ x: ms / 1000, y: 0, angle: 0 }] }] };
  const frame = { time: ms / 1000, run: 0, playing: true, speed: 1, sentMs: 5e6 + ms, moved: true };
  return { ...frame, scene, snapshot, hands: [], ...changes };
}

const idle = { holding: false, commandMs: -Infinity, pointerMs: -Infinity };
const holding = () => ({ ...idle, holding: true });

const shownAt = (player, ms) => player.moment(ms).parts[0].pose.x;

/** Where the cart is drawn on each refresh of a 60 Hz screen. */
function watch(lagOf, seconds) {
  const player = new Player(holding);
  const shown = [];
  for (let now = 0, sent = 0; now < 1000 * seconds; now++) {
    for (; (sent * 100) / 3 + lagOf(sent) <= now; sent++) player.push(frameAt((sent * 100) / 3), now);
    if (now > 100 && now % 16 === 0) shown.push({ now, x: shownAt(player, now) });
  }
  return shown;
}

test("steady motion is drawn steadily, though frames arrive up to 60 ms late", () => {
  const shown = watch((number) => 5 + ((number * 37) % 61), 6).slice(120);
  shown.slice(1).forEach(({ x }, index) => {
    const speed = (x - shown[index].x) / 0.016;
    assert.ok(speed > 0.85 && speed < 1.15, `${speed} m/s`);
  });
});

test("on a good network the picture is one frame behind", () => {
  const { now, x } = watch(() => 1, 2).at(-1);
  assert.ok(now - 1000 * x < 40);
});

/** The same under the server's rule for batches, for a seat that sends what `act` names at each moment. */
function watchAndAct(act, seconds) {
  const activity = { ...idle };
  const player = new Player(() => activity);
  const shown = [];
  const held = [];
  for (let now = 0, number = 0; now < 1000 * seconds; now++) {
    if (act(now)) activity[act(now)] = now;
    const due = (number * 100) / 3 + 1 <= now;
    if (due) held.push(frameAt((number++ * 100) / 3));
    const prompt = now - Math.max(activity.commandMs, activity.pointerMs) < 2000;
    if (act(now) === "commandMs" || (due && (prompt || number % 3 === 1)))
      for (const frame of held.splice(0)) player.push(frame, now);
    if (now > 100 && now % 16 === 0) shown.push({ now, x: shownAt(player, now) });
  }
  return shown;
}

test("motion stays steady as batches stop for a pointer and start again", () => {
  const shown = watchAndAct((now) => now > 3000 && now < 5000 && "pointerMs", 10).slice(30);
  shown.slice(1).forEach(({ now, x }, index) => {
    const speed = (x - shown[index].x) / 0.016;
    assert.ok(speed > 0.85 && speed < 1.15, `${speed} m/s at ${now} ms`);
  });
  const behind = (ms) => ms - 1000 * shown.find(({ now }) => now === ms).x;
  assert.ok(behind(4800) < 40);
  assert.ok(behind(9600) < 105);
});

test("a watcher who sends a command is one frame behind from the next picture on", () => {
  for (const at of [3010, 3040, 3080]) {
    const shown = watchAndAct((now) => now === at && "commandMs", 4).filter(({ now }) => now > at);
    for (const { now, x } of shown) assert.ok(now - 1000 * x < 40, `${now - 1000 * x} ms at ${now}`);
  }
});

test("a tab that was hidden shows the present, and plays no backlog", () => {
  const player = new Player(holding);
  player.push(frameAt(0), 0);
  player.moment(0);
  for (let ms = 33; ms <= 720_000; ms += 33) player.push(frameAt(ms), 720_000);
  assert.ok(shownAt(player, 720_010) > 719.7);
});

test("a reset is shown at once, not glided to", () => {
  const player = new Player(holding);
  player.push(frameAt(1000), 0);
  player.push(frameAt(0, { run: 1, sentMs: 5e6 + 1033 }), 33);
  assert.equal(shownAt(player, 50), 0);
});

test("after a rest the clock has run on, and movement starts from where things lay", () => {
  const player = new Player(holding);
  player.push(frameAt(0, { moved: false }), 0);
  assert.ok(Math.abs(player.time(534) - 0.5) < 1e-9);
  player.push(frameAt(900), 900);
  assert.equal(shownAt(player, 900), 0);
  assert.ok(Math.abs(shownAt(player, 917) - 0.45) < 1e-9);
});
