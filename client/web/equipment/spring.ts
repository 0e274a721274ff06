import { ORIGIN, type Point, TURN, clamp, distance, heading, polar } from "../base/geometry";
import type { Pen } from "../drawing/pen";
import type { Part } from "../model/part";
import type { Spring } from "../proto/scene_pb";
import { eyelet, legible } from "./details";
import { type Kind, LAYER } from "./kind";

const COIL_RADIUS = 0.018;
const COIL_PITCH = 0.02;
const POINTS_PER_COIL = 12;

function ends({ bodies }: Part, { aAt, bAt }: Spring): { a: Point; b: Point } {
  return { a: bodies[0] ?? aAt ?? ORIGIN, b: bodies[1] ?? bAt ?? ORIGIN };
}

const COIL = Array.from({ length: POINTS_PER_COIL }, (_, step) =>
  polar(ORIGIN, 1, (step * TURN) / POINTS_PER_COIL),
);

/** A helix along +x, seen a little from one end so that its coils overlap. */
function traceHelix({ ctx }: Pen, length: number, coils: number, radius: number): void {
  const lead = Math.min(1.2 * radius, 0.2 * length);
  const steps = (coils + 0.5) * POINTS_PER_COIL;
  const lean = Math.min(0.22 * radius, 0.1 * length);
  ctx.beginPath();
  ctx.moveTo(0, 0);
  for (let step = 0; step <= steps; step++) {
    const { x, y } = COIL[step % POINTS_PER_COIL] ?? ORIGIN;
    ctx.lineTo(lead + ((length - 2 * lead - 2 * lean) * step) / steps + lean * (1 - x), radius * y);
  }
  ctx.lineTo(length, 0);
}

export const spring: Kind<Spring> = {
  noun: ({ pushOnly }) => (pushOnly ? "equipment.spring.bumper.noun" : "equipment.spring.noun"),
  layer: LAYER.rope,
  elastic: () => true,
  samples: [
    {
      group: "cords",
      name: "equipment.spring.name",
      add: "equipment.spring.add",
      words: "equipment.spring.words",
      piece: {
        kind: {
          case: "spring",
          value: { stiffness: 50, restLength: 0.2, aAt: { x: 0, y: 0.1 }, bAt: { x: 0, y: -0.1 } },
        },
      },
    },
    {
      group: "cords",
      name: "equipment.spring.bumper.name",
      add: "equipment.spring.bumper.add",
      words: "equipment.spring.bumper.words",
      piece: {
        kind: {
          case: "spring",
          value: { stiffness: 500, restLength: 0.12, pushOnly: true, aAt: { x: -0.06 }, bAt: { x: 0.06 } },
        },
      },
    },
  ],
  outline: (part, spec) => ({ points: Object.values(ends(part, spec)), radius: COIL_RADIUS }),
  ports: ends,
  draw(pen, part, spec) {
    const { a, b } = ends(part, spec);
    const radius = legible(pen, COIL_RADIUS, 5, Infinity);
    const coils = Math.round(
      clamp(spec.restLength / COIL_PITCH, 5, Math.max(5, Math.min(40, spec.restLength / pen.px / 4))),
    );
    const wirePx = clamp(0.005 / pen.px, 1.75, 6);
    // A bumper never stretches. Its pad stays behind when what it pushed moves on.
    const length = Math.min(distance(a, b), (spec.pushOnly && spec.restLength) || Infinity);
    pen.at({ x: a.x, y: a.y, angle: heading(a, b) }, () => {
      traceHelix(pen, length, coils, radius);
      pen.paint(undefined, pen.colours.steelEdge, wirePx + 0.5);
      pen.paint(undefined, pen.colours.steelLight, 0.4 * wirePx);
      if (!spec.pushOnly) return;
      const { steel, steelEdge, redPaint, muted } = pen.colours;
      pen.dashed(() =>
        pen.line(
          [length, distance(a, b)].map((x) => ({ x, y: 0 })),
          muted,
          1,
        ),
      );
      pen.slab({ x: 0.2 * radius, y: 0 }, 0.4 * radius, 2.8 * radius, 0, steel, steelEdge);
      pen.slab(
        { x: length - 0.35 * radius, y: 0 },
        0.7 * radius,
        2.8 * radius,
        0.3 * radius,
        redPaint,
        steelEdge,
      );
    });
    if (spec.pushOnly) return;
    eyelet(pen, a);
    eyelet(pen, b);
  },
};
