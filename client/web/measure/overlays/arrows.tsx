import type { VNode } from "preact";
import {
  ORIGIN,
  type Point,
  TURN,
  add,
  between,
  boundsOf,
  heading,
  polar,
  subtract,
} from "../../base/geometry";
import { numeral } from "../../base/numerals";
import { t } from "../../base/text";
import { withUnit } from "../../base/units";
import type { Overlay } from "../../board/bench_feature";
import type { Pen } from "../../drawing/pen";
import { outlineOf } from "../../equipment/catalogue";
import { readOff } from "../../model/accuracy";
import type { Part } from "../../model/part";
import type { BenchFrame } from "../../net/frame";
import type { Kit, KitProps } from "../kit";
import { formatReading } from "../numbers/format";
import { forceText, sizeOf } from "../readings/forces";
import { type Arrow, KEY_PX, drawArrow, drawAxes } from "./arrow_drawing";
import type { Subject } from "./scales";
import { chosenAxes } from "./switches";
import { VECTORS, type VectorKind, axesFor } from "./vectors";
import "./arrows.css";

/** An upright velocity is drawn beside its part, so that it does not hide under the forces. */
const BESIDE_PX = 8;
/** From its centre, for a part as wide as a beam. */
const FURTHEST_PX = 64;
/** Between arrows that point the same way, as an acceleration and a net force always do. */
const APART_PX = 13;
const LABEL_PX = 160;
const AXES_PX = 48;

/** Where a part's upright velocity goes, and on which side its labels are. */
interface Lane {
  readonly side: "left" | "right";
  readonly x: number;
}

/** On the side away from a close neighbour, as on an Atwood machine. */
function laneOf(pen: Pen, part: Part, neighbours: readonly Point[]): Lane {
  const gapsPx = neighbours.map(({ x }) => (x - part.pose.x) / pen.px);
  const side = gapsPx.some((gap) => gap > 10 && gap < LABEL_PX) ? "left" : "right";
  const edge = boundsOf([outlineOf(part)])?.[side] ?? part.pose.x;
  const offsetPx = Math.min(Math.abs(edge - part.pose.x) / pen.px + BESIDE_PX, FURTHEST_PX);
  return { side, x: part.pose.x + (side === "left" ? -offsetPx : offsetPx) * pen.px };
}

/** Up or away from the lane, by as much as the arrows that point its way need. */
function stepAside(pen: Pen, centre: Point, vector: Point, drawn: readonly Arrow[], lane: Lane): Point {
  const direction = heading(ORIGIN, vector);
  const crowd = drawn
    .filter((other) => sizeOf(other.vector) > 0)
    .reduce((sum, other) => sum + Math.max(Math.cos(heading(ORIGIN, other.vector) - direction), 0) ** 60, 0);
  const across = direction + TURN / 4;
  const isAway = Math.sin(across) + (lane.side === "left" ? 1 : -1) * Math.cos(across) > 0;
  return polar(centre, (isAway ? 1 : -1) * crowd * APART_PX * pen.px, across);
}

