import { ORIGIN, type Point, TURN, between, distance } from "../base/geometry";
import { formatMass } from "../base/units";
import type { Part } from "../model/part";
import type { Filled } from "../model/schema";
import type { Chain } from "../proto/scene_pb";
import { chainShaper } from "./chain_handles";
import { eyelet, legible } from "./details";
import { type Kind, LAYER } from "./kind";

const BEAD_RADIUS = 0.008;

/** From end a to end b. Before the engine has hung it, a parabola of about its length stands in. */
function beadsOf({ bodies }: Part, { aAt, bAt, length, beads }: Filled<Chain>): readonly Point[] {
  if (bodies.length > 1) return bodies.slice(1);
  const [a, b] = [aAt ?? ORIGIN, bAt ?? ORIGIN];
  const sag = Math.sqrt((3 / 16) * Math.max(length ** 2 - distance(a, b) ** 2, 0));
  return Array.from({ length: beads }, (_, bead) => {
    const share = bead / (beads - 1);
    const { x, y } = between(a, b, share);
    return { x, y: y - 4 * sag * share * (1 - share) };
  });
}

function ends(part: Part, spec: Filled<Chain>): Record<"a" | "b", Point> {
  const beads = beadsOf(part, spec);
  return { a: beads[0] ?? ORIGIN, b: beads[beads.length - 1] ?? ORIGIN };
}

export const chain: Kind<Chain> = {
  noun: () => "equipment.chain.noun",
  layer: LAYER.rope,
  shaper: chainShaper,
  samples: [
    {
      group: "cords",
      name: "equipment.chain.name",
      add: "equipment.chain.add",
      words: "equipment.chain.words",
      piece: {
        kind: {
          case: "chain",
          value: { mass: 0.2, length: 0.8, aAt: { x: -0.3, y: 0.1 }, bAt: { x: 0.3, y: 0.1 } },
        },
      },
    },
  ],
  outline: (part, spec) => ({ points: beadsOf(part, spec), radius: BEAD_RADIUS }),
  ports: ends,
  draw(pen, part, spec) {
    const { ctx, colours } = pen;
    const beads = beadsOf(part, spec);
    const spacing = spec.length / beads.length;
    const radius = legible(pen, Math.min(0.38 * spacing, 2 * BEAD_RADIUS), 2.25, 10);
    // Far out, beads would merge into a smooth line.
    const every = Math.ceil((2.2 * radius) / spacing);
    pen.line(beads, colours.steelEdge, Math.max(1.5, (0.5 * radius) / pen.px));
    ctx.beginPath();
    beads.forEach(({ x, y }, bead) => {
      if (bead % every) return;
      ctx.moveTo(x + radius, y);
      ctx.arc(x, y, radius, 0, TURN);
    });
    pen.paint(colours.steel, colours.steelEdge, 1);
    for (const end of Object.values(ends(part, spec))) eyelet(pen, end);
    // A quarter of the way along, since waves are watched in the middle. It cannot be massless, so 0 is hidden.
    const at = beads[Math.floor(beads.length / 4)];
    if (at && spec.length > 80 * pen.px)
      pen.tag(spec.mass > 0 ? formatMass(spec.mass) : "? kg", at, { side: "below", gapPx: 14 });
  },
};
