// The values of a piece that the inspector shows and edits, as the schema has them.
import { type DescField, type DescMessage, ScalarType, create } from "@bufbuild/protobuf";
import type { TextKey } from "../base/text";
import { FIELD_LABELS } from "../generated/labels";
import { type Values, defaultsOf, factsOf, givenIn, pathIn, unitOf } from "../model/schema";
import { DragSchema, type Piece, PieceSchema, VecSchema } from "../proto/scene_pb";

interface Holding<Value> {
  readonly label: TextKey;
  /** What it sets within the kind, as the schema spells it. */
  readonly paths: readonly string[];
  /** Its paths, and what `set` changes, are the piece's own and not its kind's. */
  readonly ofPiece?: boolean;
  /** Whether rules can hide it. */
  readonly secret?: boolean;
  readonly value: Value;
  /** Changes a copy of the kind's message. */
  set(spec: Values, value: Value): void;
}

export type Field =
  // One with words for `none` can be left out, and is then 0.
  | (Holding<number> & { type: "number"; noun: TextKey; unit: string; whole: boolean; none?: TextKey })
  | (Holding<number[]> & { type: "list"; unit: string })
  | (Holding<number> & { type: "choice"; options: readonly (readonly [number, TextKey])[] })
  | (Holding<boolean> & { type: "switch" });

/** A message within a kind's, or that itself. */
interface Nest {
  readonly schema: Pick<DescMessage, "fields">;
  readonly values: Values;
  readonly path: readonly string[];
  /** The field whose unit and secrecy the parts of a vector share. */
  readonly vector?: DescField;
  /** Finds it in a copy of the kind's message. */
  readonly within: (spec: Values) => Values;
}

function nested({ values, path, within }: Nest, field: DescField, schema: DescMessage): Nest {
  return {
    schema,
    values: { ...defaultsOf(schema), ...givenIn(values[field.localName] ?? {}) },
    path: [...path, field.name],
    vector: schema === VecSchema ? field : undefined,
    within: (spec) => (within(spec)[field.localName] ??= create(schema)),
  };
}

/** Those that have labels under `owner`. `values` has its defaults filled in, and `switchedOn` what a message starts as. */
export function schemaFields(
  owner: string,
  schema: Nest["schema"],
  values: Values,
  switchedOn: Values = {},
): Field[] {
  const fieldsFor = (nest: Nest, field: DescField): Field[] => {
    const { message, localName } = field;
    const inner = field.fieldKind === "message" ? fieldsIn(nested(nest, field, field.message)) : [];
    const path = [...nest.path, field.name].join(".");
    const labels = FIELD_LABELS[`${owner}.${path}`];
    if (!labels) return inner;

    const { label, noun, none, options } = labels;
    const value = nest.values[localName];
    const unit = unitOf(nest.vector ?? field);
    const set = (spec: Values, changed: unknown): void => void (nest.within(spec)[localName] = changed);
    const common = { label, paths: [path], secret: factsOf(nest.vector ?? field).secret, set };
    if (message) {
      const turn = (spec: Values, on: boolean): void =>
        set(spec, on ? (switchedOn[localName] ?? create(message)) : undefined);
      return [{ ...common, type: "switch", value: Boolean(value), set: turn }, ...(value ? inner : [])];
    }
    if (options) return [{ ...common, type: "choice", value: Number(value), options }];
    if (field.fieldKind === "list") return [{ ...common, type: "list", value: value as number[], unit }];
    if (!noun) return [{ ...common, type: "switch", value: Boolean(value) }];
    const whole = field.scalar === ScalarType.UINT32;
    const put = (spec: Values, number: number): void => set(spec, none && number === 0 ? undefined : number);
    return [{ ...common, type: "number", value: Number(value), noun, unit, whole, none, set: put }];
  };

  // What a switch unfolds comes last, so that nothing moves when it does.
  const unfolds = ({ message }: DescField): number => Number(message !== undefined && message !== VecSchema);
  const fieldsIn = (nest: Nest): Field[] =>
    [...nest.schema.fields]
      .sort((a, b) => unfolds(a) - unfolds(b))
      .flatMap((field) => fieldsFor(nest, field));

  return fieldsIn({ schema, values, path: [], within: (spec) => spec });
}

const NEW_DRAG = create(DragSchema, { quadratic: 0.1 });

export const dragFields = ({ drag }: Piece): Field[] =>
  schemaFields("piece", { fields: [PieceSchema.field.drag] }, { drag }, { drag: NEW_DRAG }).map((field) => ({
    ...field,
    ofPiece: true,
  }));

/** As rules and edits spell them. */
export const pathsIn = (piece: Piece, { paths, ofPiece }: Field): string[] =>
  paths.map((path) => (ofPiece ? path : pathIn(piece, path)));

/** Those of the fields that are, or are part of, one of these. */
export const only = (fields: readonly Field[], ...names: string[]): Field[] =>
  fields.filter(({ paths }) => paths.some((path) => names.includes(path.split(".", 1).join())));

export const without = (fields: readonly Field[], ...names: string[]): Field[] =>
  fields.filter((field) => only([field], ...names).length === 0);
