// Everything that can be read off a frame. Up, right and anticlockwise are positive.
import { type Point, TURN, distance } from "../../base/geometry";
import { kindOf } from "../../equipment/catalogue";
import { GRAVITY, type ReadingKind } from "../../equipment/rule_names";
import { pieceOfPort } from "../../model/part";
import type { Rulebook } from "../../model/rules";
import type { BenchFrame } from "../../net/frame";
import { type Energy, Force_Kind, type PieceReadings } from "../../proto/readings_pb";
import type { Piece, Scene } from "../../proto/scene_pb";
import type { BodyState, RopeState } from "../../proto/snapshot_pb";
import { resultant, sizeOf } from "./forces";

/** A number that can be shown, graphed or put in a table. */
export interface Quantity {
  /** "piece.key"; the piece is empty for the bench's own. Tables store it, so it must never change. */
  readonly source: string;
  /** Whose it is, in words. */
  readonly group: string;
  readonly name: string;
  readonly unit: string;
}

export interface Reading extends Quantity {
  /** What a scene's rules hide it by. */
  readonly kind?: ReadingKind;
  /** Only for frames with the scene and the routes that the reading was listed for. */
  read(frame: BenchFrame): number | undefined;
}

export const BENCH = "Whole bench";
export const labelOf = ({ group, name }: Quantity): string => `${group}: ${name}`;

interface PieceNow {
  readonly body?: BodyState;
  readonly rope?: RopeState;
  readonly own?: PieceReadings;
}

type Row = readonly [key: string, name: string, unit: string, read: (now: PieceNow) => number | undefined];

/** By key. The rest are motion. */
const KINDS: readonly [RegExp, ReadingKind | undefined][] = [
  [/^(a[xy]?|net_f(orce|x|y)|normal|friction)$/, "acceleration"],
  [/^(tension_|strand)/, "tension"],
  [/^force$/, "force"],
  [/^torque$/, "torque"],
  [/^work$/, "work"],
  [/^stretch$/, "stretch"],
  [/^length$/, undefined],
];

const kindOfReading = (key: string): ReadingKind | undefined =>
  (KINDS.find(([keys]) => keys.test(key)) ?? [key, "motion"])[1];

/** The server spreads an impact over the time since the frame before, in these and all that follows from them. */
export const takesImpacts = (source: string): boolean =>
  /\.(a[xy]?|net_f[xy]|normal|friction|tension_[ab]|strand\d+|(\w+_)?force|torque)$/.test(source);

export const isCounter = (source: string): boolean => source.endsWith(".turns");

const DEGREES = 360 / TURN;
/** A strand starts on the rim that it leaves, to within this many metres. */
const ON_RIM = 1e-3;

/** The mass that the piece's forces move; undefined if it stays in place. */
function movingMass({ kind }: Piece): number | undefined {
  if (kind.case === "weight" || kind.case === "block") return kind.value.mass;
  if (kind.case === "cart") return kind.value.mass + 2 * kind.value.wheelMass;
  return kind.case === "pulley" && kind.value.movable ? kind.value.mass : undefined;
}

export const isWheel = ({ kind }: Piece): boolean => kind.case === "pulley" || kind.case === "cogwheel";
export const travels = (piece: Piece): boolean =>
  movingMass(piece) !== undefined || piece.kind.case === "puller";
export const speedOf = ({ vx, vy }: BodyState): number => Math.hypot(vx, vy);

const TRAVEL: readonly Row[] = [
  ["vy", "vertical velocity", "m/s", ({ body }) => body?.vy],
  ["vx", "horizontal velocity", "m/s", ({ body }) => body?.vx],
  ["speed", "speed", "m/s", ({ body }) => body && speedOf(body)],
  ["y", "height", "m", ({ body }) => body?.y],
  ["x", "horizontal position", "m", ({ body }) => body?.x],
];

const ANGLE: Row = ["angle_deg", "angle", "°", ({ body }) => body && body.angle * DEGREES];
const TORQUE: Row = ["torque", "torque", "N·m", ({ own }) => own?.torque];
const OMEGA: Row = ["omega", "angular velocity", "rad/s", ({ body }) => body?.omega];

const UNKNOWN: Point = { x: NaN, y: NaN };

function dynamics(mass: number, rules: Rulebook): Row[] {
  // The server takes a whole diagram out if it would give a secret away, and that is no balance of forces.
  const net = ({ own }: PieceNow, kind?: Force_Kind): Point =>
    rules.keepsSecrets && !own?.forces.length
      ? UNKNOWN
      : resultant(own?.forces.filter((force) => kind === undefined || force.kind === kind) ?? []);
  return [
    ["a", "acceleration", "m/s²", (now) => sizeOf(net(now)) / mass],
    ["ay", "vertical acceleration", "m/s²", (now) => net(now).y / mass],
    ["ax", "horizontal acceleration", "m/s²", (now) => net(now).x / mass],
    ["net_force", "net force", "N", (now) => sizeOf(net(now))],
    ["net_fx", "horizontal net force", "N", (now) => net(now).x],
    ["net_fy", "vertical net force", "N", (now) => net(now).y],
    ["normal", "normal force", "N", (now) => sizeOf(net(now, Force_Kind.NORMAL))],
    ["friction", "friction", "N", (now) => sizeOf(net(now, Force_Kind.FRICTION))],
    ["px", "horizontal momentum", "kg·m/s", ({ body }) => body && mass * body.vx],
    ["py", "vertical momentum", "kg·m/s", ({ body }) => body && mass * body.vy],
  ];
}

