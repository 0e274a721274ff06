// How far the bench reaches. The server's limits are the same.
import { type Box, type Point, nearestIn } from "../../base/geometry";
import { type Scene, Scene_View } from "../../proto/scene_pb";

const FROM_THE_SIDE: Box = { left: -1000, right: 1000, bottom: 0, top: 2000 };
const FROM_ABOVE: Box = { ...FROM_THE_SIDE, bottom: -FROM_THE_SIDE.top };

/** Seen from above, the floor lies behind everything, and has no edge at y = 0. */
export const isFromAbove = (scene?: Scene): boolean => scene?.view === Scene_View.ABOVE;

/** Where things can be placed. */
export const extentOf = (scene?: Scene): Box => (isFromAbove(scene) ? FROM_ABOVE : FROM_THE_SIDE);

/** The nearest place at which something of this size round it lies wholly on the bench. */
export function onBench(at: Point, size: Box, scene: Scene | undefined): Point {
  const { left, right, bottom, top } = extentOf(scene);
  return nearestIn(
    { left: left - size.left, right: right - size.right, bottom: bottom - size.bottom, top: top - size.top },
    at,
  );
}
