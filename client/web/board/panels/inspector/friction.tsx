import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { t } from "../../../base/text";
import { isFixed, kindOf } from "../../../equipment/catalogue";
import { SURFACES } from "../../../equipment/rule_names";
import { defaultsOf, factsOf } from "../../../model/schema";
import { SceneSchema, type Surface, SurfaceSchema } from "../../../proto/scene_pb";
import { Choice } from "../../../widgets/choice";
import { Section } from "../../../widgets/section";
import { type Commit, type Guard, NumberField } from "../../../widgets/text_field";
import { guardOf } from "../../rules/access";
import type { InspectorProps } from "./values";

const FLOOR = "floor";
const UNLISTED = defaultsOf(SurfaceSchema) as Pick<
  Surface,
  "staticFriction" | "kineticFriction" | "restitution"
>;

export function Friction({ lesson, piece }: InspectorProps): VNode | null {
  const [chosen, choose] = useState("");
  const { equipment = [], surfaces = [] } = lesson.live.scene.value ?? {};
  const fixed = isFixed(piece);
  const partners = equipment
    .filter((other) => other.id !== piece.id && kindOf(other).rubs && !(fixed && isFixed(other)))
    .sort((a, b) => Number(isFixed(b)) - Number(isFixed(a)))
    .map(({ id }) => id)
    .concat(fixed ? [] : [FLOOR]);
  const surfaceWith = (id: string): typeof UNLISTED | undefined =>
    surfaces.find(({ a, b }) => (a === piece.id && b === id) || (a === id && b === piece.id));
  const other = partners.includes(chosen) ? chosen : (partners.find(surfaceWith) ?? partners[0]);
  if (!kindOf(piece).rubs || !other) return null;

  const { staticFriction, kineticFriction, restitution } = surfaceWith(other) ?? UNLISTED;
  const set = (changes: Partial<typeof UNLISTED>): ReturnType<Commit<number>> =>
    lesson.tryEdit({
      case: "surface",
      value: { a: piece.id, b: other, staticFriction, kineticFriction, restitution, ...changes },
    });
  const guard = (label: string): Guard & { label: string } => ({
    label,
    ...guardOf(lesson, { name: SURFACES, label, canHide: factsOf(SceneSchema.field.surfaces).secret }),
  });
  // Kinetic friction never exceeds static, so each gives way to the one that is typed.
  return (
    <Section title={t("board.contact.title")}>
      <Choice
        label={t("board.contact.partner")}
        value={other}
        options={partners.map((id) => [id, id])}
        choose={choose}
      />
      <NumberField
        {...guard(t("board.contact.static"))}
        unit=""
        value={staticFriction}
        commit={(typed) => set({ staticFriction: typed, kineticFriction: Math.min(kineticFriction, typed) })}
      />
      <NumberField
        {...guard(t("board.contact.kinetic"))}
        unit=""
        value={kineticFriction}
        commit={(typed) => set({ kineticFriction: typed, staticFriction: Math.max(staticFriction, typed) })}
      />
      <NumberField
        {...guard(t("board.contact.bounce"))}
        unit=""
        value={restitution}
        commit={(typed) => set({ restitution: typed })}
      />
    </Section>
  );
}
