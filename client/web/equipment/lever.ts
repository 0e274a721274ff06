import { ORIGIN, boundsOf, place, rectangle } from "../base/geometry";
import { formatLength } from "../base/units";
import type { Lever } from "../proto/scene_pb";
import { legible, pin, plank } from "./details";
import { type Kind, LAYER } from "./kind";

const DEPTH = 0.036;
const TEXT_PX = 11;

export const lever: Kind<Lever> = {
  noun: () => "equipment.lever.noun",
  layer: LAYER.wheel,
  support: "stand",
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
    const { wall, muted, paint, steelEdge, woodEdge } = pen.colours;
    const depth = legible(pen, DEPTH, 6, Infinity);
    const foot = (side: number): { x: number; y: number } => ({
      x: pose.x + side * 1.1 * depth,
      y: pose.y - 2 * depth,
    });
    pen.polygon([pose, foot(-1), foot(1)], paint, steelEdge);
    pen.light("cylinder", pose, 2.2 * depth);
    pen.at(pose, () => {
      plank(pen, ORIGIN, length + depth, depth, depth / 2);
      for (const hole of holes) pen.disc({ x: hole, y: 0 }, 0.2 * depth, wall, woodEdge);
    });
    let labelled = -Infinity;
    for (const hole of [...holes].sort((a, b) => a - b)) {
      const text = formatLength(Math.abs(hole));
      const width = pen.textWidthPx(text, TEXT_PX) * pen.px;
      if (depth > DEPTH || hole - labelled < width + 4 * pen.px) continue;
      labelled = hole;
      const at = { ...place(pose, hole, depth / 2 + 9 * pen.px), angle: pose.angle };
      const box = boundsOf([rectangle(at, width, TEXT_PX * pen.px)]);
      const write = (): void => pen.at(at, () => pen.text(text, ORIGIN, muted, TEXT_PX));
      pen.tag(text, at, {
        side: "above",
        colour: muted,
        small: true,
        optional: true,
        onFace: box && { box, write },
      });
    }
    pin(pen, pose, 0.3 * depth);
  },
};
