import { rectangle } from "../base/geometry";
import type { Table } from "../proto/scene_pb";
import { tableShaper } from "./bar_handles";
import { legible, plank } from "./details";
import { type Kind, LAYER } from "./kind";

const THICKNESS = 0.04;

export const table: Kind<Table> = {
  noun: () => "equipment.table.noun",
  layer: LAYER.table,
  support: "legs",
  rubs: true,
  aims: true,
  cornered: true,
  shaper: tableShaper,
  samples: [
    {
      group: "supports",
      name: "equipment.table.name",
      add: "equipment.table.add",
      words: "equipment.table.words",
      piece: { kind: { case: "table", value: { length: 0.8 } } },
    },
    {
      group: "supports",
      name: "equipment.table.incline.name",
      add: "equipment.table.incline.add",
      words: "equipment.table.incline.words",
      piece: { angleDeg: 25, kind: { case: "table", value: { length: 0.8 } } },
    },
  ],
  outline: ({ pose }, { length }) => rectangle(pose, length, THICKNESS, -THICKNESS / 2),
  ports: () => ({}),
  draw(pen, { pose }, { length }) {
    const depth = legible(pen, THICKNESS, 4, Infinity);
    pen.at(pose, () => plank(pen, { x: 0, y: -depth / 2 }, length, depth, 0.004));
  },
};
