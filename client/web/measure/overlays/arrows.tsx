import type { VNode } from "preact";
import { ORIGIN, type Point, add, boundsOf, heading, mix, polar, subtract } from "../../base/geometry";
import { t } from "../../base/text";
import { withUnit } from "../../base/units";
import type { Overlay } from "../../board/bench_feature";
import type { Pen, TagStyle } from "../../drawing/pen";
import { outlineOf } from "../../equipment/catalogue";
import type { Part } from "../../model/part";
import type { Kit, KitProps } from "../kit";
import { formatReading } from "../numbers/format";
import { type NamedForce, sizeOf } from "../readings/forces";
import "./arrows.css";

const KEY_PX = 56;
const SHORTEST_PX = 2;
/** An impact's arrow would cross the bench. It is cut short, and dashed to say so. */
const LONGEST_PX = 5 * KEY_PX;
/** An upright velocity is drawn beside its part, so that it does not hide under the forces. */
const BESIDE_PX = 8;
const LABEL_PX = 160;

/** A label goes beside an upright arrow, on the side that is given, and past the tip of a level one. */
function sideFor(direction: number, upright: "left" | "right"): TagStyle["side"] {
  return Math.abs(Math.sin(direction)) > 0.7 ? upright : Math.cos(direction) > 0 ? "right" : "left";
}

/** Where a part's upright velocity goes, and on which side its labels are. */
interface Lane {
  readonly side: "left" | "right";
  readonly x: number;
}

function drawForce(
  pen: Pen,
  { kind, name, at, force }: NamedForce,
  perKey: number,
  side: Lane["side"],
  clearOf = at.x,
): void {
  const colour = pen.colours.forces[kind] ?? pen.colours.ink;
  const lengthPx = (KEY_PX * sizeOf(force)) / perKey;
  if (lengthPx < SHORTEST_PX) return;
  const direction = heading(ORIGIN, force);
  const tip = polar(at, Math.min(lengthPx, LONGEST_PX) * pen.px, direction);
  pen.faded(0.5, () => pen.arrow(at, tip, pen.colours.board, 4.5));
  if (lengthPx > LONGEST_PX) pen.dashed(() => pen.arrow(at, tip, colour, 3));
  else pen.arrow(at, tip, colour, 3);
  const x = sideFor(direction, side) === side ? Math[side === "left" ? "min" : "max"](tip.x, clearOf) : tip.x;
  pen.tag(
    `${name} ${formatReading(sizeOf(force), "N")}`,
    { x, y: tip.y },
    { side: sideFor(direction, side), gapPx: 10, colour },
  );
}

/** Its head is open, where a force's is solid. */
function drawVelocity(pen: Pen, centre: Point, velocity: Point, perKey: number, lane: Lane): void {
  const colour = pen.colours.velocity;
  const lengthPx = (KEY_PX * sizeOf(velocity)) / perKey;
  if (lengthPx < SHORTEST_PX) return;
  const direction = heading(ORIGIN, velocity);
  const from = { x: mix(centre.x, lane.x, Math.sin(direction) ** 8), y: centre.y };
  const tip = polar(from, lengthPx * pen.px, direction);
  const barb = (turn: number): Point => polar(tip, -Math.min(11, lengthPx) * pen.px, direction + turn);
  pen.line([from, tip, barb(0.5), tip, barb(-0.5)], colour, 2.5);
  pen.tag(formatReading(sizeOf(velocity), "m/s"), tip, {
    side: sideFor(direction, lane.side),
    gapPx: 10,
    colour,
  });
}

/** On the side away from a close neighbour, as on an Atwood machine. */
function laneOf(pen: Pen, part: Part, neighbours: readonly Point[]): Lane {
  const gapsPx = neighbours.map(({ x }) => (x - part.pose.x) / pen.px);
  const side = gapsPx.some((gap) => gap > 10 && gap < LABEL_PX) ? "left" : "right";
  const edge = boundsOf([outlineOf(part)])?.[side] ?? part.pose.x;
  return { side, x: edge + (side === "left" ? -BESIDE_PX : BESIDE_PX) * pen.px };
}

export function arrows({ shown, scales }: Kit): Overlay {
  return (pen, { parts, to }) => {
    if (!shown.forces.value && !shown.velocities.value) return;
    const subjects = [...scales.subjects(to)];
    const places = subjects.flatMap(({ index }) => parts[index]?.pose ?? []);
    for (const { index, body, forces, showsVelocity } of subjects) {
      const part = parts[index];
      if (!part) continue;
      const lane = laneOf(pen, part, places);
      // Readings are the next frame's, while the part is drawn on its way there.
      const lag = subtract(part.pose, body);
      const clearOf = shown.velocities.value && Math.abs(body.vy) > Math.abs(body.vx) ? lane.x : undefined;
      for (const force of shown.forces.value ? forces : []) {
        drawForce(pen, { ...force, at: add(force.at, lag) }, scales.force.value, lane.side, clearOf);
      }
      if (shown.velocities.value && showsVelocity)
        drawVelocity(pen, part.pose, { x: body.vx, y: body.vy }, scales.speed.value, lane);
    }
  };
}

function KeyRow({ kind, text }: { kind: "force" | "velocity"; text: string }): VNode {
  return (
    <li>
      <svg class={kind} width={KEY_PX + 3} height={14} aria-hidden="true">
        <path d={`M1 7H${KEY_PX}`} />
        <path d={`M${KEY_PX - 9} 2.5l10 4.5l-10 4.5`} />
      </svg>
      <strong>{text}</strong>
      <span class="unseen">
        {t(kind === "force" ? "measure.arrows.ofForce" : "measure.arrows.ofVelocity")}
      </span>
    </li>
  );
}

export function ArrowKey({ kit: { shown, scales } }: KitProps): VNode | null {
  if (!shown.forces.value && !shown.velocities.value) return null;
  const hidden = scales.hidden.value;
  return (
    <ul class="arrow-key float" aria-label={t("measure.arrows.key")}>
      {shown.forces.value && hidden !== "none" && (
        <li>{t(hidden === "all" ? "measure.arrows.allHidden" : "measure.arrows.someHidden")}</li>
      )}
      {shown.forces.value && hidden !== "all" && (
        <KeyRow kind="force" text={withUnit(String(scales.force.value), "N")} />
      )}
      {shown.velocities.value && (
        <KeyRow kind="velocity" text={withUnit(String(scales.speed.value), "m/s")} />
      )}
    </ul>
  );
}
