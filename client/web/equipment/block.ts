import { ORIGIN, rectangle } from "../base/geometry";
import type { Block } from "../proto/scene_pb";
import { boxPorts, massLabel } from "./details";
import { type Kind, LAYER, numberField } from "./kind";

const WIDTH = 0.1;
const HEIGHT = 0.06;

export const block: Kind<Block> = {
  name: "Block",
  layer: LAYER.body,
  turns: true,
  rubs: true,
  starts: () => ({ velocity: true, spin: true }),
  samples: [
    { name: "Block", piece: { kind: { case: "block", value: { mass: 1, width: 0.16, height: 0.1 } } } },
  ],
  fields: () => [
    numberField("mass", "Mass", "kg"),
    numberField("width", "Width", "m", WIDTH),
    numberField("height", "Height", "m", HEIGHT),
  ],
  outline: ({ pose }, { width = WIDTH, height = HEIGHT }) => rectangle(pose, width, height),
  ports: (part, { width = WIDTH, height = HEIGHT }) => boxPorts(part, width, height),
  draw(pen, { pose }, { mass, width = WIDTH, height = HEIGHT }) {
    const { wood, woodEdge, onWood } = pen.colours;
    pen.at(pose, () => {
      pen.slab(ORIGIN, width, height, 0.06 * height, wood, woodEdge);
      pen.faded(0.35, () => {
        pen.slab({ x: -0.1 * width, y: 0.34 * height }, 0.6 * width, pen.px, 0, woodEdge);
        pen.slab({ x: 0.15 * width, y: -0.35 * height }, 0.5 * width, pen.px, 0, woodEdge);
      });
    });
    massLabel(pen, pose, mass, width, height, onWood);
  },
};
