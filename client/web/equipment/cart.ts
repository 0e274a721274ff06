import { ORIGIN, place, rectangle } from "../base/geometry";
import type { Cart } from "../proto/scene_pb";
import { bar, boxPorts, massLabel, pin, spokedWheel } from "./details";
import { type Kind, LAYER } from "./kind";

/** From the middle to each axle, in widths. */
const AXLE = 0.3;

export const cart: Kind<Cart> = {
  noun: () => "equipment.cart.noun",
  layer: LAYER.body,
  rubs: true,
  slides: true,
  startsLevel: true,
  samples: [
    {
      group: "masses",
      name: "equipment.cart.name",
      add: "equipment.cart.add",
      words: "equipment.cart.words",
      piece: { kind: { case: "cart", value: { mass: 1, width: 0.24, height: 0.07, wheelRadius: 0.03 } } },
    },
  ],
  outline: ({ pose }, { width, height, wheelRadius }) =>
    rectangle(pose, width, height + wheelRadius, -wheelRadius / 2),
  ports(part, { width, height }) {
    const { left, right, top, centre } = boxPorts(part, width, height);
    return { left, right, top, centre };
  },
  draw(pen, { pose, bodies }, { mass, width, height, wheelRadius, wheelMass }) {
    const { paint, onIron, steelEdge, belt } = pen.colours;
    pen.at(pose, () => bar(pen, ORIGIN, width, height, 0.25 * height, paint, steelEdge));
    [-AXLE, AXLE].forEach((axle, index) => {
      const wheel = bodies[index + 1] ?? { ...place(pose, axle * width, -height / 2), angle: 0 };
      spokedWheel(pen, wheel, wheelRadius, wheelMass > 0);
      pen.disc(wheel, 0.89 * wheelRadius, undefined, belt, (0.22 * wheelRadius) / pen.px);
      pin(pen, wheel, 0.2 * wheelRadius);
    });
    // Between the wheels or above them, whichever is the roomier.
    const [gap, above] = [2 * (AXLE * width - wheelRadius), height - wheelRadius];
    const isAbove = gap < 2.6 * above;
    const face = { ...place(pose, 0, isAbove ? wheelRadius / 2 : 0), angle: pose.angle };
    const whole = rectangle(pose, width, height + wheelRadius, -wheelRadius / 2);
    massLabel(
      pen,
      face,
      mass,
      isAbove ? width : Math.max(gap, 0.3 * width),
      isAbove ? 1.4 * above : height,
      onIron,
      false,
      whole,
    );
  },
};
