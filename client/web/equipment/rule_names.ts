// The values and readings that rules can name, and what people call them.
import type { Piece, Scene } from "../proto/scene_pb";
import { kindOf } from "./catalogue";
import { type Field, schemaName } from "./kind";

export const GRAVITY = "scene.gravity";
export const HAND_FORCE = "scene.hand_force";
export const SURFACES = "scene.surfaces";
export const ENERGY = "scene.energy";

export const READINGS = {
  motion: "position and speed",
  acceleration: "acceleration and forces",
  tension: "tension",
  force: "force",
  stretch: "extension",
  torque: "torque",
  work: "work done",
} as const;

export type ReadingKind = keyof typeof READINGS;

const PLACING = { at: "place", angle_deg: "angle", velocity: "starting velocity", omega: "starting spin" };

const OF_THE_SCENE = new Map([
  [GRAVITY, "gravity"],
  [HAND_FORCE, "a hand’s most force"],
  [SURFACES, "friction and bounce in contacts"],
  [ENERGY, "energy"],
]);

/** The others are sizes and speeds, which the drawing gives away. */
const SECRETS =
  /^(mass|wheel_mass|friction|stiffness|rest_length|damping|brake_torque|max_force|motor\..*|force\..*)$/;

export const canHide = ({ paths }: Field<unknown>): boolean => paths.every((path) => SECRETS.test(path));

/** The two components of a vector go together. */
export const namesOf = (piece: Piece, { paths }: Field<unknown>): string[] =>
  paths.map((path) => `${piece.id}.${schemaName(piece.kind.case ?? "")}.${path.replace(/\.[xy]$/, "")}`);

export const valueNames = (piece: Piece): string[] =>
  kindOf(piece)
    .fields(piece.kind.value)
    .flatMap((field) => namesOf(piece, field));

/** The kinds of piece that have each reading. A rule for another kind would match nothing. */
const READERS: Record<ReadingKind, RegExp> = {
  motion: /^(?!rope)/,
  acceleration: /weight|block|cart|pulley/,
  tension: /rope/,
  force: /anchor|post|pulley|cogwheel|lever|spring|forceMeter|puller/,
  stretch: /rope|spring/,
  torque: /pulley|cogwheel|lever/,
  work: /puller|cogwheel|rope/,
};

export const allNames = ({ equipment }: Scene): string[] =>
  equipment.flatMap((piece) => [
    piece.id,
    ...valueNames(piece),
    ...Object.entries(READERS)
      .filter(([, kinds]) => kinds.test(piece.kind.case ?? ""))
      .map(([reading]) => `${piece.id}.${reading}`),
  ]);

/** "mass of mystery". */
export function inWords(rule: string): string {
  const [owner = ""] = rule.split(".");
  const [, first = "", ...fields] = rule.toLowerCase().split(".");
  const own = Object.entries({ ...READINGS, ...PLACING }).find(([key]) => key === first)?.[1];
  const what = own ?? (fields.join(" ").replace(/_/g, " ") || (first ? "the values" : "all"));
  const whose = owner !== "*" ? owner : `every ${fields.length > 0 ? first : "part"}`;
  return OF_THE_SCENE.get(rule.toLowerCase()) ?? `${what} of ${whose}`;
}
