import type { Outline, Point } from "../base/geometry";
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
import { cogwheel } from "./cogwheel";
import { type Field, schemaFields } from "./fields";
import { forceMeter } from "./force_meter";
import type { Kind } from "./kind";
import { lever } from "./lever";
import { post } from "./post";
import { puller } from "./puller";
import { pulley } from "./pulley";
import { rope } from "./rope";
import { spring } from "./spring";
import { table } from "./table";
import { weight } from "./weight";

type Case = NonNullable<Piece["kind"]["case"]>;

/** Stands in for equipment that only a newer server knows. */
const UNKNOWN: Kind<unknown> = {
  ...anchor,
  noun: () => "equipment.unknown.noun",
  samples: [],
  ports: () => ({}),
};

/** In the tray's order. The compiler insists on a row for each kind in the schema. */
export const CATALOGUE: { readonly [Name in Case]: Kind<Extract<Piece["kind"], { case: Name }>["value"]> } = {
  weight,
  pulley,
  anchor,
  cogwheel,
  rope,
  spring,
  forceMeter,
  puller,
  block,
  cart,
  ball,
  table,
  post,
  lever,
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
  const all = field ? schemaFields(field, spec, kind.switchedOn) : [];
  return kind.fields?.(all, spec) ?? all;
});

export const nounOf = (piece: Piece): string => t(kindOf(piece).noun(specOf(piece)));

/** Whether pulling on it moves nothing. */
export const isFixed = (piece: Piece): boolean =>
  is(piece, Trait.MOUNTED) && !is(piece, Trait.WHEEL, Trait.PIVOTS);

/** Whether turning it makes any difference. */
export const canTurn = (piece: Piece): boolean => kindOf(piece).aims ?? is(piece, Trait.TILTS, Trait.PIVOTS);

/** Whether it has a starting velocity, and a starting spin. */
export const startsOf = (piece: Piece): { velocity: boolean; spin: boolean } => ({
  velocity: is(piece, Trait.TRAVELS) && massesOf(piece).length > 0,
  spin: is(piece, Trait.TILTS, Trait.WHEEL, Trait.PIVOTS) && !kindOf(piece).startsLevel,
});

export const pitchRadiusOf = (piece: Piece): number | undefined => kindOf(piece).pitchRadius?.(specOf(piece));

export const outlineOf = (part: Part): Outline => kindOf(part.piece).outline(part, specOf(part.piece));

export const portsOf = (part: Part): Readonly<Record<string, Point>> =>
  kindOf(part.piece).ports(part, specOf(part.piece));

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
