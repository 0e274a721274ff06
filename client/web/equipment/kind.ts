import type { MessageInitShape } from "@bufbuild/protobuf";
import type { Box, Outline, Point, Pose } from "../base/geometry";
import type { TextKey } from "../base/text";
import type { Pen } from "../drawing/pen";
import type { Format } from "../model/accuracy";
import type { Part } from "../model/part";
import type { Filled } from "../model/schema";
import type { PieceReadingTable_Key } from "../proto/reading_table_pb";
import type { PieceReadings } from "../proto/readings_pb";
import type { PieceSchema } from "../proto/scene_pb";
import type { PieceState } from "../proto/snapshot_pb";
import type { Field } from "./fields";
import type { Shaper } from "./shaper";

export type PieceInit = Exclude<MessageInitShape<typeof PieceSchema>, { $typeName: string }>;

export type ReadingKey = Lowercase<keyof typeof PieceReadingTable_Key>;

/** From the back of the bench to the front. */
export const LAYER = {
  table: 0,
  sheet: 1,
  cogwheel: 2,
  wheel: 3,
  rope: 4,
  body: 5,
  link: 6,
  mount: 7,
} as const;

/**
 * What is drawn to hold up a fixed piece: a table's legs, several posts, one stand below, an arm from the side,
 * a bar overhead unless it is low down, or a panel behind it and its neighbours.
 */
export type Support = "legs" | "posts" | "stand" | "arm" | "bar" | "panel";

/** What a drawing can tell of a piece besides its values. */
export interface Known {
  readonly reading?: PieceReadings;
  /** In the newest frame that is shown. */
  readonly state?: PieceState;
  /** The top of its outline, or of a ring gear that it lies in. A tag above that hides neither. */
  readonly top: () => number;
  /** It leaves out figures that a puzzle's player has no use for. */
  readonly isTerse: () => boolean;
  /** It is a wheel in every other plane of a train, counted from its largest wheel. */
  readonly isInOddPlane: boolean;
  readonly joined: (port: string) => boolean;
  /** Whether the scene hides a value or a reading, such as "pulley.mass". For a student it is then 0 or absent. */
  readonly hides: (name: string) => boolean;
  /** The exact value of one of its readings, such as "force", as well as the scene lets that be measured. */
  readonly shown: (key: string, value: number, unit: string, usual?: Format) => string;
}

export type Group = "masses" | "cords" | "supports" | "shapes" | "gears" | "drives";

export interface Sample {
  readonly group: Group;
  readonly name: TextKey;
  /** What its button does. */
  readonly add: TextKey;
  /** Other words that people may look for it by. */
  readonly words: TextKey;
  /** As it lies when it is held at the origin. */
  readonly piece: PieceInit;
  /** What its picture takes in, if that is not just its outline. */
  readonly sight?: Box;
}

/** What the page knows about one kind of equipment beyond the schema. `Spec` is its message in the scene. */
export interface Kind<Spec> {
  /** What it is called in the middle of a phrase. */
  noun(spec: Filled<Spec>): TextKey;
  readonly layer: number;
  readonly support?: Support;
  /** What the tray offers. */
  readonly samples: readonly Sample[];
  /** Where its `at` now is, which its points are measured from, if that is not at its main body. */
  frame?(part: Part, spec: Filled<Spec>): Pose;
  /** For picking it, lighting it up and keeping it in sight. */
  outline(part: Part, spec: Filled<Spec>): Outline;
  ports(part: Part, spec: Filled<Spec>): Readonly<Record<string, Point>>;
  draw(pen: Pen, part: Part, spec: Filled<Spec>, known: Known): void;
  /** What lies in front of the ropes. */
  drawFront?(pen: Pen, part: Part, spec: Filled<Spec>, known: Known): void;

  /** Defaults that follow from its other values. */
  defaults?(spec: Filled<Spec>): Partial<Spec>;
  /** What a message in it starts as, when that is switched on. */
  readonly switchedOn?: Partial<Spec>;
  /** What the inspector shows, if not just the schema's fields. */
  fields?(all: readonly Field[], spec: Filled<Spec>): readonly Field[];
  /** Readings to list before the rest. A graph of it starts with the first. */
  readonly firstReadings?: readonly ReadingKey[];

  /** It collides, and so can have friction with another piece. */
  readonly rubs?: true;
  /** With these values it does not, after all. */
  meetsNothing?(spec: Filled<Spec>): boolean;
  /** It can be set at an angle, though that is not worth measuring. */
  readonly aims?: true;
  /** It only shows its name, and there is nothing to measure of it. */
  readonly writing?: true;
  /** It is not started with a spin. */
  readonly startsLevel?: true;
  /** It runs along its length, so a ruler is laid that way. */
  readonly slides?: true;
  /** It stores spring energy. */
  elastic?(spec: Filled<Spec>): boolean;
  /** A cord bends round its corners, and cannot be wound on it. */
  readonly cornered?: true;
  /** The port that bears its whole load, which labels keep clear of. */
  readonly loadPort?: string;
  /** How it is drawn and reshaped by hand. */
  readonly shaper?: Shaper<Spec>;
  /** What it fires from a port, and the button that loads that. */
  readonly ammunition?: { readonly port: string; readonly load: TextKey; readonly piece: PieceInit };
  /** Of a toothed piece. */
  pitchRadius?(spec: Filled<Spec>): number;
  /** Of a cord: the pieces that it is laid round, in order. */
  laidRound?(spec: Filled<Spec>): readonly string[];
}
