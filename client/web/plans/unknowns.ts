// The values of a scene that can be made unknown, as a teacher sees them.
import { t } from "../base/text";
import { formatSetting, withUnit } from "../base/units";
import { fieldsOf } from "../equipment/catalogue";
import { pathsIn } from "../equipment/fields";
import { GRAVITY, HAND_FORCE, SURFACES } from "../equipment/rule_names";
import { type Quantity, wholeBench } from "../measure/readings/catalogue";
import { titleIn, titleOf } from "../model/part";
import { settingsOf, unitOf } from "../model/schema";
import { type Scene, SceneSchema, type Surface, SurfaceSchema } from "../proto/scene_pb";

/** Its `source` is the name that an unknown goes by. */
export type NamedValue = Quantity & { readonly value: number };

const OF_A_PAIR = [
  ["staticFriction", "model.field.staticFriction"],
  ["kineticFriction", "model.field.kineticFriction"],
  ["restitution", "model.field.bounce"],
  ["stiffness", "model.field.contactStiffness"],
] as const;

function ofPair(scene: Scene, surface: Surface): NamedValue[] {
  const { a, b } = surface;
  const group = t("plans.sliders.pair", { a: titleIn(scene, a), b: titleIn(scene, b) });
  return OF_A_PAIR.flatMap(([key, label]) => {
    const [field, value] = [SurfaceSchema.field[key], surface[key]];
    const name = t(label);
    const names = [`${a}.${b}`, `${b}.${a}`].map((pair) => `${SURFACES}.${pair}.${field.name}`);
    // An unknown may name the two either way round.
    const source =
      names.find((each) => scene.unknowns.some(({ value: named }) => named === each)) ?? names[0];
    return value === undefined || !source ? [] : { source, group, name, unit: unitOf(field), value };
  });
}

export function hideableValues(scene: Scene): NamedValue[] {
  const ofPieces = scene.equipment.flatMap((piece) =>
    fieldsOf(piece).flatMap((field) => {
      if (field.type !== "number" || !field.secret) return [];
      const source = `${piece.id}.${pathsIn(piece, field).join()}`;
      return { source, group: titleOf(piece), name: t(field.noun), unit: field.unit, value: field.value };
    }),
  );
  const { gravity, handForce } = settingsOf(scene);
  const group = wholeBench();
  return [
    ...ofPieces,
    ...scene.surfaces.flatMap((surface) => ofPair(scene, surface)),
    { source: GRAVITY, group, name: "g", unit: unitOf(SceneSchema.field.gravity), value: gravity },
    { source: HAND_FORCE, group, name: t("equipment.rule.handForce"), unit: "N", value: handForce },
  ];
}

export const unknownsIn = (scene: Scene | undefined): NamedValue[] =>
  scene?.unknowns.length
    ? hideableValues(scene).filter(({ source }) => scene.unknowns.some(({ value }) => value === source))
    : [];

export const valueText = ({ value, unit }: NamedValue): string => withUnit(formatSetting(value), unit);
