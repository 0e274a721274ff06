import { ORIGIN, type Point, add, between, distance } from "../../base/geometry";
import { type TextKey, t } from "../../base/text";
import { readOff } from "../../model/accuracy";
import type { BenchFrame } from "../../net/frame";
import { type Force, Force_Kind } from "../../proto/readings_pb";
import { formatReading } from "../numbers/format";

export interface NamedForce {
  readonly kind: Force_Kind;
  readonly name: string;
  readonly at: Point;
  readonly force: Point;
}

const NAMES: Partial<Record<Force_Kind, TextKey>> = {
  [Force_Kind.WEIGHT]: "measure.force.gravity",
  [Force_Kind.TENSION]: "measure.force.tension",
  [Force_Kind.NORMAL]: "measure.force.normal",
  [Force_Kind.FRICTION]: "measure.force.friction",
  [Force_Kind.SPRING]: "measure.force.elastic",
  [Force_Kind.HOOK]: "measure.force.hook",
  [Force_Kind.HAND]: "measure.force.hand",
  [Force_Kind.GUARD]: "measure.force.guard",
  [Force_Kind.DRAG]: "measure.force.drag",
};

export const sizeOf = (vector: Point = ORIGIN): number => distance(ORIGIN, vector);

/** The kinds of force that are also readings of the part that they act on. */
const READINGS: Partial<Record<Force_Kind, string>> = {
  [Force_Kind.NORMAL]: "normal",
  [Force_Kind.FRICTION]: "friction",
  [Force_Kind.DRAG]: "drag",
};

/** The size of a force on a part, as well as that can be measured. */
export const forceText = (frame: BenchFrame | undefined, id: string, { kind, force }: NamedForce): string =>
  readOff(frame, `${id}.${READINGS[kind] ?? ""}`, sizeOf(force), "N", formatReading);

/** The share of a force that a frame may have rounded away. */
const ROUNDING = 2e-4;

/** Forces that balance to within their rounding give exactly none. */
export function resultant(forces: readonly Force[]): Point {
  const sum = forces.reduce((total: Point, { force = ORIGIN }) => add(total, force), ORIGIN);
  const least = ROUNDING * forces.reduce((total, { force }) => total + sizeOf(force), 0);
  return sizeOf(sum) < least ? ORIGIN : sum;
}

const parallel = (a: Point, b: Point): boolean =>
  Math.abs(a.x * b.y - a.y * b.x) < 0.01 * sizeOf(a) * sizeOf(b);

/** As a textbook draws it: the solver has a force at each corner of a face, and these become one. */
export function freeBody(forces: readonly Force[]): NamedForce[] {
  const diagram: NamedForce[] = [];
  for (const { kind, at = ORIGIN, force = ORIGIN } of forces) {
    const name = t(NAMES[kind] ?? "measure.force.other");
    const isContact = kind === Force_Kind.NORMAL || kind === Force_Kind.FRICTION;
    const twin = diagram.find(
      (other) =>
        isContact &&
        other.name === name &&
        parallel(other.force, force) &&
        (kind === Force_Kind.FRICTION || sizeOf(add(other.force, force)) > sizeOf(force)),
    );
    if (twin) {
      const share = sizeOf(force) / (sizeOf(force) + sizeOf(twin.force));
      diagram[diagram.indexOf(twin)] = {
        ...twin,
        at: between(twin.at, at, share),
        force: add(twin.force, force),
      };
    } else {
      diagram.push({ kind, name, at, force });
    }
  }
  return diagram;
}

/** "up", or "right, 30° down". */
export function directionInWords({ x, y }: Point): string {
  const degrees = Math.round((Math.atan2(Math.abs(y), Math.abs(x)) * 180) / Math.PI);
  const ways = { across: x < 0 ? "left" : "right", upright: y < 0 ? "down" : "up" };
  if (degrees === 90) return t("measure.force.upright", ways);
  if (degrees === 0) return t("measure.force.level", ways);
  return t("measure.force.slanting", { ...ways, degrees });
}
