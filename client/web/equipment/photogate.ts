import { place, rectangle } from "../base/geometry";
import { t } from "../base/text";
import type { Photogate } from "../proto/scene_pb";
import { legible } from "./details";
import { type Kind, LAYER } from "./kind";

/** Of the frame's arms and its back, which stands this many of them from the beam. */
const THICKNESS = 0.018;
const BACK = 2.2;

export const photogate: Kind<Photogate> = {
  noun: () => "equipment.photogate.noun",
  layer: LAYER.wheel,
  support: "arm",
  aims: true,
  samples: [
    {
      group: "drives",
      name: "equipment.photogate.name",
      add: "equipment.photogate.add",
      words: "equipment.photogate.words",
      piece: { kind: { case: "photogate", value: { length: 0.2 } } },
    },
  ],
  outline: ({ pose }, { length }) =>
    rectangle(
      { ...place(pose, (BACK * THICKNESS) / 2, 0), angle: pose.angle },
      (BACK + 1.4) * THICKNESS,
      length + 2 * THICKNESS,
    ),
  ports: () => ({}),
  draw(pen, { pose }, { length }, { state, hides, shown }) {
    const { iron, steelLight, steelEdge, danger } = pen.colours;
    const { blocked, speed, blockedFor } = state?.timing ?? {};
    const depth = legible(pen, THICKNESS, 6, Infinity);
    const arm = (side: number, x: number): { x: number; y: number } => ({
      x: x * depth,
      y: (side * (length + depth)) / 2,
    });
    const lens = (side: number): { x: number; y: number } => ({ x: 0, y: (side * length) / 2 });
    pen.at(pose, () => {
      const beam = (): void => pen.line([lens(-1), lens(1)], danger, 2);
      if (blocked) pen.faded(0.5, () => pen.dashed(beam));
      else beam();
      for (const side of [-1, 1]) pen.disc(lens(side), 0.33 * depth, danger);
      pen.line([arm(-1, -0.2), arm(-1, BACK), arm(1, BACK), arm(1, -0.2)], steelEdge, depth / pen.px + 1);
      pen.paint(undefined, iron, depth / pen.px - 1);
      // Its lamp lights while the beam is broken.
      if (blocked) pen.faded(0.35, () => pen.disc(arm(1, BACK), 1.1 * depth, danger));
      pen.disc(arm(1, BACK), 0.32 * depth, blocked ? danger : steelLight);
    });
    const text =
      hides("motion") && !state?.timing
        ? "?"
        : speed !== undefined &&
          blockedFor !== undefined &&
          t("equipment.photogate.tag", {
            speed: shown("gate_speed", speed, "m/s"),
            time: shown("blocked_for", blockedFor, blockedFor < 1 ? "ms" : "s"),
          });
    if (!text) return;
    const upright = Math.abs(Math.cos(pose.angle)) > 0.7;
    pen.tag(text, pose, { side: upright ? "above" : "right", gapPx: (length / 2 + depth) / pen.px + 6 });
  },
};
