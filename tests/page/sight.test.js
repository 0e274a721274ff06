import assert from "node:assert/strict";
import { test } from "node:test";
import { fromJson } from "@bufbuild/protobuf";
import { Camera } from "../../client/web/board/view/camera";
import { wholeSightOf } from "../../client/web/board/view/sight";
import { partOf } from "../../client/web/model/part";
import { SceneSchema } from "../../client/web/proto/scene_pb";

const BOARDS = [
  [1236, 532],
  [620, 440],
  [390, 560],
];
const TABLE = { id: "table", at: { y: 1 }, table: { length: 1 } };
const blockAt = (x) => ({ id: "block", at: { x, y: 1.03 }, block: { mass: 1 } });

function sightOf(json) {
  const scene = fromJson(SceneSchema, json);
  const parts = scene.equipment.map((piece) => partOf(piece));
  return wholeSightOf(parts, scene, []);
}

function onScreen(camera, { left, right, bottom, top }) {
  const view = camera.view.value;
  const [from, to] = [view.toScreen({ x: left, y: top }), view.toScreen({ x: right, y: bottom })];
  return { left: from.x, top: from.y, right: to.x, bottom: to.y };
}

test("the floor is in sight only if something may drop to it", () => {
  assert.ok(sightOf({ equipment: [TABLE, blockAt(0)] }).bottom > 0.6);
  assert.equal(sightOf({ equipment: [TABLE, blockAt(0.7)] }).bottom, 0);
});

test("a scene's own sight is taken in, by either pair of corners, and never what is under the floor", () => {
  const sight = { from: { x: 3, y: -1 }, to: { x: -2, y: 2 } };
  assert.deepEqual(sightOf({ equipment: [TABLE], sight }), { left: -2, right: 3, bottom: 0, top: 2 });
  assert.deepEqual(sightOf({ view: "ABOVE", sight }), { left: -2, right: 3, bottom: -1, top: 2 });
});

test("what is framed fills each board one way, above the buttons, until somebody moves the view", () => {
  for (const right of [0.3, 2, 9]) {
    const box = { left: 0, right, bottom: 0, top: 1 };
    const camera = new Camera();
    camera.frame(box);
    for (const [width, height] of BOARDS) {
      camera.resize(width, height);
      const shown = onScreen(camera, box);
      assert.ok(shown.left > 0 && shown.right < width && shown.top > 0 && shown.bottom < height - 52);
      assert.ok(shown.right - shown.left > 0.9 * width || shown.bottom - shown.top > 0.79 * height);
    }
    camera.zoom(2);
    const { scale } = camera.view.value;
    camera.resize(800, 600);
    assert.equal(camera.view.value.scale, scale);
  }
});

test("it gets out from under the cards in the corner, and gives them no room that they do not need", () => {
  const cards = { x: 200, y: 120 };
  const fitted = (box, corner) => {
    const camera = new Camera();
    camera.resize(620, 440, corner);
    camera.frame(box);
    return onScreen(camera, box);
  };
  for (const right of [1, 1.6, 2]) {
    const shown = fitted({ left: 0, right, bottom: 0, top: 1 }, cards);
    assert.ok(shown.right < 620 - cards.x || shown.top > cards.y, `A box ${right} m wide is under them`);
  }
  const low = { left: 0, right: 4, bottom: 0, top: 1 };
  assert.deepEqual(fitted(low, cards), fitted(low));
});
