import { ORIGIN, place, rectangle } from "../base/geometry";
import { formatLength } from "../base/units";
import type { Lever } from "../proto/scene_pb";
import { legible, pin } from "./details";
import { type Kind, LAYER } from "./kind";

const DEPTH = 0.036;

export const lever: Kind<Lever> = {
  noun: () => "equipment.lever.noun",
  layer: LAYER.wheel,
  firstReadings: ["angle_deg"],
  samples: [
    {
      group: "shapes",
      name: "equipment.lever.name",
      add: "equipment.lever.add",
      words: "equipment.lever.words",
      piece: {
        kind: { case: "lever", value: { length: 0.7, mass: 0.2, holes: [-0.3, -0.2, -0.1, 0.1, 0.2, 0.3] } },
      },
    },
  ],
  outline: ({ pose }, { length }) => rectangle(pose, length + DEPTH, DEPTH),
  ports: ({ pose }, { holes }) =>
    Object.fromEntries(holes.map((hole, index) => [`hole${index}`, place(pose, hole, 0)])),
  draw(pen, { pose }, { length, holes }) {
    const { board, muted, steel, steelEdge, wood, woodEdge } = pen.colours;
    const depth = legible(pen, DEPTH, 6, Infinity);
    const foot = (side: number): { x: number; y: number } => ({
      x: pose.x + side * 1.1 * depth,
      y: pose.y - 2 * depth,
    });
    pen.polygon([pose, foot(-1), foot(1)], steel, steelEdge);
    pen.at(pose, () => {
      pen.slab(ORIGIN, length + depth, depth, depth / 2, wood, woodEdge);
      let labelled = -Infinity;
      for (const hole of [...holes].sort((a, b) => a - b)) {
        pen.disc({ x: hole, y: 0 }, 0.2 * depth, board, woodEdge);
        const text = formatLength(Math.abs(hole));
        if (depth > DEPTH || hole - labelled < (pen.textWidthPx(text, 11) + 4) * pen.px) continue;
        pen.text(text, { x: hole, y: depth / 2 + 9 * pen.px }, muted, 11);
        labelled = hole;
      }
    });
    pin(pen, pose, 0.3 * depth);
  },
};
