// A cogwheel that is let go in a gap meshes with all that it touches. A hand's latch names only the nearest.
import {
  ORIGIN,
  type Point,
  TURN,
  add,
  between,
  distance,
  heading,
  nearestOnSegment,
  polar,
  scale,
} from "../../../base/geometry";
import { t } from "../../../base/text";
import type { Pen } from "../../../drawing/pen";
import { pitchRadiusOf, specOf } from "../../../equipment/catalogue";
import { axisOf } from "../../../equipment/shapes";
import type { Moment } from "../../../model/moment";
import { type Part, nameOfPort, pieceOfPort, titleOf } from "../../../model/part";
import type { BenchSession } from "../../bench_session";
import { drawGlow } from "../../view/hands";
import { LATCH_REACH } from "../latching";
import { partInHand } from "./guides";
import { assemblyOf } from "./moving";

/** As on the server: between pitch lines, in modules. */
const AGAINST = 4;
const ROUNDS = 60;

/** The nearest place at which a wheel's centre is in mesh with another part, and where their teeth then meet. */
type Fit = (near: Point) => { centre: Point; teeth: Point };

function fitOf({ piece }: Part, other: Part): Fit | undefined {
  const [own, its] = [specOf(piece), specOf(other.piece)];
  const [radius = 0, theirs, axis] = [pitchRadiusOf(piece), pitchRadiusOf(other.piece), axisOf(other)];
  if (own.module !== its.module) return undefined;
  if (axis?.port === "teeth")
    return (near) => {
      const teeth = nearestOnSegment(near, ...axis.ends);
      return { teeth, centre: polar(teeth, radius, heading(...axis.ends) + TURN / 4) };
    };
  if (theirs === undefined) return undefined;
  const apart = theirs + (own.internal || its.internal ? -radius : radius);
  return (near) => {
    const centre = polar(other.pose, Math.abs(apart), heading(other.pose, near));
    return { centre, teeth: between(other.pose, centre, theirs / apart) };
  };
}

/** Those that it would mesh with, the nearest first. */
function meshesOf(wheel: Part, { parts, scene }: Moment): { other: Part; at: Point }[] {
  const module = Number(specOf(wheel.piece).module);
  const own = assemblyOf(scene, wheel.id);
  const gapTo = (fit: Fit, at: Point): number => distance(fit(at).centre, at);
  const [first, ...rest] = parts
    .flatMap((other) => {
      const fit = own.has(other.id) ? undefined : fitOf(wheel, other);
      return fit ? { other, fit, gap: gapTo(fit, wheel.pose) } : [];
    })
    .sort((a, b) => a.gap - b.gap);
  if (!first || first.gap >= LATCH_REACH) return [];
  const snapped = first.fit(wheel.pose).centre;
  let [partners, centre] = [[first], snapped];
  for (const next of rest) {
    if (Math.min(next.gap, gapTo(next.fit, snapped)) >= Math.min(AGAINST * module, LATCH_REACH)) continue;
    const all = [...partners, next];
    let at: Point = wheel.pose;
    for (let round = 0; round < ROUNDS; round++)
      at = scale(all.map(({ fit }) => fit(at).centre).reduce(add, ORIGIN), 1 / all.length);
    if (all.every(({ fit }) => gapTo(fit, at) < module)) [partners, centre] = [all, at];
  }
  return partners.map(({ other, fit }) => ({ other, at: fit(centre).teeth }));
}

export function drawMeshes(pen: Pen, moment: Moment, bench: BenchSession): void {
  const wheel = partInHand(moment, bench);
  if (!wheel || pitchRadiusOf(wheel.piece) === undefined) return;
  const latch = moment.hands.find(({ seat }) => seat === bench.source.ownSeat.value)?.latch;
  const named = latch?.refusal === "" ? (latch.connection?.b ?? "") : "";
  // One from the tray has no hand yet.
  if (wheel.id && nameOfPort(named) !== "teeth") return;
  const { accent, onAccent } = pen.colours;
  for (const { other, at } of meshesOf(wheel, moment)) {
    if (other.id === pieceOfPort(named)) continue;
    drawGlow(pen, at, accent);
    const words = t("board.latch.meshToo", { other: titleOf(other.piece) });
    if (wheel.id) pen.tag(words, at, { side: "below", gapPx: 24, background: accent, colour: onAccent });
  }
}
