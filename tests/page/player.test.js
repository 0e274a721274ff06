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

const shownAt = (player, ms) => player.moment(ms).parts[0].pose.x;

/** Where the cart is drawn on each refresh of a 60 Hz screen. */
function watch(lagOf, seconds) {
  const player = new Player();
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

test("a tab that was hidden shows the present, and plays no backlog", () => {
  const player = new Player();
  player.push(frameAt(0), 0);
  player.moment(0);
  for (let ms = 33; ms <= 720_000; ms += 33) player.push(frameAt(ms), 720_000);
  assert.ok(shownAt(player, 720_010) > 719.7);
});

test("a reset is shown at once, not glided to", () => {
  const player = new Player();
  player.push(frameAt(1000), 0);
  player.push(frameAt(0, { run: 1, sentMs: 5e6 + 1033 }), 33);
  assert.equal(shownAt(player, 50), 0);
});

test("after a rest the clock has run on, and movement starts from where things lay", () => {
  const player = new Player();
  player.push(frameAt(0, { moved: false }), 0);
  assert.ok(Math.abs(player.time(534) - 0.5) < 1e-9);
  player.push(frameAt(900), 900);
  assert.equal(shownAt(player, 900), 0);
  assert.ok(Math.abs(shownAt(player, 917) - 0.45) < 1e-9);
});
