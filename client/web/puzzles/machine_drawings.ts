// Each machine, in metres from the middle of its base, within 0.3 m by 0.45 m.
import { ORIGIN, type Point, TURN, mix, polar } from "../base/geometry";
import type { Pen } from "../drawing/pen";
import { bar, litDisc } from "../equipment/details";
import { Goal_Machine } from "../proto/scene_pb";

interface Machine {
  /** Where the chain from its wheel drives it. */
  readonly sprocket: Point;
  /** Both are from 0 to 1. There is no `finale` until the puzzle is solved. */
  draw(pen: Pen, travel: number, finale: number | undefined): void;
}

const p = (x: number, y: number): Point => ({ x, y });

/** From the right half of a shape, bottom to top. */
const mirrored = (half: readonly Point[]): Point[] => [
  ...half,
  ...half.map(({ x, y }) => p(-x, y)).reverse(),
];

function timber(pen: Pen, centre: Point, width: number, height: number): void {
  bar(pen, centre, width, height, 0.004, pen.colours.wood, pen.colours.woodEdge);
}

function masonry(pen: Pen, centre: Point, width: number, height: number): void {
  bar(pen, centre, width, height, 0.003, pen.colours.steel, pen.colours.steelEdge);
}

export function drawShelf(pen: Pen): void {
  timber(pen, p(0, 0.009), 0.3, 0.018);
}

const STAR = Array.from({ length: 10 }, (_, corner) =>
  polar(p(0, 0.12), corner % 2 ? 0.027 : 0.062, TURN / 4 + (corner * TURN) / 10),
);

const gate: Machine = {
  sprocket: p(0, 0.345),
  draw(pen, travel) {
    const { brass, brassEdge, iron, woodEdge, wood } = pen.colours;
    pen.slab(p(0, 0.16), 0.18, 0.28, 0, iron);
    pen.polygon(STAR, brass, brassEdge);
    const foot = mix(0.02, 0.27, travel);
    for (let bar = -2; bar <= 2; bar++) timber(pen, p(0.034 * bar, (foot + 0.3) / 2), 0.02, 0.3 - foot);
    for (let y = foot + 0.035; y < 0.29; y += 0.075) pen.slab(p(0, y), 0.18, 0.016, 0, wood, woodEdge);
    for (const x of [-0.112, 0.112]) masonry(pen, p(x, 0.16), 0.056, 0.284);
    for (const x of [-0.112, 0, 0.112]) masonry(pen, p(x, 0.41), 0.056, 0.06);
    masonry(pen, p(0, 0.345), 0.28, 0.1);
  },
};

const BELL = mirrored([
  p(0.088, -0.2),
  p(0.084, -0.185),
  p(0.064, -0.155),
  p(0.053, -0.11),
  p(0.047, -0.07),
  p(0.032, -0.042),
  p(0.012, -0.03),
]);

/** The wheel draws it aside, and it swings free in the finale. */
const bell: Machine = {
  sprocket: p(0, 0.37),
  draw(pen, travel, finale) {
    const { brass, brassEdge, iron, paint, shine } = pen.colours;
    for (const x of [-0.13, 0.13]) timber(pen, p(x, 0.2), 0.022, 0.366);
    timber(pen, p(0, 0.375), 0.29, 0.026);
    pen.polygon([p(-0.15, 0.39), p(0, 0.45), p(0.15, 0.39)], paint, iron);
    const angle = finale === undefined ? travel : 0.6 * (1 - finale) * Math.cos(3 * TURN * finale);
    pen.at({ x: 0, y: 0.37, angle }, () => {
      pen.disc(p(-0.08 * angle, -0.205), 0.018, iron);
      pen.polygon(BELL, brass, brassEdge);
      pen.line([p(-0.028, -0.075), p(-0.036, -0.13), p(-0.052, -0.17)], shine, 3);
    });
    if (finale === undefined) return;
    for (const side of [0, TURN / 2])
      for (const radius of [0.17, 0.2]) pen.arc(p(0, 0.23), radius, side - 0.3, side + 0.3, brassEdge, 2.5);
  },
};

