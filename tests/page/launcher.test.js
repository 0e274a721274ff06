import assert from "node:assert/strict";
import { test } from "node:test";
import { launcher } from "../../client/web/equipment/launcher";

/** The side that a launcher asks for. tags.test.js has what happens where there is no room on it. */
function sideOfTag(aimDeg) {
  const sides = [];
  const own = { px: 0.002, colours: {}, tag: (text, at, { side }) => sides.push(side) };
  const pen = new Proxy(own, { get: (_, name) => own[name] ?? (() => undefined) });
  launcher.draw(
    pen,
    { pose: { x: 0, y: 0, angle: 0 } },
    { speed: 3, aimDeg, mass: 0 },
    { hides: () => false },
  );
  return sides.join();
}

test("a launcher's tag is behind it, out of the shot's way", () => {
  assert.deepEqual([45, 135].map(sideOfTag), ["left", "right"]);
});
