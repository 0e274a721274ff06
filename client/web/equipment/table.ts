import { rectangle } from "../base/geometry";
import type { Table } from "../proto/scene_pb";
import { tableShaper } from "./bar_handles";
import { legible, pin } from "./details";
import { type Kind, LAYER } from "./kind";

const THICKNESS = 0.04;

export const table: Kind<Table> = {
  noun: () => "equipment.table.noun",
  layer: LAYER.table,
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
    const { wood, woodEdge } = pen.colours;
    pen.at(pose, () => {
      pen.slab({ x: 0, y: -THICKNESS / 2 }, length, THICKNESS, 0.003, wood, woodEdge);
      pen.faded(0.4, () => pen.slab({ x: 0, y: -0.004 }, length, 0.008, 0.003, woodEdge));
      // It is screwed to the board. Legs would look solid, and things would fall through them.
      for (const side of [-1, 1]) {
        pin(pen, { x: side * 0.42 * length, y: -0.6 * THICKNESS }, legible(pen, 0.007, 1.5, 9));
      }
    });
  },
};
