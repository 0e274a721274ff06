import { ORIGIN, place, rectangle } from "../base/geometry";
import { formatQuantity } from "../base/units";
import type { ForceMeter } from "../proto/scene_pb";
import { eyelet, legible } from "./details";
import { type Kind, LAYER } from "./kind";

const WIDTH = 0.036;
/** The pull at which the pointer stands half way. Its scale shrinks, so no pull runs off the end. */
const HALF_SCALE_NEWTONS = 30;

const inDigits = (force: number, unit: string): string =>
  formatQuantity(force, unit, Math.abs(force) < 100 ? 3 : 4);

export const forceMeter: Kind<ForceMeter> = {
  noun: () => "equipment.forceMeter.noun",
  layer: LAYER.body,
  aims: true,
  samples: [
    {
      group: "drives",
      name: "equipment.forceMeter.name",
      add: "equipment.forceMeter.add",
      words: "equipment.forceMeter.words",
      piece: { kind: { case: "forceMeter", value: { length: 0.16 } } },
    },
  ],
  outline: ({ pose }, { length }) => rectangle(pose, WIDTH, length),
  ports: ({ pose }, { length }) => ({
    a: place(pose, 0, length / 2),
    b: place(pose, 0, -length / 2),
  }),
  draw(pen, { pose }, { length }, { reading, hides, shown }) {
    const { paint, steelEdge, steelLight, redPaint } = pen.colours;
    const width = legible(pen, WIDTH, 11, Infinity);
    const pull = Math.abs(reading?.force ?? 0);
    const secret = reading?.force === undefined && hides("force");
    pen.at(pose, () => {
      for (const side of [-1, 1]) eyelet(pen, { x: 0, y: (side * length) / 2 });
      pen.slab(ORIGIN, width, 0.92 * length, 0.3 * width, paint, steelEdge);
      pen.light("cylinder", ORIGIN, width, length);
      pen.slab(ORIGIN, 0.55 * width, 0.68 * length, 0.1 * width, steelLight);
      for (let tick = -2; tick <= 2; tick++) {
        pen.slab({ x: 0, y: 0.14 * length * tick }, 0.3 * width, pen.px, 0, steelEdge);
      }
      const pointer = length * (0.28 - (0.56 * pull) / (pull + HALF_SCALE_NEWTONS));
      if (!secret) pen.slab({ x: 0, y: pointer }, 0.55 * width, 2.5 * pen.px, 0, redPaint);
    });
    if (reading?.force === undefined && !secret) return;
    const upright = Math.abs(Math.cos(pose.angle)) > 0.5;
    pen.tag(secret ? "? N" : shown("force", reading?.force ?? 0, "N", inDigits), pose, {
      side: upright ? "right" : "above",
      gapPx: width / pen.px / 2 + 8,
    });
  },
};
