import { type Point, TURN, clamp, distance, heading, mix, polar, scale, subtract } from "../base/geometry";
import { t } from "../base/text";
import { formatSetting } from "../base/units";
import type { Pen } from "../drawing/pen";
import { type Cord, type CordPoint, pointAt, wrapEnd } from "../model/cord";
import type { Rope } from "../proto/scene_pb";
import { legible } from "./details";
import { only } from "./fields";
import { type Kind, LAYER } from "./kind";

const THICKNESS = 0.008;
/** It is drawn stouter than it is, to be seen from afar. */
const STOUTER = 1.3;
/** Slack cord this far from a coil no longer shares its offset. */
const COIL_REACH = 0.15;

/**
 * Seen from the side, the turns of a coil would hide each other, so they are spread into a spiral.
 * The spiral opens as the wrap nears a full turn, and straddles the true radius.
 */
function spreadTurns({ points, route }: Cord, thickness: number): readonly CordPoint[] {
  let spread = points;
  for (const wrap of route) {
    const opening = clamp((wrap.sweep / TURN - 0.7) / 0.3, 0, 1);
    if (opening === 0 || wrap.radius === 0) continue;
    const radius = Math.abs(wrap.radius);
    const depth = opening * Math.min((1.4 * thickness * wrap.sweep) / TURN, 0.7 * radius);
    spread = spread.map((point) => {
      const onCoil = clamp(point.along, wrap.along, wrapEnd(wrap));
      const nearness = 1 - Math.abs(point.along - onCoil) / COIL_REACH;
      const isTiedEnd = point === points[0] || point === points[points.length - 1];
      if (nearness <= 0 || (isTiedEnd && nearness < 1)) return point;
      const shift = nearness * depth * ((onCoil - wrap.along) / (radius * wrap.sweep) - 0.5);
      const outward = scale(subtract(point, wrap), shift / (distance(point, wrap) || 1));
      return { x: point.x + outward.x, y: point.y + outward.y, along: point.along };
    });
  }
  return spread;
}

/** Traces a mark at every `pitch` of cord. Marks belong to the cord, so they travel as it runs. */
function traceMarks(
  pen: Pen,
  points: readonly CordPoint[],
  pitch: number,
  across: number,
  slant: number,
): void {
  const { ctx, sight } = pen;
  ctx.beginPath();
  for (let index = 1; index < points.length; index++) {
    const a = points[index - 1] as CordPoint;
    const b = points[index] as CordPoint;
    const span = distance(a, b);
    if (span === 0) continue;
    const reachX = (slant * (b.x - a.x) - across * (b.y - a.y)) / span;
    const reachY = (slant * (b.y - a.y) + across * (b.x - a.x)) / span;
    for (let mark = Math.ceil(a.along / pitch); mark * pitch < b.along; mark++) {
      const share = (mark * pitch - a.along) / (b.along - a.along);
      const x = mix(a.x, b.x, share);
      const y = mix(a.y, b.y, share);
      if (x < sight.left || x > sight.right || y < sight.bottom || y > sight.top) continue;
      ctx.moveTo(x - reachX, y - reachY);
      ctx.lineTo(x + reachX, y + reachY);
    }
  }
}

function drawBelt(pen: Pen, points: readonly CordPoint[], thickness: number): void {
  pen.line(points, pen.colours.beltMark, thickness / pen.px + 2);
  pen.paint(undefined, pen.colours.belt, thickness / pen.px);
  // A whole number of marks, so that the seam does not show.
  const length = (points[points.length - 1]?.along ?? 0) - (points[0]?.along ?? 0);
  traceMarks(pen, points, length / Math.ceil(length / (5 * thickness)), 0, 0.5 * thickness);
  pen.paint(undefined, pen.colours.beltMark, (0.3 * thickness) / pen.px);
}

function drawCord(pen: Pen, points: readonly CordPoint[], thickness: number): void {
  const { rope, ropeEdge } = pen.colours;
  const widthPx = thickness / pen.px;
  pen.line(points, ropeEdge, widthPx + 1);
  pen.paint(undefined, rope, widthPx - 1);
  // Far out, the twist would blur into a darker cord.
  traceMarks(pen, points, Math.max(1.5 * thickness, 5 * pen.px), 0.36 * thickness, 0.42 * thickness);
  pen.paint(undefined, ropeEdge, Math.max(1, 0.2 * widthPx));
  for (const end of Object.values(endsOf(points))) pen.disc(end, 0.9 * thickness, rope, ropeEdge);
}

/** A bungee cord, whose flecks move apart as it stretches. */
function drawElastic(pen: Pen, points: readonly CordPoint[], thickness: number): void {
  const { paint, brass, steelEdge } = pen.colours;
  const widthPx = (1.15 * thickness) / pen.px;
  pen.line(points, steelEdge, widthPx + 1);
  pen.paint(undefined, paint, widthPx - 0.5);
  traceMarks(pen, points, Math.max(2.5 * thickness, 9 * pen.px), 0.3 * thickness, 0.3 * thickness);
  pen.paint(undefined, brass, 0.35 * widthPx);
  for (const end of Object.values(endsOf(points))) pen.disc(end, 0.9 * thickness, paint, steelEdge);
}

