import { ORIGIN, place, rectangle } from "../base/geometry";
import type { Cart } from "../proto/scene_pb";
import { boxPorts, massLabel, pin, spokedWheel } from "./details";
import { type Kind, LAYER, numberField } from "./kind";

const WIDTH = 0.16;
const HEIGHT = 0.04;
const WHEEL_RADIUS = 0.02;
/** From the middle to each axle, in widths. */
const AXLE = 0.3;

export const cart: Kind<Cart> = {
  name: "Cart",
  layer: LAYER.body,
  turns: true,
  rubs: true,
  starts: () => ({ velocity: true }),
  samples: [
    {
      name: "Cart",
      piece: { kind: { case: "cart", value: { mass: 1, width: 0.24, height: 0.07, wheelRadius: 0.03 } } },
    },
  ],
  fields: () => [
    numberField("mass", "Mass", "kg"),
    numberField("width", "Width", "m", WIDTH),
    numberField("height", "Height", "m", HEIGHT),
    numberField("wheelRadius", "Wheel radius", "m", WHEEL_RADIUS),
    numberField("wheelMass", "Mass of a wheel", "kg"),
  ],
  outline: ({ pose }, { width = WIDTH, height = HEIGHT, wheelRadius = WHEEL_RADIUS }) =>
    rectangle(pose, width, height + wheelRadius, -wheelRadius / 2),
  ports(part, { width = WIDTH, height = HEIGHT }) {
    const { left, right, top, centre } = boxPorts(part, width, height);
    return { left, right, top, centre };
  },
  draw(
    pen,
    { pose, bodies },
    { mass, width = WIDTH, height = HEIGHT, wheelRadius = WHEEL_RADIUS, wheelMass },
  ) {
    const { paint, onIron, steelEdge } = pen.colours;
    pen.at(pose, () => pen.slab(ORIGIN, width, height, 0.25 * height, paint, steelEdge));
    [-AXLE, AXLE].forEach((axle, index) => {
      const wheel = bodies[index + 1] ?? { ...place(pose, axle * width, -height / 2), angle: 0 };
      spokedWheel(pen, wheel, wheelRadius, wheelMass > 0);
      pin(pen, wheel, 0.2 * wheelRadius);
    });
    massLabel(pen, pose, mass, Math.max(2 * (AXLE * width - wheelRadius), 0.3 * width), height, onIron);
  },
};
