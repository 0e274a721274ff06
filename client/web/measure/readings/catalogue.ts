// Everything that can be read off a frame. Up, right and anticlockwise are positive.
import { create } from "@bufbuild/protobuf";
import { type Point, distance } from "../../base/geometry";
import { t } from "../../base/text";
import { isApparatus, kindOf } from "../../equipment/catalogue";
import type { ReadingKey } from "../../equipment/kind";
import type { TopicName } from "../../equipment/rule_names";
import { titleOf } from "../../model/part";
import type { Rulebook } from "../../model/rules";
import { TOPICS_IN_RULES, Topic, Trait, is, reads } from "../../model/schema";
import type { BenchFrame } from "../../net/frame";
import { EnergySchema } from "../../proto/readings_pb";
import type { Piece, Scene } from "../../proto/scene_pb";
import type { BodyState } from "../../proto/snapshot_pb";
import { isMassive, lumpsOf, massesAbout } from "./masses";
import { type Named, OF_THE_BENCH, endName, nameOf, spanName } from "./names";
import { BENCH_TABLE, type BenchKey, PIECE_TABLE, type Row, type Terms } from "./reckoning";

/** A number that can be shown, graphed or put in a table. */
export interface Quantity extends Named {
  /** "piece.key" or "piece.port.key"; the piece is empty for the bench's own. Tables store it, so it must never change. */
  readonly source: string;
  /** Whose it is, in words. */
  readonly group: string;
  readonly unit: string;
  /** If it is of one of the piece's ports. */
  readonly port?: string;
}

/** All that readings are taken from. */
export type Seen = Pick<BenchFrame, "scene" | "snapshot" | "readings">;

export interface Reading extends Quantity {
  /** What a scene's rules hide it by. */
  readonly topic?: TopicName;
  /** Only for frames with the scene and the routes that the reading was listed for. */
  read(frame: Seen): number | undefined;
}

/** For what several readings share. */
export function oncePerFrame<Value>(work: (frame: Seen) => Value): (frame: Seen) => Value {
  let last: { frame: Seen; value: Value } | undefined;
  return (frame) => (last?.frame === frame ? last : (last = { frame, value: work(frame) })).value;
}

export const wholeBench = (): string => t("measure.reading.wholeBench");
export const labelOf = ({ group, name }: Quantity): string => t("measure.reading.label", { group, name });

const JOLTED = [Topic.ACCELERATION, Topic.TENSION, Topic.FORCE, Topic.TORQUE];
const JOLTED_KEYS = PIECE_TABLE.filter(({ tells }) => tells.some((topic) => JOLTED.includes(topic))).map(
  ({ key }) => key,
);
const JOLTED_SOURCE = new RegExp(`\\.(${JOLTED_KEYS.join("|")}|strand\\d+|hand\\d+_force)$`);

/** The server spreads an impact over the time since the frame before, in forces and all that follows from them. */
export const takesImpacts = (source: string): boolean => JOLTED_SOURCE.test(source);

export const isCounter = (source: string): boolean => source.endsWith(".turns");

export const speedOf = ({ vx, vy }: BodyState): number => Math.hypot(vx, vy);

/** A strand starts on the rim that it leaves, to within this many metres. */
const ON_RIM = 1e-3;

/** As the server judges a table's column. */
const givesAway = ({ tells }: Row, hidden: readonly Topic[]): boolean =>
  tells.some((topic) => hidden.includes(topic));

/** The server lists only taut strands, so a span is found by the rims that it joins. */
function spanTension({ rope, own }: Terms, span: number): number {
  const route = rope?.route ?? [];
  const onRim = (point: Point | undefined, index: number): boolean => {
    const bend = route[index % route.length];
    return !!point && !!bend && Math.abs(distance(bend, point) - Math.abs(bend.radius)) < ON_RIM;
  };
  return own?.strands.find(({ from, to }) => onRim(from, span) && onRim(to, span + 1))?.tension ?? 0;
}

const ruledTopic = ({ tells }: Row): [string, { topic: Topic }] | undefined =>
  [...TOPICS_IN_RULES].find(([, { topic }]) => tells.includes(topic));

