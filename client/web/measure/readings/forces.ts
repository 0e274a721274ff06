import { ORIGIN, type Point, add, between, distance } from "../../base/geometry";
import { type Force, Force_Kind } from "../../proto/readings_pb";

export interface NamedForce {
  readonly name: string;
  readonly at: Point;
  readonly force: Point;
}

const NAMES: Partial<Record<Force_Kind, string>> = {
  [Force_Kind.WEIGHT]: "Weight",
  [Force_Kind.TENSION]: "Tension",
  [Force_Kind.NORMAL]: "Normal",
  [Force_Kind.FRICTION]: "Friction",
  [Force_Kind.SPRING]: "Spring",
  [Force_Kind.HOOK]: "Hook",
  [Force_Kind.HAND]: "Hand",
  [Force_Kind.GUARD]: "Guard",
};

export const sizeOf = (vector: Point = ORIGIN): number => distance(ORIGIN, vector);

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
    const name = NAMES[kind] ?? "Force";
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
        name,
        at: between(twin.at, at, share),
        force: add(twin.force, force),
      };
    } else {
      diagram.push({ name, at, force });
    }
  }
  return diagram;
}

/** "up", or "30° below right". */
export function directionInWords({ x, y }: Point): string {
  const degrees = Math.round((Math.atan2(Math.abs(y), Math.abs(x)) * 180) / Math.PI);
  const side = x < 0 ? "left" : "right";
  if (degrees === 90) return y < 0 ? "down" : "up";
  return degrees === 0 ? side : `${side}, ${degrees}° ${y < 0 ? "down" : "up"}`;
}
