import { ORIGIN, rectangle } from "../base/geometry";
import type { Rail } from "../proto/scene_pb";
import { railShaper } from "./bar_handles";
import { bar, legible, pin } from "./details";
import { type Kind, LAYER } from "./kind";

const DEPTH = 0.028;

export const rail: Kind<Rail> = {
  noun: () => "equipment.rail.noun",
  layer: LAYER.table,
  support: "posts",
  aims: true,
  shaper: railShaper,
  samples: [
    {
      group: "supports",
      name: "equipment.rail.name",
      add: "equipment.rail.add",
      words: "equipment.rail.words",
      piece: { kind: { case: "rail", value: { length: 0.6 } } },
    },
  ],
  outline: ({ pose }, { length }) => rectangle(pose, length + 2 * DEPTH, DEPTH),
  ports: ({ pose }) => ({ slide: pose }),
  draw(pen, { pose }, { length }) {
    const { steel, steelEdge, iron, wall } = pen.colours;
    const depth = legible(pen, DEPTH, 8, Infinity);
    pen.at(pose, () => {
      bar(pen, ORIGIN, length + depth, depth, 0, steel, steelEdge);
      pen.slab(ORIGIN, length + 0.36 * depth, 0.36 * depth, depth, wall, steelEdge);
      for (const side of [-1, 1]) {
        const stop = { x: side * (length / 2 + 0.65 * depth), y: 0 };
        pen.slab(stop, 0.7 * depth, 1.5 * depth, 0.15 * depth, iron, steelEdge);
        pin(pen, stop, 0.2 * depth);
      }
    });
  },
};
