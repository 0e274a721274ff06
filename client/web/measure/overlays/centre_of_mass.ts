import { type Point, TURN, between, distance } from "../../base/geometry";
import type { Overlay } from "../../board/bench_feature";
import { isFromAbove } from "../../board/view/extent";
import type { Pen } from "../../drawing/pen";
import { Trait, is } from "../../model/schema";
import type { Kit } from "../kit";
import { vectorIn } from "./scales";

/** The engineer's quartered disc. Its plumb line shows whether it is over a base, or under a pivot. */
function drawCentre(pen: Pen, at: Point, radiusPx: number, hangs: boolean): void {
  const { ctx, colours, px, sight } = pen;
  const foot = { x: at.x, y: Math.max(sight.bottom, 0) };
  const top = { x: at.x, y: Math.min(at.y, sight.top) };
  if (hangs && top.y > foot.y) pen.dashed(() => pen.line([top, foot], colours.muted, 1));
  pen.disc(at, radiusPx * px, colours.surface, colours.ink, 1.5);
  ctx.beginPath();
  for (const start of [0, TURN / 2]) {
    ctx.moveTo(at.x, at.y);
    ctx.arc(at.x, at.y, radiusPx * px, start, start + TURN / 4);
  }
  pen.paint(colours.ink);
}

/** Of all that can travel, and smaller, of the selected part alone. */
export function centreOfMass({ bench, recorder, shown }: Kit): Overlay {
  return (pen, { from, to, share, scene, parts }) => {
    if (!shown.centre_of_mass.value) return;
    const hangs = !isFromAbove(scene);
    const now = scene === bench.source.scene.value ? vectorIn(to, recorder, ".c") : undefined;
    const before = from.scene === scene ? vectorIn(from, recorder, ".c") : undefined;
    const centre = now && between(before ?? now, now, share);
    const own = parts.find(({ id, piece }) => id === bench.selection.value && is(piece, Trait.LOOSE))?.pose;
    if (own && !(centre && distance(own, centre) < pen.px)) drawCentre(pen, own, 5, hangs);
    if (centre) drawCentre(pen, centre, 8, hangs);
  };
}
