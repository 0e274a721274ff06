import { clone, create } from "@bufbuild/protobuf";
import {
  ORIGIN,
  type Point,
  add,
  between,
  boundsOf,
  contains,
  distance,
  middleOf,
} from "../../base/geometry";
import { hookPortsOf, outlineOf, pitchRadiusOf } from "../../equipment/catalogue";
import type { PieceInit } from "../../equipment/kind";
import { drawParts } from "../../equipment/stacking";
import type { Moment } from "../../model/moment";
import { type Part, partOf, partsOf } from "../../model/part";
import { Trait, endsOf, is } from "../../model/schema";
import type { Answer } from "../../proto/messages_pb";
import { type Piece, PieceSchema, VecSchema } from "../../proto/scene_pb";
import type { Overlay } from "../bench_feature";
import type { BenchSession } from "../bench_session";
import { onBench } from "../view/extent";
import { drawGlow } from "../view/hands";
import { drawFreePorts, freePorts } from "../view/highlights";
import { selectMade } from "./piece_actions";

const LATCH_REACH = 0.035;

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

/** Puts it just there, and makes the connection that the place suggests. */
export async function dropPiece(bench: BenchSession, sample: PieceInit, at: Point): Promise<void> {
  selectMade(bench, await place(bench, sample, at, { snap: true }));
}

/** Puts it in a clear place near there. Only the server knows what has just been added. */
export async function addPiece(bench: BenchSession, sample: PieceInit, near: Point): Promise<void> {
  const { lesson, camera } = bench;
  const answer = await place(bench, sample, near, { findRoom: true });
  selectMade(bench, answer);
  if (!answer) return;
  const stop = lesson.live.onFrame(({ snapshot }) => {
    stop();
    const made = partsOf(snapshot).find(({ id }) => id === answer.pieces[0]);
    const box = made && boundsOf([outlineOf(made)]);
    if (box && !contains(camera.view.peek().box, middleOf(box))) camera.widen(box);
  });
}

/** Where a piece dropped here is likely to latch. The server decides once it is dropped. */
function likelyLatch(part: Part, moment: Moment): Point | undefined {
  const radius = pitchRadiusOf(part.piece);
  if (radius === undefined) {
    const own = hookPortsOf(part);
    return freePorts(moment).find((port) => own.some(([, at]) => distance(at, port) < LATCH_REACH));
  }
  for (const { piece, pose } of moment.parts) {
    const [apart, its] = [distance(pose, part.pose), pitchRadiusOf(piece)];
    if (its === undefined) continue;
    if (apart < LATCH_REACH) return pose;
    if (Math.abs(apart - radius - its) < LATCH_REACH) return between(pose, part.pose, its / apart);
  }
  return undefined;
}

/** The piece on its way from the tray. */
export function ghost({ placing }: BenchSession): Overlay {
  return (pen, moment) => {
    const part = placing.value;
    if (!part) return;
    pen.faded(0.7, () => drawParts(pen, [part]));
    drawFreePorts(pen, moment);
    const latch = likelyLatch(part, moment);
    if (latch) drawGlow(pen, latch, pen.colours.accent);
  };
}
