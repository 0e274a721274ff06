import { ORIGIN, rectangle } from "../base/geometry";
import type { Weight } from "../proto/scene_pb";
import { bar, boxPorts, eyelet, massLabel } from "./details";
import { type Kind, LAYER } from "./kind";

export const weight: Kind<Weight> = {
  noun: () => "equipment.weight.noun",
  layer: LAYER.body,
  rubs: true,
  samples: [
    {
      group: "masses",
      name: "equipment.weight.name",
      add: "equipment.weight.add",
      words: "equipment.weight.words",
      piece: { kind: { case: "weight", value: { mass: 1, size: 0.09 } } },
    },
  ],
  outline: ({ pose }, { size }) => rectangle(pose, size, size),
  ports(part, { size }) {
    const { top, bottom, centre } = boxPorts(part, size, size);
    return { top, bottom, centre };
  },
  draw(pen, { pose }, { mass, size }, { joined }) {
    const { iron, onIron, steelEdge } = pen.colours;
    pen.at(pose, () => {
      eyelet(pen, { x: 0, y: size / 2 });
      bar(pen, ORIGIN, size, size, 0.14 * size, iron, steelEdge);
    });
    massLabel(pen, pose, mass, size, size, onIron, joined("bottom"));
  },
};
