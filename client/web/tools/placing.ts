import { clone, create } from "@bufbuild/protobuf";
import { hookPortsOf, outlineOf } from "../equipment/catalogue";
import { pitchRadius } from "../equipment/cogwheel";
import type { PieceInit } from "../equipment/kind";
import { drawParts } from "../equipment/stacking";
import { type Point, TURN, add, between, boundsOf, distance, distanceTo, polar } from "../model/geometry";
import type { Moment } from "../model/moment";
import { type Part, partOf } from "../model/part";
import { type Piece, PieceSchema, VecSchema } from "../proto/scene_pb";
import { onBench } from "../view/camera";
import { drawGlow } from "../view/hands";
import { drawFreePorts, freePorts } from "../view/highlights";
import type { Overlay, Workbench } from "../workbench";
import { selectMade } from "./actions";

const LATCH_REACH = 0.035;

function pieceAt(sample: PieceInit, at: Point): Piece {
  const piece = clone(PieceSchema, create(PieceSchema, sample));
  const { kind } = piece;
  if (kind.case !== "rope" && kind.case !== "spring") return { ...piece, at: create(VecSchema, at) };
  for (const end of [kind.value.aAt, kind.value.bAt]) if (end) Object.assign(end, add(end, at));
  return piece;
}

/** A piece from the tray as it would lie at a place. */
export function samplePart(sample: PieceInit, at: Point): Part {
  const piece = pieceAt(sample, at);
  const { aAt, bAt } = piece.kind.case === "rope" ? piece.kind.value : { aAt: undefined, bAt: undefined };
  if (!aAt || !bAt) return partOf(piece);
  const points = [
    { ...aAt, along: 0 },
    { ...bAt, along: distance(aAt, bAt) },
  ];
  return partOf(piece, [], { points, route: [] });
}

export async function placePiece(
  bench: Workbench,
  sample: PieceInit,
  at: Point,
  snap: boolean,
): Promise<void> {
  // Whatever is dropped on the floor stands on it.
  const sunk = Math.min(boundsOf([outlineOf(samplePart(sample, at))])?.bottom ?? 0, 0);
  const piece = pieceAt(sample, onBench({ x: at.x, y: at.y - sunk }));
  selectMade(bench, await bench.lesson.edit({ case: "place", value: { piece, snap } }));
}

/** A place near the middle of the view with nothing else in the way. */
export function clearSpot(bench: Workbench): Point {
  const { centre } = bench.camera.view.peek();
  const outlines = bench.moment?.parts.map(outlineOf) ?? [];
  const spiral = Array.from({ length: 200 }, (_, step) =>
    polar(centre, 0.1 * Math.sqrt(step), 0.382 * TURN * step),
  );
  return (
    spiral.find((spot) => spot.y > 0.15 && outlines.every((outline) => distanceTo(outline, spot) > 0.18)) ??
    centre
  );
}

/** Where a piece dropped here is likely to latch. The server decides once it is dropped. */
function likelyLatch(part: Part, moment: Moment): Point | undefined {
  if (part.piece.kind.case !== "cogwheel") {
    const own = hookPortsOf(part);
    return freePorts(moment).find((port) => own.some(([, at]) => distance(at, port) < LATCH_REACH));
  }
  const radius = pitchRadius(part.piece.kind.value);
  for (const { piece, pose } of moment.parts) {
    if (piece.kind.case !== "cogwheel") continue;
    const [apart, its] = [distance(pose, part.pose), pitchRadius(piece.kind.value)];
    if (apart < LATCH_REACH) return pose;
    if (Math.abs(apart - radius - its) < LATCH_REACH) return between(pose, part.pose, its / apart);
  }
  return undefined;
}

/** The piece on its way from the tray. */
export function ghost({ placing }: Workbench): Overlay {
  return (pen, moment) => {
    const part = placing.value;
    if (!part) return;
    pen.faded(0.7, () => drawParts(pen, [part]));
    drawFreePorts(pen, moment);
    const latch = likelyLatch(part, moment);
    if (latch) drawGlow(pen, latch, pen.colours.accent);
  };
}
