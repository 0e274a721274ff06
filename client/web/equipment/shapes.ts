// Asks a part's kind about its shape, whatever the kind.
import { create } from "@bufbuild/protobuf";
import { ORIGIN, type Point, type Pose, distance, shortest } from "../base/geometry";
import { DEGREE, roundTo } from "../base/rounding";
import { type Part, partOf } from "../model/part";
import { givenIn, kindField, pathIn } from "../model/schema";
import { type Piece, PieceSchema } from "../proto/scene_pb";
import { CATALOGUE, frameOf, kindOf, specOf } from "./catalogue";
import type { PieceInit } from "./kind";
import type { Axis, Handle, Row, Shape, ShapeAction, Shaper, Sketch } from "./shaper";

/** Frames are rounded to less than these. */
const SAME_PLACE = 2e-4;
const SAME_ANGLE = 2e-4;

export const shaperOf = (piece: Piece): Shaper<unknown> => kindOf(piece).shaper ?? {};

export const handlesOf = (part: Part, px: number, pins: Readonly<Record<string, Point>>): Handle[] =>
  shaperOf(part.piece).handles?.(part, specOf(part.piece), px, pins) ?? [];

export const axisOf = (part: Part): Axis | undefined => shaperOf(part.piece).axis?.(part, specOf(part.piece));

export const faceOf = (part: Part, near: Point): Pose | undefined =>
  shaperOf(part.piece).face?.(part, specOf(part.piece), near);

export const rowsOf = (part: Part): Row[] => shaperOf(part.piece).list?.rows(part, specOf(part.piece)) ?? [];

export const actionsOf = (part: Part, chosen?: number): ShapeAction[] =>
  shaperOf(part.piece).list?.actions(part, specOf(part.piece), chosen) ?? [];

/** Each way to draw a piece, with the part that it starts from. */
export const sketches = (): { sketch: Sketch; blank: Part }[] =>
  Object.values(CATALOGUE).flatMap(({ shaper, samples: [sample] }) =>
    shaper?.sketch && sample
      ? { sketch: shaper.sketch, blank: partOf(create(PieceSchema, sample.piece)) }
      : [],
  );

/** By their values alone, whether or not they are messages yet. */
const spelled = (value: unknown): string => JSON.stringify(value, ["x", "y", "length", "radius", "turnDeg"]);

/** The part as it would be with a shape, and the fields that an edit must set for that. */
export function shaped(part: Part, shape: Shape): { part: Part; fields: string[] } {
  const { piece } = part;
  const spec = specOf(piece);
  const frame = frameOf(part);
  const { values, shown, pose = frame, pinned } = shape;
  const own = (kindField(piece)?.message?.fields ?? [])
    .filter(({ localName }) => localName in values && spelled(values[localName]) !== spelled(spec[localName]))
    .map(({ name }) => pathIn(piece, name));
  const fields = [
    ...own,
    ...(!pinned && distance(pose, frame) > SAME_PLACE ? ["at"] : []),
    ...(Math.abs(shortest(pose.angle - frame.angle)) > SAME_ANGLE ? ["angle_deg"] : []),
  ];
  const changed = create(PieceSchema, {
    ...piece,
    $typeName: undefined,
    at: distance(pose, ORIGIN) > 0 ? { x: roundTo(pose.x, 1e-6), y: roundTo(pose.y, 1e-6) } : undefined,
    angleDeg: roundTo(shortest(pose.angle) / DEGREE, 1e-6),
    kind: {
      case: piece.kind.case,
      value: givenIn({ ...piece.kind.value, $typeName: undefined, ...shown, ...values }),
    },
  } as PieceInit);
  return { part: partOf(changed), fields };
}
