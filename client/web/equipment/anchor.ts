import { TURN, disc, polar } from "../base/geometry";
import type { Anchor } from "../proto/scene_pb";
import { bar, eyelet, legible } from "./details";
import { type Kind, LAYER } from "./kind";

const PLATE = 0.024;

export const anchor: Kind<Anchor> = {
  noun: () => "equipment.anchor.noun",
  layer: LAYER.wheel,
  support: "bar",
  loadPort: "eye",
  samples: [
    {
      group: "cords",
      name: "equipment.anchor.name",
      add: "equipment.anchor.add",
      words: "equipment.anchor.words",
      piece: { kind: { case: "anchor", value: {} } },
    },
  ],
  outline: ({ pose }) => disc(pose, PLATE),
  ports: ({ pose }) => ({ eye: pose }),
  draw(pen, { pose }) {
    const { paint, steelEdge, steelLight } = pen.colours;
    const half = legible(pen, PLATE, 9, 34) * 0.9;
    bar(pen, pose, 2 * half, 2 * half, 0.45 * half, paint, steelEdge);
    for (let screw = 0.5; screw < 4 && 0.12 * half > pen.px; screw++) {
      pen.disc(polar(pose, 0.92 * half, (screw * TURN) / 4), 0.12 * half, steelLight);
    }
    eyelet(pen, pose);
  },
};
