// A plate's corners and points are measured from its `at`, while its body is at its centre of mass.
import { ORIGIN, type Point, type Pose, place } from "../base/geometry";
import type { Part } from "../model/part";

/** The centre of mass of a uniform polygon, in either winding. */
export function centroidOf(corners: readonly Point[]): Point {
  let [area, x, y] = [0, 0, 0];
  corners.forEach((a, index) => {
    const b = corners[(index + 1) % corners.length] ?? a;
    const cross = a.x * b.y - b.x * a.y;
    area += cross / 2;
    x += ((a.x + b.x) * cross) / 6;
    y += ((a.y + b.y) * cross) / 6;
  });
  return area ? { x: x / area, y: y / area } : (corners[0] ?? ORIGIN);
}

/** Where its `at` now is. A part without bodies, as from the tray, is posed there already. */
export function plateFrame({ pose, bodies }: Part, corners: readonly Point[]): Pose {
  const { x, y } = bodies.length > 0 ? centroidOf(corners) : ORIGIN;
  return { ...place(pose, -x, -y), angle: pose.angle };
}

/** Its corners on the bench. */
export function cornersOf(part: Part, corners: readonly Point[]): Point[] {
  const frame = plateFrame(part, corners);
  return corners.map(({ x, y }) => place(frame, x, y));
}
