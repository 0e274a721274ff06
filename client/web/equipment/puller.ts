import { create } from "@bufbuild/protobuf";
import { ORIGIN, TURN, disc, distance, heading, polar } from "../base/geometry";
import { t } from "../base/text";
import { formatQuantity } from "../base/units";
import { type Puller, VecSchema } from "../proto/scene_pb";
import { legible, litDisc } from "./details";
import { type Field, only } from "./fields";
import { type Kind, LAYER } from "./kind";

const RADIUS = 0.02;
const ARROW_PX = 44;

const mode = ({ velocity, force }: Puller): Field => ({
  type: "switch",
  label: "equipment.puller.steady",
  paths: ["force", "velocity", "max_force", "ramp"],
  value: velocity !== undefined,
  set(spec, on) {
    const direction = heading(ORIGIN, velocity ?? force ?? ORIGIN);
    spec.velocity = on ? create(VecSchema, polar(ORIGIN, 0.1, direction)) : undefined;
    spec.force = on ? undefined : create(VecSchema, polar(ORIGIN, 10, direction));
    spec.maxForce = spec.ramp = undefined;
  },
});

export const puller: Kind<Puller> = {
  noun: () => "equipment.puller.noun",
  layer: LAYER.mount,
  samples: [
    {
      group: "drives",
      name: "equipment.puller.name",
      add: "equipment.puller.add",
      words: "equipment.puller.words",
      piece: { kind: { case: "puller", value: { velocity: { x: 0, y: -0.1 } } } },
    },
    {
      group: "drives",
      name: "equipment.puller.forced.name",
      add: "equipment.puller.forced.add",
      words: "equipment.puller.forced.words",
      piece: { kind: { case: "puller", value: { force: { x: 5 } } } },
    },
  ],
  fields: (all, spec) => [
    mode(spec),
    ...(spec.velocity ? only(all, "velocity", "max_force") : only(all, "force", "ramp")),
  ],
  outline: ({ pose }) => disc(pose, RADIUS),
  ports: ({ pose }) => ({ hook: pose }),
  draw(pen, { pose }, { force, velocity, ramp }, { hides }) {
    const { paint, steelEdge, steelLight } = pen.colours;
    const pull = velocity ?? force ?? ORIGIN;
    const size = distance(ORIGIN, pull);
    const gain = velocity ? 0 : distance(ORIGIN, ramp ?? ORIGIN);
    const direction = size + gain > 0 ? heading(ORIGIN, size > 0 ? pull : (ramp ?? pull)) : -TURN / 4;
    const radius = legible(pen, RADIUS, 7, 22);
    const tip = polar(pose, radius + Math.min(ARROW_PX * pen.px, 2.2 * radius), direction);
    const secret = size === 0 && !velocity && hides("puller.force");
    if (!secret) pen.arrow(pose, tip, paint, 3.5);
    pen.reserve({ points: [pose, tip], radius: 5 * pen.px }, "part");
    // A second head, for a pull that grows.
    if (gain > 0) pen.arrow(pose, polar(tip, -9 * pen.px, direction), paint, 3.5);
    litDisc(pen, pose, radius, paint, steelEdge);
    pen.disc(pose, 0.42 * radius, steelLight, steelEdge);
    const start = secret ? "? N" : formatQuantity(size, velocity ? "m/s" : "N");
    const rate = gain > 0 ? formatQuantity(gain, "N") : !velocity && hides("puller.ramp") && "? N";
    pen.tag(rate ? t("equipment.puller.rampTag", { start, rate }) : start, tip, {
      side: Math.sin(direction) > 1e-6 ? "above" : "below",
    });
  },
};
