// Where a piece from the tray is likely to latch. The server decides once it is dropped.
import {
  type Point,
  TURN,
  add,
  between,
  distance,
  heading,
  nearestOnSegment,
  polar,
} from "../../base/geometry";
import { hookPortsOf, pitchRadiusOf } from "../../equipment/catalogue";
import { axisOf } from "../../equipment/shapes";
import type { Moment } from "../../model/moment";
import type { Part } from "../../model/part";
import { Trait, is } from "../../model/schema";
import { freePorts } from "../view/highlights";
import { slotOf, spotsOf } from "./catching";

export const LATCH_REACH = 0.035;

const isNear = (a: Point, b: Point): boolean => distance(a, b) < LATCH_REACH;

function onRack(wheel: Part, rack: Part): Point | undefined {
  const [radius, axis] = [pitchRadiusOf(wheel.piece), axisOf(rack)];
  if (radius === undefined || axis?.port !== "teeth") return undefined;
  const foot = polar(wheel.pose, radius, heading(...axis.ends) - TURN / 4);
  const point = nearestOnSegment(foot, ...axis.ends);
  return isNear(point, foot) ? point : undefined;
}

function onWheel({ piece, pose }: Part, other: Part): Point | undefined {
  const [radius, its] = [pitchRadiusOf(piece), pitchRadiusOf(other.piece)];
  if (radius === undefined || its === undefined) return undefined;
  const apart = distance(other.pose, pose);
  if (apart < LATCH_REACH) return other.pose;
  return Math.abs(apart - radius - its) < LATCH_REACH ? between(other.pose, pose, its / apart) : undefined;
}

function onSlide(rider: Part, rail: Part): Point | undefined {
  if (is(rider.piece, Trait.MOUNTED)) return undefined;
  return spotsOf(rider)
    .map(({ at }) => [at, slotOf(rail, at)?.at] as const)
    .find(([at, slot]) => slot && isNear(at, slot))?.[1];
}

/** Once it is moved by that much. A latch then matters more than a seat. */
export const isNearPort = (part: Part, by: Point, moment: Moment): boolean =>
  freePorts(moment, part.id).some((port) => spotsOf(part).some(({ at }) => isNear(add(at, by), port)));

export function likelyLatch(part: Part, moment: Moment): Point | undefined {
  const own = pitchRadiusOf(part.piece) === undefined ? hookPortsOf(part) : [];
  const along = moment.parts.map(
    (other) =>
      onWheel(part, other) ??
      onRack(part, other) ??
      onRack(other, part) ??
      onSlide(part, other) ??
      onSlide(other, part),
  );
  return along.find(Boolean) ?? freePorts(moment).find((port) => own.some(([, at]) => isNear(at, port)));
}