const spin = ({ angleDeg }: Piece): Row[] => [
  ["rpm", "rotation rate", "rpm", ({ body }) => body && (body.omega * 60) / TURN],
  ["turns", "turn counter", "turns", ({ body }) => body && body.angle / TURN - angleDeg / 360],
  TORQUE,
  OMEGA,
];

/** The piece on a port, if there is one. */
export function tiedTo({ connections }: Scene, port: string): string | undefined {
  const link = connections.find(({ a, b }) => a === port || b === port);
  return link && pieceOfPort(link.a === port ? link.b : link.a);
}

/** The server lists only taut strands, so a span is found by the rims that it joins. */
function spanTension({ rope, own }: PieceNow, span: number): number {
  const route = rope?.route ?? [];
  const onRim = (point: Point | undefined, index: number): boolean => {
    const bend = route[index % route.length];
    return !!point && !!bend && Math.abs(distance(bend, point) - Math.abs(bend.radius)) < ON_RIM;
  };
  return own?.strands.find(({ from, to }) => onRim(from, span) && onRim(to, span + 1))?.tension ?? 0;
}

function ropeRows(id: string, loop: boolean, scene: Scene, { route }: RopeState): Row[] {
  const wheels = route.map(({ piece }) => piece);
  const [a, b] = ["a", "b"].map((end) => tiedTo(scene, `${id}.${end}`) ?? `end ${end}`);
  const spanName = (span: number): string => `from ${wheels[span]} to ${wheels[(span + 1) % wheels.length]}`;
  const [first, last] = loop ? [spanName(0), spanName(wheels.length - 1)] : [`at ${a}`, `at ${b}`];
  const inner = wheels.slice(1, loop ? -1 : -2).map((_, index): Row => {
    const span = index + 1;
    return [`strand${span}`, `tension ${spanName(span)}`, "N", (now) => spanTension(now, span)];
  });
  return [
    ["tension_a", `tension ${first}`, "N", ({ own }) => own?.tensionA],
    ...inner,
    ["tension_b", `tension ${last}`, "N", ({ own }) => own?.tensionB],
    ["length", "length", "m", ({ rope }) => rope?.length],
  ];
}

/** The first is what a graph of the piece starts with. */
function rowsOf(piece: Piece, scene: Scene, { rope }: PieceNow, rules: Rulebook): Row[] {
  const { kind } = piece;
  if (kind.case === "rope") return rope ? ropeRows(piece.id, kind.value.loop, scene, rope) : [];
  const mass = movingMass(piece);
  const unweighed = ["mass", "wheel_mass"].some((field) =>
    rules.hides(`${piece.id}.${kind.case ?? ""}.${field}`),
  );
  const pulls = kind.case === "spring" || kind.case === "forceMeter" || kind.case === "puller";
  return [
    ...(kind.case === "lever" ? [ANGLE, TORQUE, OMEGA] : []),
    ...(isWheel(piece) ? spin(piece) : []),
    ["stretch", "extension", "m", ({ own }) => own?.stretch],
    ["force", pulls ? "force" : "force on the mount", "N", ({ own }) => own?.force],
    ["work", "work done", "J", ({ own }) => own?.work],
    ...(travels(piece) ? TRAVEL : []),
    ...(mass && !unweighed && !rules.hides(GRAVITY) ? dynamics(mass, rules) : []),
    ...(mass !== undefined && kindOf(piece).turns ? [ANGLE] : []),
  ];
}

export function pieceReadings(
  frame: Pick<BenchFrame, "scene" | "snapshot" | "readings">,
  rules: Rulebook,
): Reading[] {
  return frame.scene.equipment.flatMap((piece, index) => {
    const now = ({ snapshot, readings }: typeof frame): PieceNow => {
      const state = snapshot.pieces[index];
      return { body: state?.bodies[0], rope: state?.rope, own: readings.pieces[index] };
    };
    return rowsOf(piece, frame.scene, now(frame), rules)
      .filter(([, , , read]) => read(now(frame)) !== undefined)
      .map(([key, name, unit, read]) => ({
        source: `${piece.id}.${key}`,
        group: piece.id,
        name,
        unit,
        kind: kindOfReading(key),
        read: (later: BenchFrame) => read(now(later)),
      }))
      .filter(({ kind }) => !kind || !rules.hides(`${piece.id}.${kind}`));
  });
}

/** `zero` gives the gravitational energy that counts as none. */
export function energyReadings(zero: () => number, withLedger: boolean): Reading[] {
  const joules = (key: string, name: string, read: (energy: Energy) => number | undefined): Reading => ({
    source: `.${key}`,
    group: BENCH,
    name,
    unit: "J",
    read: ({ readings: { energy } }) => energy && read(energy),
  });
  const mechanical = ({ kinetic, gravitational, spring }: Energy): number =>
    kinetic + gravitational - zero() + spring;
  const ledger = [
    joules("thermal", "thermal energy", ({ thermal }) => thermal),
    joules("total", "total energy", (energy) => mechanical(energy) + (energy.thermal ?? NaN)),
    joules("work", "work put in", ({ work }) => work),
  ];
  return [
    joules("kinetic", "kinetic energy", ({ kinetic }) => kinetic),
    joules("gravitational", "gravitational energy", ({ gravitational }) => gravitational - zero()),
    joules("spring", "spring energy", ({ spring }) => spring),
    joules("energy", "mechanical energy", mechanical),
    ...(withLedger ? ledger : []),
  ];
}
