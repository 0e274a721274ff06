import { ORIGIN, rectangle } from "../base/geometry";
import type { Weight } from "../proto/scene_pb";
import { boxPorts, eyelet, massLabel } from "./details";
import { type Kind, LAYER, numberField } from "./kind";

const SIZE = 0.04;

export const weight: Kind<Weight> = {
  name: "Weight",
  layer: LAYER.body,
  turns: true,
  rubs: true,
  starts: () => ({ velocity: true, spin: true }),
  samples: [{ name: "Weight", piece: { kind: { case: "weight", value: { mass: 1, size: 0.09 } } } }],
  fields: () => [numberField("mass", "Mass", "kg"), numberField("size", "Size", "m", SIZE)],
  outline: ({ pose }, { size = SIZE }) => rectangle(pose, size, size),
  ports(part, { size = SIZE }) {
    const { top, bottom, centre } = boxPorts(part, size, size);
    return { top, bottom, centre };
  },
  draw(pen, { pose }, { mass, size = SIZE }, { joined }) {
    const { iron, onIron, steelEdge } = pen.colours;
    pen.at(pose, () => {
      eyelet(pen, { x: 0, y: size / 2 });
      pen.slab(ORIGIN, size, size, 0.14 * size, iron, steelEdge);
    });
    massLabel(pen, pose, mass, size, size, onIron, joined("bottom"));
  },
};
