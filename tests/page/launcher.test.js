import assert from "node:assert/strict";
import { test } from "node:test";
import { launcher } from "../../client/web/equipment/launcher";

/** The side on which a launcher at the origin puts its tag, in a view that starts at `left`. */
function sideOfTag(left, aimDeg) {
  const sides = [];
  const own = {
    px: 0.002,
    colours: {},
    sight: { left, right: left + 2 },
    textWidthPx: () => 90,
    tag: (text, at, { side }) => sides.push(side),
  };
  const pen = new Proxy(own, { get: (_, name) => own[name] ?? (() => undefined) });
  launcher.draw(
    pen,
    { pose: { x: 0, y: 0, angle: 0 } },
    { speed: 3, aimDeg, mass: 0 },
    { hides: () => false },
  );
  return sides.join();
}

test("a launcher's tag is behind it, or below where the view has no room for that", () => {
  assert.deepEqual([sideOfTag(-1, 45), sideOfTag(-0.1, 45)], ["left", "below"]);
  assert.deepEqual([sideOfTag(-1, 135), sideOfTag(-1.9, 135)], ["right", "below"]);
});
