// Where ports are, and how they move.
import type { Point } from "../../base/geometry";
import { t } from "../../base/text";
import { portNamesOf, portsOf } from "../../equipment/catalogue";
import { cordOf } from "../../model/cord";
import { nameOfPort, partOf, pieceOfPort, portInWords, titleOf } from "../../model/part";
import type { Rulebook } from "../../model/rules";
import { Trait, is } from "../../model/schema";
import type { Piece, Scene } from "../../proto/scene_pb";
import type { PieceState } from "../../proto/snapshot_pb";
import { type Reading, type Seen, oncePerFrame } from "./catalogue";
import { nameOf } from "./names";
import { PORT_TABLE, type Terms } from "./reckoning";

/** Each is read at every frame and kept for minutes, so a crowded bench lists only its first. */
const MOST_PORTS = 48;
/** In seconds. A port's velocity is how far the bodies would take it in this time, before and after. */
const GLANCE = 1e-6;

type Places = Partial<Record<string, Point>>;

/** Where its ports are a glance before and after. A cord has no body, so a frame tells only where they are. */
function portsAround(piece: Piece, state?: PieceState): Places[] {
  if (!state) return [];
  if (state.rope) return [portsOf(partOf(piece, [], cordOf(state.rope)))];
  return [-GLANCE, GLANCE].map((seconds) => {
    const poses = state.bodies.map(({ x, y, angle, vx, vy, omega }) => ({
      x: x + vx * seconds,
      y: y + vy * seconds,
      angle: angle + omega * seconds,
    }));
    return portsOf(partOf(piece, poses));
  });
}

function motionOf([before, after]: readonly Places[], port: string): Terms["port"] {
  const [from, to] = [before?.[port], after?.[port]];
  if (!from || !to) return from && { x: from.x, y: from.y, vx: NaN, vy: NaN };
  const [vx, vy] = [(to.x - from.x) / (2 * GLANCE), (to.y - from.y) / (2 * GLANCE)];
  return { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2, vx, vy };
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
  const around = scene.equipment.map((piece, index) =>
    oncePerFrame(({ snapshot }) => portsAround(piece, snapshot.pieces[index])),
  );
  const indexOf = (port: string): number => scene.equipment.findIndex(({ id }) => id === pieceOfPort(port));
  return portsToList(scene).flatMap((name) => {
    const holder = holderOf(scene, name);
    const index = indexOf(holder);
    const [piece, held] = [scene.equipment[indexOf(name)], scene.equipment[index]];
    if (!piece || !held || [piece, held].some(({ id }) => rules.hides(`${id}.motion`))) return [];
    const [port, heldAt] = [nameOfPort(name), nameOfPort(holder)];
    const termsIn = oncePerFrame((frame) => ({ port: motionOf(around[index]?.(frame) ?? [], heldAt) }));
    return PORT_TABLE.map(({ key, unit, reckon }) => ({
      source: `${name}.${key}`,
      group: t("measure.reading.port", { piece: titleOf(piece), port: portInWords(port) }),
      ...nameOf(piece, key),
      unit,
      port,
      read: (frame: Seen) => reckon(termsIn(frame)),
    }));
  });
}
