import { type Outline, type Point, type Pose, place } from "../base/geometry";
import { t } from "../base/text";
import { type Part, partOf } from "../model/part";
import {
  Trait,
  type Values,
  defaultsOf,
  givenIn,
  is,
  kindField,
  massesOf,
  remembered,
} from "../model/schema";
import type { Piece } from "../proto/scene_pb";
import { anchor } from "./anchor";
import { ball } from "./ball";
import { block } from "./block";
import { cart } from "./cart";
import { chain } from "./chain";
import { cogwheel } from "./cogwheel";
import { driver } from "./driver";
import { type Field, dragFields, schemaFields } from "./fields";
import { forceMeter } from "./force_meter";
import type { Kind } from "./kind";
import { label } from "./label";
import { launcher } from "./launcher";
import { lever } from "./lever";
import { photogate } from "./photogate";
import { plate } from "./plate";
import { post } from "./post";
import { puller } from "./puller";
import { pulley } from "./pulley";
import { rack } from "./rack";
import { rail } from "./rail";
import { rod } from "./rod";
import { rope } from "./rope";
import { spring } from "./spring";
import { table } from "./table";
import { track } from "./track";
import { weight } from "./weight";

type Case = NonNullable<Piece["kind"]["case"]>;

/** Stands in for equipment that only a newer server knows. */
const UNKNOWN: Kind<unknown> = {
  ...anchor,
  noun: () => "equipment.unknown.noun",
  samples: [],
  ports: () => ({}),
};

/** In their order within the tray's groups. The compiler insists on a row for each kind in the schema. */
export const CATALOGUE: { readonly [Name in Case]: Kind<Extract<Piece["kind"], { case: Name }>["value"]> } = {
  weight,
  block,
  cart,
  ball,
  anchor,
  pulley,
  rope,
  spring,
  chain,
  table,
  track,
  rail,
  post,
  lever,
  rod,
  plate,
  cogwheel,
  rack,
  forceMeter,
  photogate,
  puller,
  launcher,
  driver,
  label,
};

const INNER_PORTS = ["teeth", "shaft", "rim", "axle", "centre"];

export const kindOf = ({ kind }: Piece): Kind<unknown> => (kind.case ? CATALOGUE[kind.case] : UNKNOWN);

/** Its kind's message, with the defaults filled in. */
export const specOf = remembered((piece: Piece): Values => {
  const schema = kindField(piece)?.message;
  const [usual, given] = [schema && defaultsOf(schema), givenIn(piece.kind.value)];
  return { ...usual, ...kindOf(piece).defaults?.({ ...usual, ...given }), ...given };
});

export const fieldsOf = remembered((piece: Piece): readonly Field[] => {
  const [field, kind, spec] = [kindField(piece), kindOf(piece), specOf(piece)];
  const all = field?.message ? schemaFields(field.name, field.message, spec, kind.switchedOn) : [];
  const catchesAir = piece.drag ?? (is(piece, Trait.LOOSE, Trait.BEADED) && massesOf(piece).length > 0);
  return [...(kind.fields?.(all, spec) ?? all), ...(catchesAir ? dragFields(piece) : [])];
});

export const nounOf = (piece: Piece): string => t(kindOf(piece).noun(specOf(piece)));

/** Whether pulling on it moves nothing. */
export const isFixed = (piece: Piece): boolean =>
  is(piece, Trait.MOUNTED) && !is(piece, Trait.WHEEL, Trait.PIVOTS);

/** Whether it is equipment, and not just writing on the board. */
export const isApparatus = (piece: Piece): boolean => !kindOf(piece).writing;

/** Whether turning it makes any difference. */
export const canTurn = (piece: Piece): boolean => kindOf(piece).aims ?? is(piece, Trait.TILTS, Trait.PIVOTS);

/** Whether it has a starting velocity, and a starting spin. */
export const startsOf = (piece: Piece): { velocity: boolean; spin: boolean } => ({
  velocity: is(piece, Trait.LOOSE) && massesOf(piece).length > 0,
  spin: is(piece, Trait.TILTS, Trait.WHEEL, Trait.PIVOTS) && !isFixed(piece) && !kindOf(piece).startsLevel,
});

/** Whether it can have friction with another piece. */
export const rubs = (piece: Piece): boolean =>
  kindOf(piece).rubs === true && !kindOf(piece).meetsNothing?.(specOf(piece));

export const isElastic = (piece: Piece): boolean => kindOf(piece).elastic?.(specOf(piece)) ?? false;

export const pitchRadiusOf = (piece: Piece): number | undefined => kindOf(piece).pitchRadius?.(specOf(piece));

export const outlineOf = (part: Part): Outline => kindOf(part.piece).outline(part, specOf(part.piece));

/** Its own frame, in which its points are given. */
export const frameOf = (part: Part): Pose =>
  kindOf(part.piece).frame?.(part, specOf(part.piece)) ?? part.pose;

/** Its kind's, and then its named points. */
export const portsOf = (part: Part): Readonly<Record<string, Point>> => ({
  ...kindOf(part.piece).ports(part, specOf(part.piece)),
  ...Object.fromEntries(
    part.piece.points.map(({ name, at }) => [name, place(frameOf(part), at?.x ?? 0, at?.y ?? 0)]),
  ),
});

/** Ports that take a hook or a rope's end and that can be aimed at, which those on a wheel's axle cannot. */
export function hookPortsOf(part: Part): [string, Point][] {
  return Object.entries(portsOf(part)).filter(([name]) => !INNER_PORTS.includes(name));
}

/** Each as "piece.port". */
export function portNamesOf(piece: Piece): string[] {
  const end = { x: 0, y: 0, along: 0 };
  return Object.keys(portsOf(partOf(piece, [], { points: [end], route: [] }))).map(
    (port) => `${piece.id}.${port}`,
  );
}