/** The first is what a graph of the piece starts with. */
function rowsFor(piece: Piece): Row<ReadingKey>[] {
  const first = kindOf(piece).firstReadings ?? [];
  // How fast a block tips over matters less than how it travels.
  const last: ReadingKey | false = is(piece, Trait.TILTS) && "omega";
  const rank = ({ key }: Row<ReadingKey>): number =>
    first.includes(key) ? first.indexOf(key) : first.length + Number(key === last);
  // Where a fixed piece has been put can fill a column too.
  const isPlace = (key: ReadingKey): boolean =>
    (key === "x" || key === "y") && is(piece, Trait.MOUNTED) && isApparatus(piece);
  const own = PIECE_TABLE.filter(({ shownFor }) => is(piece, ...shownFor));
  const place = PIECE_TABLE.filter((row) => isPlace(row.key) && !own.includes(row));
  return own
    .filter((row) => reads(piece, ruledTopic(row)?.[1].topic ?? Topic.MOTION))
    .sort((a, b) => rank(a) - rank(b))
    .concat(place);
}

/** A cord's strands come between its two ends. */
function namedRows(piece: Piece, scene: Scene, { rope }: Terms): (Row & Named)[] {
  const wheels = rope?.route.map((bend) => bend.piece) ?? [];
  return rowsFor(piece).flatMap((row): (Row & Named)[] => {
    if (row.key === "tension_b") return [{ ...row, ...endName(piece, scene, wheels, "b") }];
    if (row.key !== "tension_a") return [{ ...row, ...nameOf(piece, row.key) }];
    const strands = wheels.slice(1, is(piece, Trait.CLOSED) ? -1 : -2).map((_, index) => {
      const span = index + 1;
      const reckon = (terms: Terms): number => spanTension(terms, span);
      return { ...row, key: `strand${span}`, ...spanName(scene, wheels, span), reckon };
    });
    return [{ ...row, ...endName(piece, scene, wheels, "a") }, ...strands];
  });
}

export function pieceReadings(frame: Seen, rules: Rulebook): Reading[] {
  return frame.scene.equipment.flatMap((piece, index) => {
    const hidden = rules.topicsHidden(piece.id);
    const weighs = isMassive(piece) && !hidden.includes(Topic.MOMENTUM);
    const termsIn = oncePerFrame(({ snapshot, readings }): Terms => {
      const [state, own] = [snapshot.pieces[index], readings.pieces[index]];
      // The server takes a whole diagram out if it would give a secret away, and that is no balance of forces.
      const forces = rules.keepsSecrets && !own?.forces.length ? undefined : (own?.forces ?? []);
      const moving = weighs ? massesAbout("own", lumpsOf(piece, state, own)) : undefined;
      const { bodies, rope, timing } = state ?? {};
      return { piece, body: bodies?.[0], rope, timing, own, moving, forces };
    });
    return namedRows(piece, frame.scene, termsIn(frame))
      .filter((row) => row.reckon(termsIn(frame)) !== undefined && !givesAway(row, hidden))
      .map((row) => ({
        source: `${piece.id}.${row.key}`,
        group: titleOf(piece),
        name: row.name,
        short: row.short,
        unit: row.unit,
        topic: ruledTopic(row)?.[0] as TopicName | undefined,
        read: (later: Seen) => row.reckon(termsIn(later)),
      }));
  });
}

const ofTheBench = ({ key, unit }: Row<BenchKey>): Quantity => ({
  source: `.${key}`,
  group: wholeBench(),
  name: t(OF_THE_BENCH[key]),
  unit,
});

/** The momentum and the centre of mass. */
export function totalReadings(frame: Seen, rules: Rulebook): Reading[] {
  const termsIn = oncePerFrame(({ scene, snapshot, readings }: Seen): Terms => {
    const lumps = scene.equipment.flatMap((piece, at) =>
      lumpsOf(piece, snapshot.pieces[at], readings.pieces[at]),
    );
    return { all: massesAbout("origin", lumps) };
  });
  const hidden = rules.topicsHidden();
  return BENCH_TABLE.filter((row) => row.reckon(termsIn(frame)) !== undefined && !givesAway(row, hidden)).map(
    (row) => ({ ...ofTheBench(row), read: (later) => row.reckon(termsIn(later)) }),
  );
}

/** `zero` gives the gravitational energy that counts as none. */
export function energyReadings(zero: () => number, withLedger: boolean): Reading[] {
  const known = create(EnergySchema, withLedger ? { thermal: 0, work: 0 } : {});
  return BENCH_TABLE.filter(({ reckon }) => reckon({ energy: known }) !== undefined).map((row) => ({
    ...ofTheBench(row),
    read: ({ readings: { energy } }) =>
      energy && row.reckon({ energy: { ...energy, gravitational: energy.gravitational - zero() } }),
  }));
}
