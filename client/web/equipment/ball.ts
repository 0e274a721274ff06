import { ORIGIN, TURN, disc, place } from "../base/geometry";
import type { Pen } from "../drawing/pen";
import { type Ball, Ball_Build } from "../proto/scene_pb";
import { massLabel } from "./details";
import { type Kind, LAYER } from "./kind";

/** In radii: the side of the square that takes the label, within every build's rim. */
const FACE = 1.15;
/** Below this radius the label takes the whole height, or else hangs clear of the ball. */
const SMALL_PX = 20;

/** A sphere's shine, which stays where it is while the sphere turns. */
function shine(pen: Pen, radius: number, colour: string): void {
  pen.faded(0.6, () => pen.arc(ORIGIN, radius, 0.29 * TURN, 0.43 * TURN, colour, (0.14 * radius) / pen.px));
}

/** Each shows where its mass lies, and gives the colour for its label. */
const BUILDS: Record<Ball_Build, (pen: Pen, radius: number) => string> = {
  [Ball_Build.SOLID](pen, radius) {
    const { paint, steelEdge, onIron } = pen.colours;
    pen.disc(ORIGIN, radius, paint, steelEdge);
    shine(pen, 0.78 * radius, onIron);
    return onIron;
  },
  [Ball_Build.HOLLOW](pen, radius) {
    const { paint, steelEdge, ink, surface } = pen.colours;
    pen.disc(ORIGIN, radius, paint, steelEdge);
    pen.faded(0.72, () => pen.disc(ORIGIN, 0.87 * radius, surface));
    shine(pen, 0.72 * radius, paint);
    return ink;
  },
  [Ball_Build.DISC](pen, radius) {
    const { wood, woodEdge, onWood } = pen.colours;
    pen.disc(ORIGIN, radius, wood, woodEdge);
    pen.faded(0.4, () => {
      for (const ring of [0.68, 0.85]) pen.disc(ORIGIN, ring * radius, undefined, woodEdge, 1);
    });
    return onWood;
  },
  [Ball_Build.HOOP](pen, radius) {
    const { steel, steelEdge, ink } = pen.colours;
    const widthPx = Math.max((0.2 * radius) / pen.px, 2);
    pen.disc(ORIGIN, 0.9 * radius, undefined, steelEdge, widthPx + 1.25);
    pen.paint(undefined, steel, widthPx - 1.25);
    return ink;
  },
};

export const ball: Kind<Ball> = {
  noun: () => "equipment.ball.noun",
  layer: LAYER.body,
  rubs: true,
  firstReadings: ["vy", "vx", "speed", "y", "x"],
  samples: [
    {
      group: "masses",
      name: "equipment.ball.name",
      add: "equipment.ball.add",
      words: "equipment.ball.words",
      piece: { kind: { case: "ball", value: { mass: 1, radius: 0.06 } } },
    },
    {
      group: "masses",
      name: "equipment.ball.hoop.name",
      add: "equipment.ball.hoop.add",
      words: "equipment.ball.hoop.words",
      piece: { kind: { case: "ball", value: { mass: 1, radius: 0.06, build: Ball_Build.HOOP } } },
    },
    {
      group: "masses",
      name: "equipment.ball.puck.name",
      add: "equipment.ball.puck.add",
      words: "equipment.ball.puck.words",
      piece: { kind: { case: "ball", value: { mass: 0.2, radius: 0.05, build: Ball_Build.DISC } } },
    },
    {
      group: "masses",
      name: "equipment.ball.parachute.name",
      add: "equipment.ball.parachute.add",
      words: "equipment.ball.parachute.words",
      piece: { drag: { quadratic: 0.1 }, kind: { case: "ball", value: { mass: 0.1, radius: 0.04 } } },
    },
  ],
  outline: ({ pose }, { radius }) => disc(pose, radius),
  ports: ({ pose }, { radius }) => ({
    centre: pose,
    top: place(pose, 0, radius),
    bottom: place(pose, 0, -radius),
  }),
  draw(pen, { pose }, { mass, radius, build }, { joined }) {
    const { brass, brassEdge, ink } = pen.colours;
    let labelColour = ink;
    pen.at({ x: pose.x, y: pose.y }, () => (labelColour = BUILDS[build](pen, radius)));
    // One mark lets people see it spin, and count turns.
    pen.disc(place(pose, 0.84 * radius, 0), 0.13 * radius, brass, brassEdge, 0.75);
    const height = radius > SMALL_PX * pen.px ? FACE * radius : 2 * radius;
    massLabel(pen, pose, mass, FACE * radius, height, labelColour, joined("bottom"));
  },
};
