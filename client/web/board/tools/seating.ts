// Sets what is brought near a face exactly on it.
import {
  ORIGIN,
  type Point,
  type Pose,
  add,
  distance,
  localTo,
  place,
  shortest,
  subtract,
} from "../../base/geometry";
import { kindOf, outlineOf } from "../../equipment/catalogue";
import { faceOf, shaped } from "../../equipment/shapes";
import type { Part } from "../../model/part";
import { Trait, is } from "../../model/schema";
import type { Touch } from "../bench_feature";
import type { BenchSession } from "../bench_session";
import { isNearPort } from "./latching";
import { connectionsOf } from "./piece_actions";
import { nearest } from "./touches";

/** Frames round a place by less than this, so what is seated is never inside the face. */
const HAIR = 2e-4;
const DROP_REACH_PX = 16;

/** Where a loose part that is at `at` would rest on a running face, if one is near. It may turn to lie flat. */
export function seatOf(
  parts: readonly Part[],
  part: Part,
  { at, reach }: Touch,
  turns: boolean,
): Pose | undefined {
  if (!kindOf(part.piece).rubs || !is(part.piece, Trait.LOOSE)) return undefined;
  const { points, radius } = outlineOf(part);
  const seats = parts.flatMap((other) => {
    const face = faceOf(other, at);
    if (!face) return [];
    const liesFlat = turns && points.length > 1 && is(part.piece, Trait.TILTS);
    const angle = liesFlat ? shortest(face.angle) : part.pose.angle;
    const seen = { ...part.pose, angle: face.angle - angle + part.pose.angle };
    const depth = radius - Math.min(...points.map((point) => localTo(seen, point).y));
    const { x: beyond, y: height } = localTo(face, at);
    const isNear = Math.abs(beyond) < reach && height > -reach && height < depth + 1.5 * reach;
    return isNear ? { ...place(face, 0, depth + HAIR), angle } : [];
  });
  return nearest(seats, (seat) => distance(seat, at), Infinity);
}

/** A piece from the tray as it would sit on a face that it is held near. */
export function seatedPart({ moment, camera }: BenchSession, part: Part): Part | undefined {
  if (!moment || isNearPort(part, ORIGIN, moment)) return undefined;
  const seat = seatOf(
    moment.parts,
    part,
    { at: part.pose, reach: DROP_REACH_PX / camera.view.peek().scale },
    true,
  );
  return seat && shaped(part, { values: {}, pose: seat }).part;
}

/** Where the hand that took a part at `grip` must be, for it to sit on a face that it is carried near. */
export function seatedGrip(
  { moment }: BenchSession,
  part: Part,
  grip: Point,
  touch: Touch,
): Point | undefined {
  if (!moment || connectionsOf(moment.scene, part.id).length > 0) return undefined;
  const offset = subtract(grip, part.pose);
  if (isNearPort(part, subtract(touch.at, grip), moment)) return undefined;
  const seat = seatOf(moment.parts, part, { ...touch, at: subtract(touch.at, offset) }, false);
  return seat && add(seat, offset);
}
