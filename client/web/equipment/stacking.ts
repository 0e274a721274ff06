// Which part lies in front of which, for drawing and for picking.
import { type Point, distanceTo } from "../model/geometry";
import { type Part, nameOfPort, pieceOfPort } from "../model/part";
import { Rulebook } from "../model/rules";
import type { PieceReadings } from "../proto/readings_pb";
import type { Connection, Rules } from "../proto/scene_pb";
import type { Pen } from "../view/pen";
import { kindOf, outlineOf } from "./catalogue";
import { type Known, LAYER } from "./kind";

/** Cogwheels in mesh share a plane, and on a shaft the smaller wheel is one plane nearer. */
function planesOf(
  sizes: ReadonlyMap<string, number>,
  connections: readonly Connection[],
): Map<string, number> {
  const neighbours = new Map<string, { id: string; step: number }[]>();
  for (const { a, b } of connections) {
    if (!["teeth", "shaft"].includes(nameOfPort(a))) continue;
    const [one, other] = [pieceOfPort(a), pieceOfPort(b)];
    const step = nameOfPort(a) === "teeth" ? 0 : Math.sign((sizes.get(one) ?? 0) - (sizes.get(other) ?? 0));
    neighbours.set(one, [...(neighbours.get(one) ?? []), { id: other, step }]);
    neighbours.set(other, [...(neighbours.get(other) ?? []), { id: one, step: -step }]);
  }
  const planes = new Map<string, number>();
  const spread = (id: string, plane: number): void => {
    if (planes.has(id)) return;
    planes.set(id, plane);
    for (const next of neighbours.get(id) ?? []) spread(next.id, plane + next.step);
  };
  // Trains start far back, so that a loose wheel carried over one stays in sight.
  for (const id of neighbours.keys()) spread(id, -sizes.size);
  return planes;
}

function backToFront(parts: readonly Part[], connections: readonly Connection[]): Part[] {
  const wheels = parts.filter(({ piece }) => kindOf(piece).layer <= LAYER.wheel);
  const sizes = new Map(wheels.map((part) => [part.id, outlineOf(part).radius]));
  const planes = planesOf(sizes, connections);
  return parts
    .map((part) => ({
      part,
      layer: kindOf(part.piece).layer,
      plane: planes.get(part.id) ?? 0,
      size: sizes.get(part.id) ?? 0,
    }))
    .sort((a, b) => a.layer - b.layer || a.plane - b.plane || b.size - a.size)
    .map(({ part }) => part);
}

export function drawParts(
  pen: Pen,
  parts: readonly Part[],
  connections: readonly Connection[] = [],
  readings: readonly PieceReadings[] = [],
  rules?: Rules,
): void {
  const readingOf = new Map(readings.map((reading) => [reading.id, reading]));
  const ordered = backToFront(parts, connections);
  const book = new Rulebook(rules);
  const ports = new Set(connections.flatMap(({ a, b }) => [a, b]));
  const known = ({ id }: Part): Known => ({
    reading: readingOf.get(id),
    joined: (port) => ports.has(`${id}.${port}`),
    hides: (name) => book.hides(`${id}.${name}`),
  });
  const draw = (part: Part): void => kindOf(part.piece).draw(pen, part, part.piece.kind.value, known(part));
  const behind = ordered.filter(({ piece }) => kindOf(piece).layer <= LAYER.rope);
  behind.forEach(draw);
  for (const part of behind) kindOf(part.piece).drawFront?.(pen, part, part.piece.kind.value, known(part));
  ordered.slice(behind.length).forEach(draw);
}

/** The part that somebody pointing here means: the nearest within reach, and of several the front one. */
export function partAt(
  parts: readonly Part[],
  connections: readonly Connection[],
  point: Point,
  reach: number,
): Part | undefined {
  let best: { part: Part; score: number } | undefined;
  for (const part of backToFront(parts, connections)) {
    const outline = outlineOf(part);
    const gap = distanceTo(outline, point);
    // A thin rope is hard to hit, so it wins over something large behind it from a little way off.
    const isBackdrop =
      kindOf(part.piece).layer < LAYER.rope && (outline.solid ?? outline.radius > 1.5 * reach);
    const score = gap + (isBackdrop ? 0.6 : part.cord ? 0.1 : 0) * reach;
    if (gap <= reach && score <= (best?.score ?? Infinity)) best = { part, score };
  }
  return best?.part;
}
