import assert from "node:assert/strict";
import { test } from "node:test";
import { disc, distanceTo, grown, overlap, rectangle } from "../../client/web/base/geometry";
import { Crowding, TAKEN_BY } from "../../client/web/drawing/crowding";
import { placeTag } from "../../client/web/drawing/tag_places";
import { View } from "../../client/web/drawing/view";

/** A metre is a pixel. */
const VIEW = new View({ x: 0, y: 0 }, 1, 600, 400);
const SIZE = { x: 80, y: 20 };

const place = (crowding, at, style) => placeTag(crowding, VIEW.box, 1, at, SIZE, style, ~0);

/** The least gap between a box and an outline. */
function gapTo(outline, { left, right, bottom, top }) {
  let least = Infinity;
  for (let x = left; x <= right; x += 2)
    for (let y = bottom; y <= top; y += 2) least = Math.min(least, distanceTo(outline, { x, y }));
  return least;
}

test("a tag takes the side that it asks for while that is free", () => {
  const { left, right, bottom, top } = place(new Crowding(VIEW), { x: 10, y: 0 }, { side: "below" });
  assert.deepEqual([left, right, bottom, top], [-30, 50, -26, -6]);
});

test("tags keep off a part, an arrow at any angle, and each other, and stay in the picture", () => {
  for (const at of [
    { x: 0, y: 0 },
    { x: 270, y: 0 },
    { x: -100, y: 170 },
  ]) {
    for (let angle = 0; angle < 6.3; angle += 0.3) {
      const crowding = new Crowding(VIEW);
      const part = angle < 3 ? disc(at, 20) : rectangle({ ...at, angle }, 28, 28);
      const tip = { x: at.x + 1e5 * Math.cos(angle), y: at.y + 1e5 * Math.sin(angle) };
      const arrow = { points: [at, tip], radius: 4 };
      crowding.take(part, TAKEN_BY.part);
      crowding.take(arrow, TAKEN_BY.arrow);
      const about = grown({ left: at.x, right: at.x, bottom: at.y, top: at.y }, 20);
      const placed = [];
      for (let count = 0; count < 3; count++) {
        const tag = place(crowding, at, { side: "below", about });
        const where = `Tag ${count} at ${at.x}, ${at.y} with an arrow at ${angle}`;
        // The shaft is thinner than the room that is kept for it.
        assert.ok(gapTo(part, tag) > 0 && gapTo({ ...arrow, radius: 1 }, tag) > 0, where);
        assert.ok(tag.left >= -300 && tag.right <= 300 && tag.bottom >= -200 && tag.top <= 200, where);
        assert.ok(!placed.some((other) => overlap(grown(other, -2), tag)), where);
        crowding.takeBox(grown(tag, 1), TAKEN_BY.tag);
        placed.push(tag);
      }
    }
  }
});

test("at the edge of the picture, one takes another side and is not pushed onto its part", () => {
  for (const [x, side] of [
    [-270, "left"],
    [270, "right"],
  ]) {
    const crowding = new Crowding(VIEW);
    const part = disc({ x, y: 0 }, 20);
    crowding.take(part, TAKEN_BY.part);
    assert.ok(gapTo(part, place(crowding, { x, y: 0 }, { side, gapPx: 26 })) > 0, side);
  }
});

test("one that is optional is left out where other tags leave no room", () => {
  const crowding = new Crowding(VIEW);
  crowding.takeBox(VIEW.box, TAKEN_BY.tag);
  assert.equal(place(crowding, { x: 0, y: 0 }, { side: "below", optional: true }), undefined);
  assert.ok(place(crowding, { x: 0, y: 0 }, { side: "below" }));
});
