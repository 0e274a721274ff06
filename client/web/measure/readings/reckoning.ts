// Works out the formulas of proto/reading_table.proto.
import { type DescEnum, type DescMessage, getOption } from "@bufbuild/protobuf";
import { typeset } from "../../base/units";
import type { ReadingKey } from "../../equipment/kind";
import type { Topic, Trait, Values } from "../../model/schema";
import { type ReadingFacts, reading } from "../../proto/facts_pb";
import {
  type BenchReadingTable_Key,
  BenchReadingTable_KeySchema,
  PieceReadingTable_KeySchema,
  type PortReadingTable_Key,
  PortReadingTable_KeySchema,
} from "../../proto/reading_table_pb";
import {
  type Energy,
  EnergySchema,
  type Force,
  Force_KindSchema,
  type PieceReadings,
  PieceReadingsSchema,
} from "../../proto/readings_pb";
import { type Piece, PieceSchema } from "../../proto/scene_pb";
import {
  type BodyState,
  BodyStateSchema,
  type RopeState,
  RopeStateSchema,
  type Timing,
  TimingSchema,
} from "../../proto/snapshot_pb";
import { resultant } from "./forces";
import type { Masses } from "./masses";

/** What the terms of a formula stand for, at one instant. */
export interface Terms {
  readonly piece?: Piece;
  readonly body?: BodyState;
  readonly rope?: RopeState;
  readonly own?: PieceReadings;
  readonly energy?: Energy;
  /** Of the piece and of the whole bench, if they may be known. */
  readonly moving?: Masses;
  readonly all?: Masses;
  readonly timing?: Timing;
  readonly port?: Pick<BodyState, "x" | "y" | "vx" | "vy">;
  /** Its free-body diagram, unless that has been taken out. */
  readonly forces?: readonly Force[];
}

/** Undefined if there is no such reading, and NaN while it is withheld. */
export type Reckon = (terms: Terms) => number | undefined;

export interface Row<Key extends string = string> {
  readonly key: Key;
  readonly unit: string;
  readonly tells: readonly Topic[];
  readonly shownFor: readonly Trait[];
  readonly reckon: Reckon;
}

const MESSAGES: Partial<Record<string, DescMessage>> = {
  piece: PieceSchema,
  body: BodyStateSchema,
  rope: RopeStateSchema,
  own: PieceReadingsSchema,
  energy: EnergySchema,
  timing: TimingSchema,
  port: BodyStateSchema,
};

function sumOfForces(source: string, axis: "x" | "y"): Reckon {
  const wanted = Force_KindSchema.values.find(({ name }) => name.toLowerCase() === source)?.number;
  const isWanted = ({ kind }: { kind: number }): boolean => wanted === undefined || kind === wanted;
  return ({ moving, forces }) => moving?.mass && (forces ? resultant(forces.filter(isWanted))[axis] : NaN);
}

function measured(source: string, name: string): Reckon {
  if (source === "moving" || source === "all") return (terms) => terms[source]?.[name as keyof Masses];
  const field = MESSAGES[source]?.fields.find((each) => each.name === name);
  if (!field) return sumOfForces(source, name as "x" | "y");
  return (terms) => {
    const value = (terms[source as keyof Terms] as Values | undefined)?.[field.localName];
    // A gate has all its readings from the start, though they are blank until enough has passed.
    return value === undefined && source !== "timing" ? undefined : Number(value);
  };
}

/** It is absent if either of its terms is. */
const joined =
  (join: (a: number, b: number) => number) =>
  (left: Reckon, right: Reckon): Reckon =>
  (terms) => {
    const [a, b] = [left(terms), right(terms)];
    return a === undefined || b === undefined ? undefined : join(a, b);
  };

function tableOf<Key extends string>({ values }: DescEnum): Row<Key>[] {
  const table = new Map(values.map((value) => [value.name.toLowerCase(), getOption(value, reading)]));
  const term = (name: string): Reckon => {
    const [source = "", field] = name.split(".");
    if (field) return measured(source, field);
    const other = table.get(name);
    const constant = name === "pi" ? Math.PI : Number(name);
    return other ? formula(other) : () => constant;
  };
  const formula = ({ sum, size, less, times, per }: ReadingFacts): Reckon => {
    const steps = [
      [less, joined((a, b) => a - b)],
      [times, joined((a, b) => a * b)],
      [per, joined((a, b) => a / b)],
    ] as const;
    const whole =
      size.length > 0
        ? size.map(term).reduce(joined(Math.hypot))
        : sum.map(term).reduce(joined((a, b) => a + b));
    return steps.reduce((soFar, [name, step]) => (name ? step(soFar, term(name)) : soFar), whole);
  };
  return Array.from(table, ([key, facts]) => {
    const { unit, tells, shownFor } = facts;
    return { key: key as Key, unit: typeset(unit), tells, shownFor, reckon: formula(facts) };
  });
}

export type BenchKey = Lowercase<keyof typeof BenchReadingTable_Key>;

export const PIECE_TABLE = tableOf<ReadingKey>(PieceReadingTable_KeySchema);
export const PORT_TABLE = tableOf<Lowercase<keyof typeof PortReadingTable_Key>>(PortReadingTable_KeySchema);
export const BENCH_TABLE = tableOf<BenchKey>(BenchReadingTable_KeySchema);
