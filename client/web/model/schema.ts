// What the schema's options say of each kind of equipment, field and topic. proto/facts.proto explains them.
import { type DescField, type DescMessage, ScalarType, create, getOption, merge } from "@bufbuild/protobuf";
import type { Point } from "../base/geometry";
import { typeset } from "../base/units";
import {
  type FieldFacts,
  FieldFactsSchema,
  FieldFacts_MeasureSchema,
  type KindFacts,
  TopicFacts_Topic as Topic,
  TopicFacts_TopicSchema,
  KindFacts_Trait as Trait,
  field as fieldOption,
  kind as kindOption,
  measure as measureOption,
  topic as topicOption,
} from "../proto/facts_pb";
import { type Piece, PieceSchema, type Scene, SceneSchema } from "../proto/scene_pb";

export { Topic, Trait };

/** A message in which no number is left out. */
export type Filled<Spec> = Spec & {
  [Key in keyof Spec as NonNullable<Spec[Key]> extends number ? Key : never]-?: NonNullable<Spec[Key]>;
};

/** A message, by its fields' local names. */
export type Values = Partial<Record<string, unknown>>;

/** Options are decoded at each asking, and drawing asks for every picture. */
export function remembered<Key extends object, Value>(work: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return (key) => {
    if (!known.has(key)) known.set(key, work(key));
    return known.get(key) as Value;
  };
}

/** With those of the measure that it is like. */
export const factsOf = remembered((field: DescField): FieldFacts => {
  const own = getOption(field, fieldOption);
  const facts = getOption(FieldFacts_MeasureSchema.value[own.like], measureOption);
  merge(FieldFactsSchema, facts, own);
  return facts;
});

export const unitOf = (field: DescField): string => typeset(factsOf(field).unit ?? "");

export const isNumber = ({ fieldKind, scalar }: DescField): boolean =>
  fieldKind === "scalar" && scalar !== ScalarType.BOOL && scalar !== ScalarType.STRING;

/** The default of each number. */
export function defaultsOf({ fields }: DescMessage): Values {
  return Object.fromEntries(
    fields.filter(isNumber).map((field) => [field.localName, factsOf(field).usual ?? 0]),
  );
}

/** The fields that are not left out. */
export const givenIn = (message: object = {}): Values =>
  Object.fromEntries(Object.entries(message).filter(([, value]) => value !== undefined));

export const settingsOf = (scene = create(SceneSchema)): Filled<Scene> =>
  ({ ...defaultsOf(SceneSchema), ...givenIn(scene) }) as Filled<Scene>;

/** The field that holds its kind; none if only a newer server knows that. */
export const kindField = ({ kind }: Piece): DescField | undefined =>
  kind.case && PieceSchema.field[kind.case];

const fieldsOfKind = (piece: Piece): DescField[] => kindField(piece)?.message?.fields ?? [];
const valueOf = (piece: Piece, { localName }: DescField): unknown => (piece.kind.value as Values)[localName];

/** What a value's path is within the piece, as rules and edits spell it. */
export const pathIn = (piece: Piece, path: string): string => `${kindField(piece)?.name ?? ""}.${path}`;

const factsOfKind = remembered((kind: DescMessage) => getOption(kind, kindOption));

function kindFacts(piece: Piece): KindFacts | undefined {
  const kind = kindField(piece)?.message;
  return kind && factsOfKind(kind);
}

const traitsOf = remembered((piece: Piece): ReadonlySet<Trait> => {
  const traits = new Set(kindFacts(piece)?.is);
  for (const field of fieldsOfKind(piece).filter((each) => valueOf(piece, each))) {
    for (const trait of factsOf(field).makes) traits.add(trait);
    for (const trait of factsOf(field).unmakes) traits.delete(trait);
  }
  return traits;
});

/** Whether it has any of the traits. */
export const is = (piece: Piece, ...traits: readonly Trait[]): boolean =>
  traits.some((trait) => traitsOf(piece).has(trait));

export const reads = (piece: Piece, topic: Topic): boolean =>
  topic === Topic.MOTION || (kindFacts(piece)?.reads.includes(topic) ?? false);

/** The terms of its mass, each with its field's path in the piece. */
export const massesOf = (piece: Piece): { path: string; kilograms: number }[] =>
  fieldsOfKind(piece).flatMap((field) => {
    const { weighs, usual = 0 } = factsOf(field);
    return weighs
      ? { path: pathIn(piece, field.name), kilograms: weighs * Number(valueOf(piece, field) ?? usual) }
      : [];
  });

/** Where the ends of a flexible piece lie if nothing holds them. */
export const endsOf = ({ kind }: Piece): { aAt?: Point; bAt?: Point } => (kind.value ?? {}) as Values;

/** Those that a rule can name, by that name. */
export const TOPICS_IN_RULES: ReadonlyMap<string, { topic: Topic; tells: readonly Topic[] }> = new Map(
  Object.values(Topic).flatMap((topic) => {
    if (typeof topic === "string") return [];
    const value = TopicFacts_TopicSchema.value[topic];
    const { inRules, tells } = getOption(value, topicOption);
    return inRules ? [[value.name.toLowerCase(), { topic, tells }]] : [];
  }),
);

function fieldAt(
  message: DescMessage | undefined,
  [name, ...rest]: readonly string[],
): DescField | undefined {
  const field = message?.fields.find((each) => each.name === name);
  return rest.length > 0 ? fieldAt(field?.message, rest) : field;
}

/** The topics that are hidden along with a rule's name, which is in lower case. */
export function toldBy(rule: string): readonly Topic[] {
  const [owner, ...path] = rule.split(".");
  const named = TOPICS_IN_RULES.get(path.join("."));
  if (named) return [named.topic, ...named.tells];
  const field = (owner === "scene" ? fieldAt(SceneSchema, path) : undefined) ?? fieldAt(PieceSchema, path);
  return field ? factsOf(field).tells : [];
}
