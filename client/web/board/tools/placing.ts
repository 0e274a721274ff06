import { clone, create } from "@bufbuild/protobuf";
import { ORIGIN, type Point, add, boundsOf, distance } from "../../base/geometry";
import { outlineOf } from "../../equipment/catalogue";
import type { PieceInit } from "../../equipment/kind";
import { drawParts } from "../../equipment/stacking";
import { type Part, partOf } from "../../model/part";
import { Trait, endsOf, is } from "../../model/schema";
import type { Answer } from "../../proto/messages_pb";
import { type Piece, PieceSchema, VecSchema } from "../../proto/scene_pb";
import type { Overlay } from "../bench_feature";
import type { BenchSession } from "../bench_session";
import { onBench } from "../view/extent";
import { drawGlow } from "../view/hands";
import { drawFreePorts } from "../view/highlights";
import { likelyLatch } from "./latching";
import { selectMade, showMade } from "./piece_actions";
import { seatedPart } from "./seating";

function pieceAt(sample: PieceInit, at: Point): Piece {
  const piece = clone(PieceSchema, create(PieceSchema, sample));
  if (!is(piece, Trait.FLEXIBLE)) return { ...piece, at: create(VecSchema, add(at, piece.at ?? ORIGIN)) };
  const { aAt, bAt } = endsOf(piece);
  for (const end of [aAt, bAt]) if (end) Object.assign(end, add(end, at));
  return piece;
}

/** A piece from the tray as it would lie at a place. */
export function samplePart(sample: PieceInit, at: Point): Part {
  const piece = pieceAt(sample, at);
  const { aAt, bAt } = endsOf(piece);
  if (!is(piece, Trait.CORD) || !aAt || !bAt) return partOf(piece);
  const points = [
    { ...aAt, along: 0 },
    { ...bAt, along: distance(aAt, bAt) },
  ];
  return partOf(piece, [], { points, route: [] });
}

function place(
  { lesson }: BenchSession,
  sample: PieceInit,
  at: Point,
  how: { snap: true } | { findRoom: true },
): Promise<Answer | undefined> {
  // Whatever is dropped on the floor stands on it, and at another edge of the bench it stays inside.
  const size = boundsOf([outlineOf(samplePart(sample, ORIGIN))]);
  const piece = pieceAt(sample, size ? onBench(at, size, lesson.live.scene.peek()) : at);
  return lesson.edit({ case: "place", value: { piece, ...how } });
}

/** Where a piece from the tray lies while it is held at a place. */
export const heldAt = ({ builder }: BenchSession, sample: PieceInit, at: Point): Point =>
  add(at, builder.peek()?.lineUp(samplePart(sample, at)) ?? ORIGIN);

/** Puts it just there, and makes the connection that the place suggests. */
export async function dropPiece(bench: BenchSession, sample: PieceInit, at: Point): Promise<void> {
  const seated = seatedPart(bench, samplePart(sample, at));
  const answer = await (seated
    ? bench.lesson.edit({ case: "place", value: { piece: seated.piece, snap: true } })
    : place(bench, sample, at, { snap: true }));
  selectMade(bench, answer);
  bench.justPlaced.value = answer?.pieces[0];
}

/** Puts it in a clear place near there. Only the server knows what has just been added. */
export async function addPiece(bench: BenchSession, sample: PieceInit, near: Point): Promise<void> {
  const answer = await place(bench, sample, near, { findRoom: true });
  showMade(bench, answer);
  bench.justPlaced.value = answer?.pieces[0];
}

/** The piece on its way from the tray. */
export function ghost(bench: BenchSession): Overlay {
  return (pen, moment) => {
    const held = bench.placing.value;
    if (!held) return;
    const part = seatedPart(bench, held) ?? held;
    pen.faded(0.7, () => drawParts(pen, [part]));
    drawFreePorts(pen, moment, part);
    const latch = likelyLatch(part, moment);
    if (latch) drawGlow(pen, latch, pen.colours.accent);
  };
}
