// What follows from the masses of some bodies and their motion, as in shared/scene/masses.cpp.
import { Trait, is, massesOf } from "../../model/schema";
import type { PieceReadings } from "../../proto/readings_pb";
import type { Piece } from "../../proto/scene_pb";
import type { BodyState, PieceState } from "../../proto/snapshot_pb";

export interface Lump {
  readonly body: BodyState;
  readonly mass: number;
  /** About its own centre of mass. */
  readonly inertia: number;
}

/** The `moving` and the `all` terms of proto/reading_table.proto. `x` and `y` are the centre of mass. */
export type Masses = Partial<
  Record<"mass" | "x" | "y" | "px" | "py" | "kinetic" | "inertia" | "spin", number>
>;

export const typedMass = (piece: Piece): number =>
  massesOf(piece).reduce((sum, { kilograms }) => sum + kilograms, 0);

/** Whether it has a mass that can travel or turn. */
export const isMassive = (piece: Piece): boolean =>
  is(piece, Trait.LOOSE, Trait.BEADED, Trait.WHEEL, Trait.PIVOTS) && typedMass(piece) > 0;

/** A recording of delta format 1 or 2 has no hefts. It gives the typed mass, and NaN for what needs more. */
export function lumpsOf(piece: Piece, state?: PieceState, own?: PieceReadings): Lump[] {
  const [bodies, hefts] = [state?.bodies ?? [], own?.hefts ?? []];
  if (hefts.length > 0)
    return bodies.map((body, at) => ({ body, mass: hefts[at]?.mass ?? 0, inertia: hefts[at]?.inertia ?? 0 }));
  const mass = is(piece, Trait.MOUNTED) ? 0 : typedMass(piece);
  return bodies[0] && isMassive(piece) ? [{ body: bodies[0], mass, inertia: NaN }] : [];
}

/** `inertia` and `spin` are about that centre. What only turns has no mass, place or momentum. */
export function massesAbout(centre: "own" | "origin", lumps: readonly Lump[]): Masses {
  const sum = (of: (lump: Lump) => number): number => lumps.reduce((total, lump) => total + of(lump), 0);
  const weighed = (key: "x" | "y" | "vx" | "vy"): number => sum(({ body, mass }) => mass * body[key]);
  const total = sum(({ mass }) => mass);
  const travel = total > 0 && {
    mass: total,
    x: weighed("x") / total,
    y: weighed("y") / total,
    px: weighed("vx"),
    py: weighed("vy"),
  };
  const { x, y } = centre === "own" && travel ? travel : { x: 0, y: 0 };
  if (lumps.length === 0) return {};
  return {
    ...travel,
    kinetic: sum(({ body: b, mass, inertia }) => inertia * b.omega ** 2 + mass * (b.vx ** 2 + b.vy ** 2)) / 2,
    inertia: sum(({ body: b, mass, inertia }) => inertia + mass * ((b.x - x) ** 2 + (b.y - y) ** 2)),
    spin: sum(
      ({ body: b, mass, inertia }) => inertia * b.omega + mass * ((b.x - x) * b.vy - (b.y - y) * b.vx),
    ),
  };
}
