import {
  type Point,
  TURN,
  boundsOf,
  distanceTo,
  heading,
  middleOf,
  mix,
  place,
  polar,
} from "../base/geometry";
import type { Pen } from "../drawing/pen";
import { remembered } from "../model/schema";
import type { Plate } from "../proto/scene_pb";
import { legible, massLabel, pin } from "./details";
import { type Kind, LAYER, type PieceInit } from "./kind";
import { plateShaper } from "./plate_handles";
import { centroidOf, cornersOf, plateFrame } from "./plate_outline";

/** From corners in centimetres, as x, y, x, y. */
function cutOut(fixed: boolean, ...centimetres: number[]): PieceInit {
  const corners = centimetres.flatMap((x, index) =>
    index % 2 ? [] : { x: x / 100, y: (centimetres[index + 1] ?? 0) / 100 },
  );
  return { kind: { case: "plate", value: { mass: 0.5, corners, fixed } } };
}

/** How far a point is inside the outline; 0 outside. */
const depthIn = (corners: readonly Point[], point: Point): number =>
  distanceTo({ points: corners, radius: 0, solid: true }, point) > 0
    ? 0
    : distanceTo({ points: [...corners, ...corners.slice(0, 1)], radius: 0 }, point);

/** For the label, since the centre of mass may lie outside, and students are asked to find it. */
const roomiestIn = remembered((corners: readonly Point[]) => {
  const { left = 0, right = 0, bottom = 0, top = 0 } = boundsOf([{ points: corners, radius: 0 }]) ?? {};
  const shares = Array.from({ length: 15 }, (_, step) => (step + 0.5) / 15);
  return shares
    .flatMap((up) => shares.map((across) => ({ x: mix(left, right, across), y: mix(bottom, top, up) })))
    .map((spot) => ({ ...spot, room: depthIn(corners, spot) }))
    .reduce((best, spot) => (spot.room > 1.01 * best.room ? spot : best));
});

/** One inside each corner that has room for it. */
function drawScrews(pen: Pen, corners: readonly Point[]): void {
  const radius = legible(pen, 0.005, 1.5, 7);
  corners.forEach((corner, index) => {
    const towards = (step: number): number =>
      heading(corner, corners[(index + step) % corners.length] ?? corner);
    const [ahead, behind] = [towards(1), towards(corners.length - 1)];
    const inset = (2 * radius) / Math.max(Math.abs(Math.sin((ahead - behind) / 2)), 0.1);
    for (const side of [0, TURN / 2]) {
      const at = polar(corner, inset, (ahead + behind) / 2 + side);
      if (depthIn(corners, at) > 1.5 * radius) pin(pen, at, radius);
    }
  });
}

export const plate: Kind<Plate> = {
  noun: ({ fixed }) => (fixed ? "equipment.plate.fixed.noun" : "equipment.plate.noun"),
  layer: LAYER.sheet,
  support: "posts",
  rubs: true,
  shaper: plateShaper,
  samples: [
    {
      group: "shapes",
      name: "equipment.plate.triangle.name",
      add: "equipment.plate.triangle.add",
      words: "equipment.plate.triangle.words",
      piece: cutOut(false, -12, -8, 24, -8, -12, 16),
    },
    {
      group: "shapes",
      name: "equipment.plate.angle.name",
      add: "equipment.plate.angle.add",
      words: "equipment.plate.angle.words",
      piece: cutOut(false, -10, -10, 20, -10, 20, 2, 2, 2, 2, 20, -10, 20),
    },
    {
      group: "shapes",
      name: "equipment.plate.cup.name",
      add: "equipment.plate.cup.add",
      words: "equipment.plate.cup.words",
      piece: cutOut(false, -10, -8, 10, -8, 14, 12, 12, 12, 8, -5, -8, -5, -12, 12, -14, 12),
    },
    {
      group: "supports",
      name: "equipment.plate.wall.name",
      add: "equipment.plate.wall.add",
      words: "equipment.plate.wall.words",
      piece: cutOut(true, -4, -40, 4, -40, 4, 40, -4, 40),
    },
  ],
  frame: (part, { corners }) => plateFrame(part, corners),
  outline: (part, { corners }) => ({ points: cornersOf(part, corners), radius: 0, solid: true }),
  ports(part, { corners }) {
    const { x, y } = centroidOf(corners);
    return { centre: place(plateFrame(part, corners), x, y) };
  },
  draw(pen, part, { mass, corners, fixed }) {
    const { wood, woodEdge, onWood, steel, steelEdge } = pen.colours;
    const points = cornersOf(part, corners);
    pen.polygon(points, fixed ? steel : wood, fixed ? steelEdge : woodEdge);
    const box = boundsOf([{ points, radius: 0 }]);
    if (box) pen.light("face", middleOf(box), box.right - box.left, box.top - box.bottom);
    if (fixed) {
      drawScrews(pen, points);
      return;
    }

    const { x, y, room } = roomiestIn(corners);
    const at = place(plateFrame(part, corners), x, y);
    massLabel(pen, { ...at, angle: part.pose.angle }, mass, 1.8 * room, 1.4 * room, onWood, false, {
      points,
      radius: 0,
    });
  },
};