/** A frayed place a third of the way along, with the tension that parts it. */
function drawFray(pen: Pen, cord: Cord, thickness: number, tension: string): void {
  const { ropeEdge, danger } = pen.colours;
  const along = (cord.points[cord.points.length - 1]?.along ?? 0) / 3;
  const at = pointAt(cord, along);
  const angle = heading(at, pointAt(cord, along + thickness));
  for (const splay of [0.5, 1, -0.5, -1]) {
    pen.line(
      [-1, 1].map((side) => polar(at, 1.9 * side * thickness, angle + splay)),
      ropeEdge,
      1,
    );
  }
  pen.disc(at, 0.6 * thickness, danger);
  const side = Math.abs(Math.cos(angle)) > 0.9 ? "below" : "right";
  pen.tag(t("equipment.rope.breaksTag", { tension }), at, {
    side,
    gapPx: 14,
    small: true,
    colour: pen.colours.muted,
  });
}

/** A knot where it leaves a hub that it grips, and a bright ring round the turns. */
function drawGrip(pen: Pen, cord: Cord, wheel: string, thickness: number): void {
  const { rope, ropeEdge, accent } = pen.colours;
  const wrap = cord.route.find(({ piece }) => piece === wheel);
  if (!wrap) return;
  const radius = Math.abs(wrap.radius);
  const coil = Math.min((0.7 * thickness * wrap.sweep) / TURN, 0.35 * radius);
  pen.disc(wrap, radius + coil + 1.1 * thickness, undefined, accent, (0.6 * thickness) / pen.px);
  pen.at({ ...polar(wrap, radius, wrap.arrive), angle: wrap.arrive }, () => {
    for (const turn of [-1, 0, 1])
      pen.slab(
        { x: 0, y: 0.85 * turn * thickness },
        (3.4 - 0.6 * Math.abs(turn)) * thickness,
        0.9 * thickness,
        thickness,
        rope,
        ropeEdge,
      );
  });
}

function endsOf(points: readonly Point[]): Record<string, Point> {
  const [a, b] = [points[0], points[points.length - 1]];
  return a && b ? { a, b } : {};
}

export const rope: Kind<Rope> = {
  noun: ({ loop }) => (loop ? "equipment.rope.loop.noun" : "equipment.rope.noun"),
  layer: LAYER.rope,
  samples: [
    {
      group: "cords",
      name: "equipment.rope.name",
      add: "equipment.rope.add",
      words: "equipment.rope.words",
      piece: { kind: { case: "rope", value: { aAt: { x: -0.2, y: 0.2 }, bAt: { x: 0.2, y: -0.2 } } } },
    },
    {
      group: "cords",
      name: "equipment.rope.elastic.name",
      add: "equipment.rope.elastic.add",
      words: "equipment.rope.elastic.words",
      piece: {
        kind: { case: "rope", value: { stiffness: 50, aAt: { x: -0.2, y: 0.2 }, bAt: { x: 0.2, y: -0.2 } } },
      },
    },
    {
      group: "cords",
      name: "equipment.rope.thread.name",
      add: "equipment.rope.thread.add",
      words: "equipment.rope.thread.words",
      piece: {
        kind: { case: "rope", value: { breaksAt: 20, aAt: { x: -0.2, y: 0.2 }, bAt: { x: 0.2, y: -0.2 } } },
      },
    },
  ],
  // Its length is the running cord's, which has controls of its own.
  fields: (all, { loop }) => (loop ? only(all, "pretension") : only(all, "stiffness", "breaks_at")),
  elastic: ({ stiffness }) => stiffness > 0,
  laidRound: ({ around }) => around.map(({ wheel }) => wheel),
  outline: ({ cord }) => ({ points: cord?.points ?? [], radius: THICKNESS / 2 }),
  ports: ({ cord }, { loop }) => (loop ? {} : endsOf(cord?.points ?? [])),
  draw(pen, { cord }, { loop, stiffness, breaksAt }, { hides, state }) {
    if (!cord) return;
    const thickness = legible(pen, STOUTER * THICKNESS, clamp(0.025 / pen.px, 2, 4.5), 12);
    const stretches = stiffness > 0 || hides("rope.stiffness");
    (loop ? drawBelt : stretches ? drawElastic : drawCord)(pen, spreadTurns(cord, thickness), thickness);
    for (const bend of state?.rope?.route ?? []) if (bend.knot) drawGrip(pen, cord, bend.piece, thickness);
    const limit = breaksAt > 0 ? formatSetting(breaksAt) : hides("rope.breaks_at") && "?";
    if (limit && !loop) drawFray(pen, cord, thickness, limit);
  },
};
