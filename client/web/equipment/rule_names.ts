// The values and readings that rules can name, and what people call them.
import { type TextKey, t } from "../base/text";
import { FIELD_LABELS, TOPIC_LABELS } from "../generated/labels";
import { titleIn } from "../model/part";
import { TOPICS_IN_RULES, Topic, Trait, is, reads } from "../model/schema";
import type { Piece, Scene } from "../proto/scene_pb";
import { fieldsOf } from "./catalogue";
import { type Field, pathsIn } from "./fields";

export const GRAVITY = "scene.gravity";
export const HAND_FORCE = "scene.hand_force";
export const SURFACES = "scene.surfaces";
export const ENERGY = "scene.energy";

/** What a rule hides a piece's readings by. */
export type TopicName = keyof typeof TOPIC_LABELS;

export const topicLabel = (topic: TopicName): string => t(TOPIC_LABELS[topic].label);

const OF_THE_SCENE = new Map<string, TextKey>([
  [GRAVITY, "equipment.rule.gravity"],
  [HAND_FORCE, "equipment.rule.handForce"],
  [SURFACES, "equipment.rule.surfaces"],
  [ENERGY, "equipment.rule.energy"],
]);

const OF_ANY_PIECE = new Map([
  ["", "equipment.rule.all"],
  ["at", "equipment.rule.place"],
  ["angle_deg", "equipment.rule.angle"],
  ["velocity", "equipment.rule.velocity"],
  ["omega", "equipment.rule.spin"],
  ["name", "equipment.rule.name"],
  ["points", "equipment.rule.points"],
  ["drag", "equipment.rule.drag"],
  ...Object.entries(TOPIC_LABELS).map(([name, { rule }]) => [name, rule] as const),
] as const);

/** The two components of a vector go together. */
export const namesOf = (piece: Piece, field: Field): string[] =>
  pathsIn(piece, field).map((path) => `${piece.id}.${path.replace(/\.[xy]$/, "")}`);

export const valueNames = (piece: Piece): string[] =>
  fieldsOf(piece).flatMap((field) => namesOf(piece, field));

/** A cord has no body whose motion could be read. */
export const topicNames = (piece: Piece): string[] =>
  [...TOPICS_IN_RULES]
    .filter(([, { topic }]) => (topic === Topic.MOTION ? !is(piece, Trait.CORD) : reads(piece, topic)))
    .map(([name]) => `${piece.id}.${name}`);

export const allNames = ({ equipment }: Scene): string[] =>
  equipment.flatMap((piece) => [piece.id, ...valueNames(piece), ...topicNames(piece)]);

/** "mass of mystery". A kind, and a field that is no number, are spelled as the rule has them. */
export function inWords(rule: string, scene: Scene | undefined): string {
  const ofScene = OF_THE_SCENE.get(rule.toLowerCase());
  if (ofScene) return t(ofScene);
  const [id = ""] = rule.split(".");
  const piece = titleIn(scene, id);
  const [, first = "", ...path] = rule.toLowerCase().split(".");
  const whose = id === "*" ? "every" : "one";
  const ofAny = OF_ANY_PIECE.get(first);
  const fullPath = [first, ...path].join(".");
  const ofPiece = FIELD_LABELS[`piece.${fullPath}`]?.noun;
  if (ofPiece) return t("equipment.rule.ownField", { whose, piece, field: t(ofPiece) });
  if (ofAny) return t(ofAny, { whose, piece });
  if (path.length === 0) return t("equipment.rule.values", { whose, piece });
  const noun = FIELD_LABELS[fullPath]?.noun;
  const field = noun ? t(noun) : path.join(" ").replace(/_/g, " ");
  return t("equipment.rule.field", { whose, piece, field, kind: first });
}
