import type { MessageInitShape } from "@bufbuild/protobuf";
import type { Outline, Point } from "../base/geometry";
import type { Pen } from "../drawing/pen";
import type { Part } from "../model/part";
import type { PieceReadings } from "../proto/readings_pb";
import type { PieceSchema } from "../proto/scene_pb";

export type PieceInit = Exclude<MessageInitShape<typeof PieceSchema>, { $typeName: string }>;

/** From the back of the bench to the front. */
export const LAYER = { table: 0, cogwheel: 1, wheel: 2, rope: 3, body: 4, mount: 5 } as const;

/** A value that the inspector shows and edits. `paths` names what it sets, as the schema spells it. */
export type Field<Spec> = { readonly label: string; readonly paths: readonly string[] } & (
  | {
      readonly unit: string;
      readonly whole?: boolean;
      get(spec: Spec): number;
      set(spec: Spec, value: number): void;
    }
  | { readonly unit: string; list(spec: Spec): number[]; setList(spec: Spec, values: number[]): void }
  | { isOn(spec: Spec): boolean; turn(spec: Spec, on: boolean): void }
);

/** What a drawing can tell of a piece besides its values. */
export interface Known {
  readonly reading?: PieceReadings;
  readonly joined: (port: string) => boolean;
  /** Whether the scene hides a value or a reading, such as "pulley.mass". For a student it is then 0 or absent. */
  readonly hides: (name: string) => boolean;
}

/** All that the page knows about one kind of equipment. `Spec` is its message in the scene. */
export interface Kind<Spec> {
  readonly name: string;
  readonly layer: number;
  /** What the tray offers, with the piece's position at the origin. */
  readonly samples: readonly { readonly name: string; readonly piece: PieceInit }[];
  /** Whether turning the piece makes any difference. */
  readonly turns?: boolean;
  /** Whether it has a starting velocity, and a starting spin. */
  starts?(spec: Spec): { velocity?: boolean; spin?: boolean };
  /** Whether it collides, and so can have friction with another piece. */
  readonly rubs?: boolean;
  /** Whether pulling on it moves nothing. */
  readonly fixed?: boolean;
  fields(spec: Spec): readonly Field<Spec>[];
  /** For picking it, lighting it up and keeping it in sight. */
  outline(part: Part, spec: Spec): Outline;
  ports(part: Part, spec: Spec): Readonly<Record<string, Point>>;
  draw(pen: Pen, part: Part, spec: Spec, known: Known): void;
  /** What lies in front of the ropes. */
  drawFront?(pen: Pen, part: Part, spec: Spec, known: Known): void;
}

type NumberKey<Spec> = {
  [Key in keyof Spec]-?: NonNullable<Spec[Key]> extends number ? Key : never;
}[keyof Spec];

export const schemaName = (name: string): string => name.replace(/[A-Z]/g, "_$&").toLowerCase();

/** A field that is one number of the message, with the value that stands while it is unset. */
export function numberField<Spec>(key: NumberKey<Spec>, label: string, unit: string, unset = 0): Field<Spec> {
  return {
    label,
    unit,
    paths: [schemaName(String(key))],
    get: (spec) => (spec[key] as number | undefined) ?? unset,
    set: (spec, value) => Object.assign(spec as object, { [key]: value }),
  };
}
