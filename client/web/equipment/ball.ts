import { ORIGIN, disc, place } from "../base/geometry";
import type { TextKey } from "../base/text";
import type { Pen } from "../drawing/pen";
import { type Ball, Ball_Build } from "../proto/scene_pb";
import { logEnd, massLabel } from "./details";
import { type Kind, LAYER } from "./kind";

/** In radii: the room for the label, within every build's rim. */
const FACE = { width: 1.6, height: 0.8 };

/** Each shows where its mass lies, and gives the colour for its label. */
const BUILDS: Record<Ball_Build, (pen: Pen, radius: number) => string> = {
  [Ball_Build.SOLID](pen, radius) {
    const { redPaint, steelEdge, onIron } = pen.colours;
    pen.disc(ORIGIN, radius, redPaint, steelEdge);
    pen.light("sphere", ORIGIN, 2 * radius);
    return onIron;
  },
  [Ball_Build.HOLLOW](pen, radius) {
    const { paint, steelEdge, ink, surface } = pen.colours;
    pen.disc(ORIGIN, radius, paint, steelEdge);
    pen.faded(0.75, () => pen.disc(ORIGIN, 0.87 * radius, surface));
    pen.light("sphere", ORIGIN, 2 * radius);
    return ink;
  },
  [Ball_Build.DISC](pen, radius) {
    logEnd(pen, ORIGIN, radius);
    return pen.colours.onWood;
  },
  [Ball_Build.HOOP](pen, radius) {
    const { steel, steelEdge, ink } = pen.colours;
    const widthPx = Math.max((0.2 * radius) / pen.px, 2);
    pen.disc(ORIGIN, 0.9 * radius, undefined, steelEdge, widthPx + 1.25);
    pen.paint(undefined, steel, widthPx - 1.25);
    return ink;
  },
};

const NOUNS: Partial<Record<Ball_Build, TextKey>> = {
  [Ball_Build.DISC]: "equipment.ball.puck.noun",
  [Ball_Build.HOOP]: "equipment.ball.hoop.noun",
};

export const ball: Kind<Ball> = {
  noun: ({ build }) => NOUNS[build] ?? "equipment.ball.noun",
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
      name: "equipment.ball.shell.name",
      add: "equipment.ball.shell.add",
      words: "equipment.ball.shell.words",
      piece: { kind: { case: "ball", value: { mass: 1, radius: 0.06, build: Ball_Build.HOLLOW } } },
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
      sight: { left: -0.06, right: 0.06, bottom: -0.04, top: 0.15 },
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
    pen.disc(
      place(pose, 0, (build === Ball_Build.HOOP ? 0.9 : 0.76) * radius),
      0.13 * radius,
      brass,
      brassEdge,
      0.75,
    );
    massLabel(
      pen,
      pose,
      mass,
      FACE.width * radius,
      FACE.height * radius,
      labelColour,
      joined("bottom"),
      disc(pose, radius),
    );
  },
};
