// Which part lies in front of which, for drawing and for picking.
import { ORIGIN, type Point, boundsOf, distance, distanceTo, place } from "../base/geometry";
import type { Pen } from "../drawing/pen";
import { type Part, nameOfPort, pieceOfPort } from "../model/part";
import { readOff } from "../model/accuracy";
import { Rulebook } from "../model/rules";
import { Trait, is } from "../model/schema";
import type { BenchFrame } from "../net/frame";
import type { PieceReadings } from "../proto/readings_pb";
import type { Connection, Piece, Rules } from "../proto/scene_pb";
import { frameOf, kindOf, outlineOf, pitchRadiusOf, specOf } from "./catalogue";
import { drawDrag, drawPoint } from "./fittings";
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
  const largestFirst = [...neighbours.keys()].sort((a, b) => (sizes.get(b) ?? 0) - (sizes.get(a) ?? 0));
  for (const id of largestFirst) spread(id, -2 * sizes.size);
  return planes;
}

/** Each with its place in `parts`. */
function backToFront(parts: readonly Part[], connections: readonly Connection[]): Stack["order"] {
  const wheels = parts.filter(({ piece }) => kindOf(piece).layer <= LAYER.wheel);
  const sizes = new Map(wheels.map((part) => [part.id, outlineOf(part).radius]));
  const planes = planesOf(sizes, connections);
  return parts
    .map(({ id, piece }, index) => ({
      index,
      layer: kindOf(piece).layer,
      plane: planes.get(id) ?? 0,
      size: sizes.get(id) ?? 0,
    }))
    .sort((a, b) => a.layer - b.layer || a.plane - b.plane || b.size - a.size);
}

/** What stays the same while a scene's parts only move. */
interface Stack {
  readonly pieces: readonly Piece[];
  readonly order: readonly { readonly index: number; readonly plane: number }[];
  readonly joinedPorts: ReadonlySet<string>;
}

const stacks = new WeakMap<readonly Connection[], Stack>();

function stackOf(parts: readonly Part[], connections: readonly Connection[]): Stack {
  const kept = stacks.get(connections);
  if (kept?.pieces.length === parts.length && parts.every(({ piece }, index) => piece === kept.pieces[index]))
    return kept;
  const stack = {
    pieces: parts.map(({ piece }) => piece),
    order: backToFront(parts, connections),
    joinedPorts: new Set(connections.flatMap(({ a, b }) => [a, b])),
  };
  stacks.set(connections, stack);
  return stack;
}

function topAt(part: Part, parts: readonly Part[]): number {
  const around = parts.filter(({ piece, pose }) => distance(pose, part.pose) < (pitchRadiusOf(piece) ?? 0));
  return boundsOf([part, ...around].map(outlineOf))?.top ?? part.pose.y;
}

/** `readings` and the pieces of `frame` are in the order of `parts`. */
export function drawParts(
  pen: Pen,
  parts: readonly Part[],
  connections: readonly Connection[] = [],
  readings: readonly PieceReadings[] = [],
  rules?: Rules,
  frame?: BenchFrame,
  isTerse?: (id: string) => boolean,
): void {
  const { order, joinedPorts } = stackOf(parts, connections);
  const book = new Rulebook(rules);
  const stacked = order.map(({ index, plane }) => {
    const part = parts[index] as Part;
    const known: Known = {
      reading: readings[index],
      state: frame?.snapshot.pieces[index],
      top: () => topAt(part, parts),
      isTerse: () => isTerse?.(part.id) ?? false,
      isInOddPlane: plane % 2 !== 0,
      joined: (port) => joinedPorts.has(`${part.id}.${port}`),
      hides: (name) => book.hides(`${part.id}.${name}`),
      shown: (key, value, unit, usual) => readOff(frame, `${part.id}.${key}`, value, unit, usual),
    };
    return { part, known, kind: kindOf(part.piece) };
  });
  const pass = (side: "draw" | "drawFront", behindRopes: boolean): void => {
    for (const { part, known, kind } of stacked) {
      const isBehind = kind.layer <= LAYER.rope;
      if (isBehind === behindRopes) kind[side]?.(pen, part, specOf(part.piece), known);
    }
  };
  for (const { part, known } of stacked) {
    const { drag } = part.piece;
    const outline = outlineOf(part);
    pen.reserve(outline, part.cord ? "cord" : "part");
    const box = drag && !is(part.piece, Trait.FLEXIBLE) && boundsOf([outline]);
    if (box) drawDrag(pen, part.pose, box, drag, known);
  }
  pass("draw", true);
  pass("drawFront", true);
  pass("draw", false);
  for (const { part, known } of stacked) {
    for (const { name, at = ORIGIN, clamp } of part.piece.points) {
      const frame = frameOf(part);
      drawPoint(pen, { ...place(frame, at.x, at.y), angle: frame.angle }, clamp, known.joined(name));
    }
  }
}

/** The part that somebody pointing here means: the nearest within reach, and of several the front one. */
export function partAt(
  parts: readonly Part[],
  connections: readonly Connection[],
  point: Point,
  reach: number,
): Part | undefined {
  let best: { part: Part; score: number } | undefined;
  for (const { index } of stackOf(parts, connections).order) {
    const part = parts[index] as Part;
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
