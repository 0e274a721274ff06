// The values of a scene that a slider can set, as a list to choose from.
import { type TextKey, t } from "../base/text";
import { canTurn, fieldsOf, kindOf, specOf, startsOf } from "../equipment/catalogue";
import { pathsIn } from "../equipment/fields";
import { GRAVITY, SURFACES } from "../equipment/rule_names";
import { type Quantity, wholeBench } from "../measure/readings/catalogue";
import { portInWords, titleIn, titleOf } from "../model/part";
import { Trait, is, pathIn } from "../model/schema";
import type { NamedPoint, Piece, Scene, Surface } from "../proto/scene_pb";

type Row = readonly [path: string, noun: TextKey, unit: string];

const PLACE: readonly Row[] = [
  ["at.x", "measure.reading.x", "m"],
  ["at.y", "measure.reading.y", "m"],
];
const VELOCITY: readonly Row[] = [
  ["velocity.x", "measure.reading.vx", "m/s"],
  ["velocity.y", "measure.reading.vy", "m/s"],
];
const CONTACT: readonly Row[] = [
  ["static_friction", "model.field.staticFriction", ""],
  ["kinetic_friction", "model.field.kineticFriction", ""],
  ["restitution", "model.field.bounce", ""],
];

const listed = (owner: string, group: string, rows: readonly Row[]): Quantity[] =>
  rows.map(([path, noun, unit]) => ({ source: `${owner}.${path}`, group, name: t(noun), unit }));

function ofWraps(piece: Piece, scene: Scene): Quantity[] {
  const wheels = kindOf(piece).laidRound?.(specOf(piece));
  return [...new Set(wheels)].map((wheel) => ({
    source: `${piece.id}.${pathIn(piece, "around")}.${wheel}.turns`,
    group: titleOf(piece),
    name: t("board.cord.turns", { wheel: titleIn(scene, wheel) }),
    unit: "",
  }));
}

function ofPiece(piece: Piece): Quantity[] {
  const rows = fieldsOf(piece).flatMap((field): Row[] => {
    const [path, ...others] = pathsIn(piece, field);
    return field.type === "number" && path && others.length === 0 ? [[path, field.noun, field.unit]] : [];
  });
  const starts = startsOf(piece);
  if (is(piece, Trait.CORD) && !is(piece, Trait.CLOSED))
    rows.push([pathIn(piece, "length"), "measure.reading.length", "m"]);
  if (!is(piece, Trait.FLEXIBLE)) rows.push(...PLACE);
  if (canTurn(piece)) rows.push(["angle_deg", "measure.reading.angleDeg", "°"]);
  if (starts.velocity) rows.push(...VELOCITY);
  if (starts.spin) rows.push(["omega", "measure.reading.omega", "rad/s"]);
  const ofPoint = ({ name }: NamedPoint): Quantity[] =>
    listed(
      `${piece.id}.points.${name}`,
      t("measure.reading.port", { piece: titleOf(piece), port: portInWords(name) }),
      PLACE,
    );
  return [...listed(piece.id, titleOf(piece), rows), ...piece.points.flatMap(ofPoint)];
}

export function targetsIn(scene?: Scene): Quantity[] {
  const ofPair = ({ a, b }: Surface): Quantity[] =>
    listed(
      `${SURFACES}.${a}.${b}`,
      t("plans.sliders.pair", { a: titleIn(scene, a), b: titleIn(scene, b) }),
      CONTACT,
    );
  return [
    ...(scene?.equipment.flatMap((piece) => [...ofPiece(piece), ...ofWraps(piece, scene)]) ?? []),
    ...(scene?.surfaces.flatMap(ofPair) ?? []),
    { source: GRAVITY, group: wholeBench(), name: t("equipment.rule.gravity"), unit: "m/s²" },
  ];
}
