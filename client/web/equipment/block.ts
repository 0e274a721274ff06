import { ORIGIN, rectangle } from "../base/geometry";
import type { Block } from "../proto/scene_pb";
import { boxPorts, massLabel, plank } from "./details";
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
    pen.at(pose, () => plank(pen, ORIGIN, width, height, 0.06 * height));
    massLabel(pen, pose, mass, width, height, pen.colours.onWood);
  },
};