function drawSubject(pen: Pen, kit: Kit, subject: Subject, part: Part, lane: Lane, frame: BenchFrame): void {
  const { shown, scales, settings } = kit;
  const { body, forces, vectors } = subject;
  const { colours } = pen;
  const { pose } = part;
  const axes = shown.components.value
    ? axesFor(chosenAxes(shown, settings), vectors.velocity, forces)
    : undefined;
  if (axes) drawAxes(pen, pose, axes, AXES_PX);
  const drawn: Arrow[] = [];
  const read: Arrow["read"] = (key, value, unit) =>
    readOff(frame, `${part.id}.${key}`, value, unit, formatReading);
  const draw = (arrow: Arrow, name = "", side = lane.side, clearOf?: number): void => {
    const { size, unit } = VECTORS[arrow.kind];
    const label = `${name} ${arrow.read?.(size, sizeOf(arrow.vector), unit) ?? ""}`.trim();
    drawArrow(pen, arrow, scales.perKey[arrow.kind].value, { axes, label, side, clearOf });
    if (arrow.isNet && sizeOf(arrow.vector) === 0) pen.tag(label, { x: lane.x, y: pose.y }, { side });
    drawn.push(arrow);
  };
  const wanted = (kind: VectorKind): Point | undefined =>
    scales.kinds.value.includes(kind) ? vectors[kind] : undefined;

  const velocity = wanted("velocity");
  // Readings are the next frame's, while the part is drawn on its way there.
  const lag = subtract(pose, body);
  const clearOf = velocity && Math.abs(velocity.y) > Math.abs(velocity.x) ? lane.x : undefined;
  for (const each of shown.forces.value ? forces : []) {
    const { kind, name, at, force } = each;
    const colour = colours.forces[kind] ?? colours.ink;
    draw(
      { kind: "force", from: add(at, lag), vector: force, colour },
      `${name} ${forceText(frame, part.id, each)}`,
      lane.side,
      clearOf,
    );
  }
  if (velocity) {
    const upright = Math.sin(heading(ORIGIN, velocity)) ** 8;
    const from = between(stepAside(pen, pose, velocity, drawn, lane), { x: lane.x, y: pose.y }, upright);
    draw({ kind: "velocity", from, vector: velocity, colour: colours.velocity, read });
  }
  for (const kind of ["momentum", "acceleration", "force"] as const) {
    const isNet = kind === "force";
    const vector = isNet && !shown.net_force.value ? undefined : wanted(kind);
    if (!vector) continue;
    const from = stepAside(pen, pose, vector, drawn, lane);
    const side = Math.abs(from.x - pose.x) < pen.px ? lane.side : from.x < pose.x ? "left" : "right";
    const colour = isNet ? colours.ink : colours[kind];
    draw({ kind, from, vector, colour, isNet, read }, isNet ? t("measure.force.net") : "", side);
  }
}

export function arrows(kit: Kit): Overlay {
  return (pen, { parts, to }) => {
    if (kit.scales.kinds.value.length === 0) return;
    const subjects = [...kit.scales.subjects(to)];
    const places = subjects.flatMap(({ index }) => parts[index]?.pose ?? []);
    for (const subject of subjects) {
      const part = parts[subject.index];
      if (part) drawSubject(pen, kit, subject, part, laneOf(pen, part, places), to);
    }
  };
}

const HEAD = `M${KEY_PX - 9} 2.5l10 4.5l-10 4.5`;
const HEADS = {
  force: HEAD,
  velocity: HEAD,
  acceleration: `${HEAD}m-7 -9l10 4.5l-10 4.5`,
  momentum: `${HEAD}z`,
};

function KeyRows({ kit: { scales }, kind }: KitProps & { kind: VectorKind }): VNode {
  const hidden = scales.hidden[kind].value;
  return (
    <>
      {hidden !== "none" && (
        <li>{t(hidden === "all" ? "measure.arrows.allHidden" : "measure.arrows.someHidden", { kind })}</li>
      )}
      {hidden !== "all" && (
        <li>
          <svg class={kind} width={KEY_PX + 3} height={14} aria-hidden="true">
            <path d={`M1 7H${KEY_PX}`} />
            <path d={HEADS[kind]} />
          </svg>
          <strong>{withUnit(numeral(scales.perKey[kind].value), VECTORS[kind].unit)}</strong>
          <span class="unseen">{t("measure.arrows.of", { kind })}</span>
        </li>
      )}
    </>
  );
}

function CentreRow({ kit: { bench, recorder } }: KitProps): VNode {
  if (bench.source.rules.value.keepsSecrets && !recorder.reading(".cx"))
    return <li>{t("measure.centre.hidden")}</li>;
  return (
    <li>
      <span class="centre-mark" />
      {t("measure.show.centreOfMass")}
    </li>
  );
}

export function ArrowKey({ kit }: KitProps): VNode | null {
  const { shown, scales, settings } = kit;
  if (scales.kinds.value.length === 0 && !shown.strobe.value && !shown.centre_of_mass.value) return null;
  return (
    <ul class="arrow-key float" aria-label={t("measure.arrows.key")}>
      {scales.kinds.value.map((kind) => (
        <KeyRows key={kind} kit={kit} kind={kind} />
      ))}
      {shown.strobe.value && (
        <li>{t("measure.strobe.key", { interval: withUnit(numeral(settings.interval.value), "s") })}</li>
      )}
      {shown.centre_of_mass.value && <CentreRow kit={kit} />}
    </ul>
  );
}