const flag: Machine = {
  sprocket: p(-0.09, 0.05),
  draw(pen, travel, finale = 0) {
    const { brass, brassEdge, redPaint, glow, iron } = pen.colours;
    const top = mix(0.19, 0.42, travel);
    // It hangs limp at the foot of the pole, and flies at the top.
    const cloth = (along: number, down: number): Point =>
      p(
        -0.085 + along * mix(0.12, 0.22, travel),
        top -
          mix(down, 0.07, along) -
          along * (0.05 * (1 - travel) + 0.014 * Math.sin(7 * along - 4 * TURN * finale)),
      );
    const edge = (down: number): Point[] => Array.from({ length: 9 }, (_, step) => cloth(step / 8, down));
    pen.polygon([...edge(0), ...edge(0.14).reverse()], redPaint, iron);
    pen.polygon([...edge(0.05), ...edge(0.09).reverse()], glow);
    masonry(pen, p(-0.09, 0.225), 0.013, 0.415);
    pen.disc(p(-0.09, 0.436), 0.014, brass, brassEdge);
  },
};

const lamp: Machine = {
  sprocket: p(0, 0.062),
  draw(pen, travel, finale) {
    const { brassEdge, glow, iron, paint, steelEdge, steelLight } = pen.colours;
    const bulb = p(0, 0.3);
    for (const reach of [0.11, 0.15]) pen.faded(0.25 * travel ** 2, () => pen.disc(bulb, reach, glow));
    bar(pen, p(0, 0.062), 0.15, 0.088, 0.02, paint, iron);
    masonry(pen, p(0, 0.145), 0.02, 0.08);
    litDisc(pen, bulb, 0.078, steelLight, steelEdge);
    pen.faded(travel, () => pen.disc(bulb, 0.076, glow));
    masonry(pen, p(0, 0.205), 0.066, 0.05);
    const filament = [p(-0.012, 0.23), p(-0.03, 0.31), p(-0.012, 0.295), p(0, 0.315)];
    pen.line(mirrored(filament), brassEdge, 1.5);
    if (finale === undefined) return;
    for (let ray = -1; ray <= 7; ray++) {
      const way = (ray * TURN) / 12;
      pen.line([polar(bulb, 0.1, way), polar(bulb, mix(0.1, 0.145, travel), way)], glow, 3.5);
    }
  },
};

const PAIL = mirrored([p(0.038, -0.125), p(0.052, -0.04)]);

const bucket: Machine = {
  sprocket: p(0.115, 0.365),
  draw(pen, travel, finale = 1) {
    const { redPaint, iron, paint, steelEdge, steelLight, woodEdge } = pen.colours;
    for (const x of [-0.115, 0.115]) timber(pen, p(x, 0.26), 0.02, 0.28);
    const handle = {
      x: 0,
      y: mix(0.175, 0.335, travel),
      angle: 0.3 * (1 - finale) * Math.sin(3 * TURN * finale),
    };
    pen.line([p(0, 0.365), handle], woodEdge, 2);
    pen.at(handle, () => {
      pen.line([p(-0.05, -0.04), ORIGIN, p(0.05, -0.04)], iron, 1.5);
      pen.slab(p(0, -0.04), 0.092, 0.026, 0.013, paint);
      pen.polygon(PAIL, steelLight, steelEdge);
    });
    timber(pen, p(0, 0.365), 0.23, 0.026);
    pen.polygon([p(-0.15, 0.395), p(0, 0.45), p(0.15, 0.395)], redPaint, iron);
    for (const x of [-0.087, 0, 0.087]) masonry(pen, p(x, 0.046), 0.087, 0.056);
    for (const x of [-0.065, 0.065]) masonry(pen, p(x, 0.102), 0.13, 0.056);
  },
};

export const MACHINES: Partial<Record<Goal_Machine, Machine>> = {
  [Goal_Machine.GATE]: gate,
  [Goal_Machine.BELL]: bell,
  [Goal_Machine.FLAG]: flag,
  [Goal_Machine.LAMP]: lamp,
  [Goal_Machine.BUCKET]: bucket,
};
