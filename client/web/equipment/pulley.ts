import { ORIGIN, boundsOf, disc, place } from "../base/geometry";
import { t } from "../base/text";
import { formatMass, formatSetting } from "../base/units";
import type { Pulley } from "../proto/scene_pb";
import { bar, drawBrake, eyelet, pin, spokedWheel } from "./details";
import { type Kind, LAYER } from "./kind";

/** From the axle to the strap's hook and eye, in radii. */
const STRAP = 1.6;

export const pulley: Kind<Pulley> = {
  noun: () => "equipment.pulley.noun",
  layer: LAYER.wheel,
  support: "bar",
  samples: [
    {
      group: "cords",
      name: "equipment.pulley.name",
      add: "equipment.pulley.add",
      words: "equipment.pulley.words",
      piece: { kind: { case: "pulley", value: { radius: 0.08 } } },
    },
    {
      group: "cords",
      name: "equipment.pulley.loose.name",
      add: "equipment.pulley.loose.add",
      words: "equipment.pulley.loose.words",
      piece: { kind: { case: "pulley", value: { radius: 0.08, movable: true } } },
    },
  ],
  outline: ({ pose }, { radius }) => disc(pose, radius),
  ports({ pose, bodies }, { radius, movable }) {
    const wheel = { axle: pose, shaft: pose, rim: pose };
    if (!movable) return wheel;
    const strap = bodies[1] ?? pose;
    return { ...wheel, hook: place(strap, 0, -STRAP * radius), eye: place(strap, 0, STRAP * radius) };
  },
  draw(pen, { pose }, { radius, mass, brakeTorque }, { hides, isTerse }) {
    const label = mass > 0 ? formatMass(mass) : hides("pulley.mass") && "? kg";
    spokedWheel(pen, pose, radius, Boolean(label));
    const about = boundsOf([disc(pose, radius)]);
    if (label) pen.tag(label, pose, { side: "above", about });
    const torque = brakeTorque > 0 ? formatSetting(brakeTorque) : hides("pulley.brake_torque") && "?";
    if (!torque) return;
    drawBrake(pen, pose, 0.62 * radius);
    if (isTerse()) return;
    const note = t("equipment.cogwheel.brakeTag", { torque });
    pen.tag(note, pose, { side: "above", about, small: true, colour: pen.colours.muted });
  },
  drawFront(pen, { pose, bodies }, { radius, movable }) {
    const { paint, steelEdge } = pen.colours;
    if (movable) {
      pen.at(bodies[1] ?? pose, () => {
        for (const side of [-1, 1]) eyelet(pen, { x: 0, y: side * STRAP * radius });
        bar(pen, ORIGIN, 0.4 * radius, 2 * (STRAP - 0.06) * radius, radius, paint, steelEdge);
      });
    }
    pin(pen, pose, 0.2 * radius);
  },
};
