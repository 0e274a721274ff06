import type { Outline, Point } from "../base/geometry";
import { type Part, partOf } from "../model/part";
import type { Piece } from "../proto/scene_pb";
import { anchor } from "./anchor";
import { block } from "./block";
import { cart } from "./cart";
import { cogwheel } from "./cogwheel";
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
const UNKNOWN: Kind<unknown> = { ...anchor, name: "Unknown part", samples: [], ports: () => ({}) };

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
  table,
  post,
  lever,
  ball: UNKNOWN,
};

const INNER_PORTS = ["teeth", "shaft", "rim", "axle", "centre"];

export const kindOf = ({ kind }: Piece): Kind<unknown> => (kind.case ? CATALOGUE[kind.case] : UNKNOWN);

export function kindNameOf(piece: Piece): string {
  return piece.kind.case === "rope" && piece.kind.value.loop ? "Belt" : kindOf(piece).name;
}

export const outlineOf = (part: Part): Outline => kindOf(part.piece).outline(part, part.piece.kind.value);

export const portsOf = (part: Part): Readonly<Record<string, Point>> =>
  kindOf(part.piece).ports(part, part.piece.kind.value);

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
