import { place, rectangle } from "../base/geometry";
import type { Filled } from "../model/schema";
import type { Rack } from "../proto/scene_pb";
import { rackShaper } from "./bar_handles";
import { type Kind, LAYER } from "./kind";
import { ADDENDUM, DEDENDUM, rackTooth } from "./teeth";

/** In modules, from the pitch line to the underside. */
const DEPTH = 4;

const lengthOf = ({ teeth, module }: Filled<Rack>): number => teeth * Math.PI * module;

export const rack: Kind<Rack> = {
  noun: () => "equipment.rack.noun",
  layer: LAYER.cogwheel,
  aims: true,
  slides: true,
  firstReadings: ["vx", "x"],
  shaper: rackShaper,
  samples: [
    {
      group: "gears",
      name: "equipment.rack.name",
      add: "equipment.rack.add",
      words: "equipment.rack.words",
      piece: { kind: { case: "rack", value: { teeth: 18, module: 0.01, mass: 0.5 } } },
    },
  ],
  outline: ({ pose }, spec) =>
    rectangle(pose, lengthOf(spec), (ADDENDUM + DEPTH) * spec.module, ((ADDENDUM - DEPTH) * spec.module) / 2),
  ports: ({ pose }, spec) => ({
    teeth: pose,
    a: place(pose, -lengthOf(spec) / 2, 0),
    b: place(pose, lengthOf(spec) / 2, 0),
  }),
  draw(pen, { pose }, spec) {
    const { brass, brassDeep, brassEdge, redPaint } = pen.colours;
    const { teeth, module } = spec;
    const half = lengthOf(spec) / module / 2;
    const edge = [
      { x: -half, y: -DEPTH },
      { x: -half, y: -DEDENDUM },
      ...Array.from({ length: teeth }, (_, tooth) => rackTooth((tooth + 0.5) * Math.PI - half)).flat(),
      { x: half, y: -DEDENDUM },
      { x: half, y: -DEPTH },
    ];
    pen.at(pose, () => {
      pen.polygon(
        edge.map(({ x, y }) => ({ x: x * module, y: y * module })),
        brass,
        brassEdge,
      );
      pen.light("bar", { x: 0, y: -1.5 * module }, 2 * half * module, 5 * module);
      // The groove that it slides by, and a mark to follow.
      const middle = { x: 0, y: -2.7 * module };
      pen.slab(middle, (2 * half - 2) * module, 0.9 * module, module, brassDeep);
      pen.disc(middle, 0.7 * module, redPaint, brassEdge, 0.5);
    });
  },
};
