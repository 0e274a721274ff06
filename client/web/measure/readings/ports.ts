// Where ports are, and how they move.
import type { Point } from "../../base/geometry";
import { t } from "../../base/text";
import { portNamesOf, portsOf } from "../../equipment/catalogue";
import { cordOf } from "../../model/cord";
import { nameOfPort, partOf, pieceOfPort, titleOf } from "../../model/part";
import type { Rulebook } from "../../model/rules";
import { Trait, is, remembered } from "../../model/schema";
import type { Piece, Scene } from "../../proto/scene_pb";
import type { PieceState } from "../../proto/snapshot_pb";
import type { Reading, Seen } from "./catalogue";
import { nameOf } from "./names";
import { PORT_TABLE, type Terms } from "./reckoning";

/** Each is read at every frame and kept for minutes, so a crowded bench lists only its first. */
const MOST_PORTS = 48;
/** In seconds. A port's velocity is how far the bodies would take it in this time, before and after. */
const GLANCE = 1e-6;

function portsAfter(
  piece: Piece,
  state: PieceState | undefined,
  seconds: number,
): ReturnType<typeof portsOf> {
  const poses = state?.bodies.map(({ x, y, angle, vx, vy, omega }) => ({
    x: x + vx * seconds,
    y: y + vy * seconds,
    angle: angle + omega * seconds,
  }));
  return portsOf(partOf(piece, poses, state?.rope && cordOf(state.rope)));
}

function motionsOf(piece: Piece): (frame: Seen, index: number, port: string) => Terms["port"] {
  const around = remembered((state: PieceState): Partial<Record<string, Point>>[] =>
    [-GLANCE, GLANCE].map((seconds) => portsAfter(piece, state, seconds)),
  );
  return ({ snapshot }, index, port) => {
    const state = snapshot.pieces[index];
    const [from, to] = state ? around(state).map((ports) => ports[port]) : [];
    if (!from || !to) return undefined;
    // A cord has no body, so a frame does not say how a free end moves.
    const seconds = state?.rope ? NaN : 2 * GLANCE;
    const [vx, vy] = [(to.x - from.x) / seconds, (to.y - from.y) / seconds];
    return { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2, vx, vy };
  };
}

/** An end moves with whatever holds it. */
function holderOf({ connections, equipment }: Scene, port: string): string {
  const isEnd = (name: string): boolean =>
    equipment.some((piece) => piece.id === pieceOfPort(name) && is(piece, Trait.FLEXIBLE));
  const tied = connections.flatMap(({ a, b }) => (a === port ? b : b === port ? a : []));
  // A rim is at its wheel's centre, and a slide at its rail's.
  const holds = (name: string): boolean => !isEnd(name) && !/\.(rim|slide)$/.test(name);
  return (isEnd(port) ? tied.find(holds) : undefined) ?? port;
}

/** Named points first, and then the ports of what can move. */
function portsToList({ equipment }: Scene): string[] {
  const moves = (piece: Piece): boolean =>
    !is(piece, Trait.MOUNTED) || is(piece, Trait.PIVOTS, Trait.TRAVELS);
  const named = equipment.flatMap(({ id, points }) => points.map(({ name }) => `${id}.${name}`));
  const [ends, rigid] = [true, false].map((flexible) =>
    equipment.filter((piece) => moves(piece) && is(piece, Trait.FLEXIBLE) === flexible).flatMap(portNamesOf),
  );
  return [...new Set(named.concat(rigid ?? [], ends ?? []))].slice(0, MOST_PORTS);
}

export function portReadings(scene: Scene, rules: Rulebook): Reading[] {
  const motions = remembered(motionsOf);
  const indexOf = (port: string): number => scene.equipment.findIndex(({ id }) => id === pieceOfPort(port));
  return portsToList(scene).flatMap((name) => {
    const holder = holderOf(scene, name);
    const index = indexOf(holder);
    const [piece, held] = [scene.equipment[indexOf(name)], scene.equipment[index]];
    if (!piece || !held || [piece, held].some(({ id }) => rules.hides(`${id}.motion`))) return [];
    const [port, heldAt] = [nameOfPort(name), nameOfPort(holder)];
    return PORT_TABLE.map(({ key, unit, reckon }) => ({
      source: `${name}.${key}`,
      group: t("measure.reading.port", { piece: titleOf(piece), port }),
      ...nameOf(piece, key),
      unit,
      port,
      read: (frame: Seen) => reckon({ port: motions(held)(frame, index, heldAt) }),
    }));
  });
}
