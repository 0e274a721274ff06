import { create } from "@bufbuild/protobuf";
import { ORIGIN, TURN, disc, distance, heading, polar } from "../base/geometry";
import { formatQuantity } from "../base/units";
import { type Puller, VecSchema } from "../proto/scene_pb";
import { legible } from "./details";
import { type Field, type Kind, LAYER, numberField } from "./kind";

const RADIUS = 0.02;
const ARROW_PX = 44;

const component = (
  vector: "force" | "velocity",
  axis: "x" | "y",
  label: string,
  unit: string,
): Field<Puller> => ({
  label,
  unit,
  paths: [`${vector}.${axis}`],
  get: (spec) => spec[vector]?.[axis] ?? 0,
  set: (spec, value) => ((spec[vector] ??= create(VecSchema))[axis] = value),
});

const mode: Field<Puller> = {
  label: "Steady speed",
  paths: ["force", "velocity", "max_force"],
  isOn: ({ velocity }) => velocity !== undefined,
  turn(spec, on) {
    const direction = heading(ORIGIN, spec.velocity ?? spec.force ?? ORIGIN);
    spec.velocity = on ? create(VecSchema, polar(ORIGIN, 0.1, direction)) : undefined;
    spec.force = on ? undefined : create(VecSchema, polar(ORIGIN, 10, direction));
    spec.maxForce = undefined;
  },
};

export const puller: Kind<Puller> = {
  name: "Puller",
  layer: LAYER.mount,
  samples: [{ name: "Puller", piece: { kind: { case: "puller", value: { velocity: { x: 0, y: -0.1 } } } } }],
  fields: ({ velocity }) =>
    velocity
      ? [
          mode,
          component("velocity", "x", "Speed right", "m/s"),
          component("velocity", "y", "Speed up", "m/s"),
          numberField("maxForce", "Most force", "N", 1000),
        ]
      : [mode, component("force", "x", "Force right", "N"), component("force", "y", "Force up", "N")],
  outline: ({ pose }) => disc(pose, RADIUS),
  ports: ({ pose }) => ({ hook: pose }),
  draw(pen, { pose }, { force, velocity }, { hides }) {
    const { paint, steelEdge, steelLight } = pen.colours;
    const pull = velocity ?? force ?? ORIGIN;
    const size = distance(ORIGIN, pull);
    const direction = size > 0 ? heading(ORIGIN, pull) : -TURN / 4;
    const radius = legible(pen, RADIUS, 7, 22);
    const tip = polar(pose, radius + Math.min(ARROW_PX * pen.px, 2.2 * radius), direction);
    const secret = size === 0 && !velocity && hides("puller.force");
    if (!secret) pen.arrow(pose, tip, paint, 3.5);
    pen.disc(pose, radius, paint, steelEdge);
    pen.disc(pose, 0.42 * radius, steelLight, steelEdge);
    pen.tag(secret ? "? N" : formatQuantity(size, velocity ? "m/s" : "N"), tip, {
      side: pull.y > 0 ? "above" : "below",
    });
  },
};
