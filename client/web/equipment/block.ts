import { ORIGIN, rectangle } from "../base/geometry";
import type { Block } from "../proto/scene_pb";
import { bar, boxPorts, massLabel } from "./details";
import { type Kind, LAYER } from "./kind";

export const block: Kind<Block> = {
  noun: () => "equipment.block.noun",
  layer: LAYER.body,
  rubs: true,
  slides: true,
  samples: [
    {
      group: "masses",
      name: "equipment.block.name",
      add: "equipment.block.add",
      words: "equipment.block.words",
      piece: { kind: { case: "block", value: { mass: 1, width: 0.16, height: 0.1 } } },
    },
  ],
  outline: ({ pose }, { width, height }) => rectangle(pose, width, height),
  ports: (part, { width, height }) => boxPorts(part, width, height),
  draw(pen, { pose }, { mass, width, height }) {
    const { wood, woodEdge, onWood } = pen.colours;
    pen.at(pose, () => {
      bar(pen, ORIGIN, width, height, 0.06 * height, wood, woodEdge);
      pen.faded(0.35, () => {
        pen.slab({ x: -0.1 * width, y: 0.34 * height }, 0.6 * width, pen.px, 0, woodEdge);
        pen.slab({ x: 0.15 * width, y: -0.35 * height }, 0.5 * width, pen.px, 0, woodEdge);
      });
    });
    massLabel(pen, pose, mass, width, height, onWood);
  },
};
