// Where a step's sliders stand, which the scene tells. A column takes the first one's value as ".slider1".
import type { DescMessage } from "@bufbuild/protobuf";
import { inOwnLanguage } from "../../base/library_text";
import { t } from "../../base/text";
import { type Values, factsOf } from "../../model/schema";
import type { Slider } from "../../proto/plan_pb";
import { PieceSchema, type Scene, SceneSchema, SurfaceSchema } from "../../proto/scene_pb";
import { tidy } from "../numbers/format";
import type { Quantity } from "../readings/catalogue";

export const isSlider = (source: string): boolean => source.startsWith(".slider");

function numberAt(schema: DescMessage, values: object = {}, [name, ...rest]: readonly string[]): number {
  const field = schema.fields.find((each) => each.name === name);
  if (!field) return NaN;
  const value = field.oneof
    ? ((values as Values)[field.oneof.localName] as Values | undefined)?.value
    : (values as Values)[field.localName];
  if (field.message && Array.isArray(value)) {
    // A point goes by its name, and a rope's wrap by its wheel.
    const entry = (value as Values[]).find((each) => (each.name ?? each.wheel) === rest[0]);
    return entry ? numberAt(field.message, entry, rest.slice(1)) : NaN;
  }
  if (field.message) return numberAt(field.message, value as object | undefined, rest);
  return Number(value ?? factsOf(field).usual ?? 0);
}

/** Named as a slider's target is. NaN if the scene has no such value. */
export function namedValue(scene: Scene, name: string): number {
  const [id, ...path] = name.split(".");
  const [first, one, other, ...rest] = path;
  if (id !== "scene") {
    const piece = scene.equipment.find((each) => each.id === id);
    return piece ? numberAt(PieceSchema, piece, path) : NaN;
  }
  if (first !== "surfaces") return numberAt(SceneSchema, scene, path);
  const pair = scene.surfaces.find(({ a, b }) => (a === one && b === other) || (a === other && b === one));
  return numberAt(SurfaceSchema, pair, rest);
}

/** `read` gives a reading: a scene leaves out the length of a rope that is just taut. */
export function positionOf(
  { sets: [first] }: Slider,
  scene: Scene | undefined,
  read: (source: string) => number | undefined,
): number {
  if (!scene || !first) return NaN;
  const { value: name, times = 1, plus } = first;
  const set = namedValue(scene, name);
  const taut = set === 0 && name.endsWith(".length") ? read(name.replace(/\..*/, ".length")) : undefined;
  return tidy(((taut === undefined ? set : Number(taut.toFixed(3))) - plus) / times);
}

export const sliderSource = ({ label, unit }: Pick<Slider, "label" | "unit">, index: number): Quantity => ({
  source: `.slider${index + 1}`,
  group: t("measure.lab.slider"),
  name: inOwnLanguage(label),
  unit,
});
