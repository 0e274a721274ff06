import { ORIGIN, place, rectangle } from "../base/geometry";
import { formatMass } from "../base/units";
import type { Rod } from "../proto/scene_pb";
import { rodShaper } from "./bar_handles";
import { bar, legible, pin, plank } from "./details";
import { type Kind, LAYER } from "./kind";

const THICKNESS = 0.02;
/** Between the marks of a rod with mass, which is drawn as a rule. */
const MARK = 0.1;

export const rod: Kind<Rod> = {
  noun: () => "equipment.rod.noun",
  layer: LAYER.link,
  rubs: true,
  shaper: rodShaper,
  samples: [
    {
      group: "shapes",
      name: "equipment.rod.name",
      add: "equipment.rod.add",
      words: "equipment.rod.words",
      piece: { kind: { case: "rod", value: { mass: 0.5, length: 0.6 } } },
    },
    {
      group: "shapes",
      name: "equipment.rod.light.name",
      add: "equipment.rod.light.add",
      words: "equipment.rod.light.words",
      piece: { kind: { case: "rod", value: { length: 0.4 } } },
    },
  ],
  outline: ({ pose }, { length }) => rectangle(pose, length, THICKNESS),
  ports: ({ pose }, { length }) => ({
    a: place(pose, -length / 2, 0),
    b: place(pose, length / 2, 0),
    centre: pose,
  }),
  draw(pen, { pose }, { mass, length }, { joined, hides }) {
    const { woodEdge, steel, steelEdge, wall } = pen.colours;
    const label = mass > 0 ? formatMass(mass) : hides("rod.mass") && "? kg";
    const depth = legible(pen, THICKNESS, 6, Infinity);
    pen.at(pose, () => {
      if (label) {
        plank(pen, ORIGIN, length, depth, 0.1 * depth);
        for (let along = MARK; MARK > 8 * pen.px && along < length - MARK / 4; along += MARK) {
          pen.slab({ x: along - length / 2, y: depth / 4 }, pen.px, depth / 2, 0, woodEdge);
        }
      } else {
        bar(pen, ORIGIN, length, 0.7 * depth, 0, steel, steelEdge);
      }
      ["a", "centre", "b"].forEach((port, index) => {
        const at = { x: ((index - 1) * length) / 2, y: 0 };
        if (!label && index !== 1) {
          pen.disc(at, 0.7 * depth, steel, steelEdge);
          pen.disc(at, 0.3 * depth, wall, steelEdge);
        }
        if (joined(port)) pin(pen, at, 0.45 * depth);
      });
    });
    if (!label || length < 60 * pen.px) return;
    // Clear of what is hooked to its middle.
    const at = place(pose, joined("centre") ? length / 4 : 0, 0);
    const side = Math.abs(Math.cos(pose.angle)) > 0.9 ? "above" : "right";
    pen.tag(label, at, { side, gapPx: depth / pen.px / 2 + (side === "above" ? 6 : 16), optional: true });
  },
};
