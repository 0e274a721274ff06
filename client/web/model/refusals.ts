// The server names pieces and fields as a scene's file does, for programs. People know them by the page's words.
import { type TextKey, t } from "../base/text";
import { formatSetting, typeset, withUnit } from "../base/units";
import { FIELD_LABELS } from "../generated/labels";
import type { Phrase } from "../proto/phrase_pb";
import { type Scene, Scene_View } from "../proto/scene_pb";
import { portInWords, titleIn } from "./part";

/** Of what is no field of a kind. */
const LABELS: Partial<Record<string, TextKey>> = {
  "at.x": "model.field.x",
  "at.y": "model.field.y",
  at: "model.field.place",
  angle_deg: "model.field.angle",
  velocity: "model.field.speed",
  omega: "model.field.spin",
  name: "model.field.name",
  gravity: "model.field.gravity",
  hand_force: "model.field.handForce",
  static_friction: "model.field.staticFriction",
  kinetic_friction: "model.field.kineticFriction",
  restitution: "model.field.bounce",
  stiffness: "model.field.contactStiffness",
};

/** Of what a kind has that is edited otherwise than by a plain field. */
const WITHIN_KIND: Partial<Record<string, TextKey>> = {
  length: "equipment.field.length",
  "around.turns": "model.field.turns",
  corners: "model.field.corner",
  "path.length": "equipment.field.length",
  "path.radius": "equipment.field.radius",
  "path.turn_deg": "model.field.leftTurn",
};

const PIECE_IN_FILE = /equipment\[\d+\](?=\s?["„“«])/gi;
const ROW_IN_FILE = /(connections|surfaces)\[\d+\](: |：)/gi;
/** What stands in any language's quotes, or else a field's path: words that a dot or an underscore joins. */
const NAME_IN_FILE =
  /["„“«]([^"“”».]+)(?:\.([^"“”»]+))?["“”»]|[a-z]+(?:(?:\[\d+\])?[._][a-z]+)+(?:\[\d+\])?/g;

function labelOf(path: string, scene: Scene | undefined): string | undefined {
  if (path === "at.y" && scene?.view === Scene_View.ABOVE) return t("model.field.yFromAbove");
  const bare = path.replace(/\[\d+\]/g, "");
  const keyOf = (name: string): TextKey | undefined =>
    LABELS[name] ??
    (FIELD_LABELS[name] ?? FIELD_LABELS[`piece.${name}`])?.label ??
    WITHIN_KIND[name.replace(/^\w+\./, "")];
  // A vector may have one label for both its parts, and a refused undo names a field without its kind.
  const key =
    keyOf(bare) ??
    keyOf(bare.replace(/\.[xy]$/, "")) ??
    keyOf(Object.keys(FIELD_LABELS).find((known) => known.endsWith(`.${bare}`)) ?? "");
  return key && t(key);
}

function quotedLabel(path: string, scene: Scene | undefined): string | undefined {
  const label = labelOf(path, scene);
  return label && t("model.refusal.label", { label });
}

const blankOf = (phrase: Phrase | undefined, name: string): Phrase["values"][number]["value"] | undefined =>
  phrase?.values.find((each) => each.name === name)?.value;

/** A value that is out of range or locked, which is what typing most often meets. */
function aboutOneValue(phrase: Phrase | undefined, scene: Scene | undefined): string | undefined {
  const [cause, what, name, unit] = ["cause", "what", "name", "unit"].map((each) => blankOf(phrase, each));
  if (phrase?.code === "at_place" && cause?.case === "phrase") return aboutOneValue(cause.value, scene);
  if (phrase?.code === "value_locked" && name?.case === "text") {
    const [id = "", ...path] = name.value.split(".");
    const field = quotedLabel(path.join("."), scene);
    return (
      field &&
      t("model.refusal.locked", { field, piece: id === "scene" ? t("model.bench") : titleIn(scene, id) })
    );
  }
  const field =
    phrase?.code.startsWith("out_of_range") && what?.case === "text" && quotedLabel(what.value, scene);
  const ideal = unit?.case === "phrase" && unit.value.code === "unit_or_ideal";
  const symbol = ideal ? blankOf(unit.value, "unit") : unit;
  if (!field || symbol?.case === "phrase") return undefined;
  const [least = "", most = ""] = ["least", "most"].map((each) =>
    formatSetting(Number(blankOf(phrase, each)?.value)),
  );
  return t("model.refusal.range", {
    field,
    least,
    most: withUnit(most, typeset(String(symbol?.value ?? ""))),
    ideal: String(ideal),
  });
}

/** For the refusal of something that was done to this scene. */
export const inPeoplesWords = (refusal: string, scene: Scene | undefined, phrase?: Phrase): string =>
  aboutOneValue(phrase, scene) ??
  refusal
    .replace(PIECE_IN_FILE, t("model.part"))
    .replace(ROW_IN_FILE, "")
    .replace(NAME_IN_FILE, (whole, id?: string, port?: string) => {
      if (id === undefined) return quotedLabel(whole, scene) ?? whole;
      if (!scene?.equipment.some((piece) => piece.id === id)) return whole;
      return `${whole.charAt(0)}${titleIn(scene, id)}${port ? `, ${portInWords(port)}` : ""}${whole.slice(-1)}`;
    });
