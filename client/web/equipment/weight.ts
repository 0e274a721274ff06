import { ORIGIN, place, rectangle, scale } from "../base/geometry";
import type { Weight } from "../proto/scene_pb";
import { boxPorts, eyelet, massLabel } from "./details";
import { type Kind, LAYER } from "./kind";

/** In kilograms. Lighter ones are brass, and one whose mass is hidden is painted. */
const LEAST_IRON = 5;

/** In sizes: a cylinder with a shoulder and a neck, from the foot of its right side round to that of its left. */
const HALF = [
  [0.46, -0.5],
  [0.5, -0.46],
  [0.5, 0.3],
  [0.42, 0.39],
  [0.2, 0.42],
  [0.16, 0.5],
] as const;
const PROFILE = [...HALF.map(([x, y]) => ({ x, y })), ...HALF.map(([x, y]) => ({ x: -x, y })).reverse()];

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
    const { brass, brassEdge, onBrass, iron, steelEdge, onIron, redPaint } = pen.colours;
    const isBrass = mass > 0 && mass < LEAST_IRON;
    const [fill, edge] = isBrass ? [brass, brassEdge] : [mass > 0 ? iron : redPaint, steelEdge];
    pen.at(pose, () => {
      if (joined("bottom")) eyelet(pen, { x: 0, y: -size / 2 });
      eyelet(pen, { x: 0, y: size / 2 });
      pen.polygon(
        PROFILE.map((point) => scale(point, size)),
        fill,
        edge,
      );
      pen.light("cylinder", ORIGIN, size);
      if (size < 20 * pen.px) return;
      pen.faded(0.45, () => {
        for (const y of [0.3, -0.42]) pen.slab({ x: 0, y: y * size }, size, pen.px, 0, edge);
      });
    });
    const face = { ...place(pose, 0, -0.06 * size), angle: pose.angle };
    massLabel(
      pen,
      face,
      mass,
      size,
      0.72 * size,
      isBrass ? onBrass : onIron,
      joined("bottom"),
      rectangle(pose, size, size),
    );
  },
};
