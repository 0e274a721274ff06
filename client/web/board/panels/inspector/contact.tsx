// What happens where two pieces touch, or a piece and the floor.
import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { t } from "../../../base/text";
import { isFixed, rubs } from "../../../equipment/catalogue";
import { SURFACES } from "../../../equipment/rule_names";
import type { Lesson } from "../../../model/lesson";
import { titleIn, titleOf } from "../../../model/part";
import { defaultsOf, factsOf, unitOf } from "../../../model/schema";
import { SceneSchema, type Surface, SurfaceSchema } from "../../../proto/scene_pb";
import { Choice } from "../../../widgets/choice";
import { Section } from "../../../widgets/section";
import { type Guard, NumberField } from "../../../widgets/text_field";
import { Toggle } from "../../../widgets/toggle";
import { Pending } from "../../pending";
import { guardOf } from "../../rules/access";
import { isFromAbove } from "../../view/extent";
import type { InspectorProps } from "./values";

type Settings = Omit<Surface, "$typeName" | "a" | "b">;

const FLOOR = "floor";
const UNLISTED = { ...defaultsOf(SurfaceSchema), sticky: false, stiffness: undefined } as Settings;

const MOST_FRICTION = factsOf(SurfaceSchema.field.staticFriction).most ?? Infinity;

const pending = new Pending<Omit<Surface, "$typeName">>();

/** `children` go above the choice of the other piece. */
export function Contact({
  lesson,
  piece,
  children,
}: InspectorProps & { children?: ComponentChildren }): VNode | null {
  const [chosen, choose] = useState("");
  const scene = lesson.live.scene.value;
  const { equipment = [], surfaces = [] } = scene ?? {};
  const fixed = isFixed(piece);
  const pieces = equipment
    .filter((other) => other.id !== piece.id && rubs(other) && !(fixed && isFixed(other)))
    .sort((a, b) => Number(isFixed(b)) - Number(isFixed(a)))
    .map(({ id }) => id);
  const partners = fixed ? pieces : isFromAbove(scene) ? [FLOOR, ...pieces] : [...pieces, FLOOR];
  const surfaceWith = (id: string): Settings | undefined =>
    surfaces.find(({ a, b }) => (a === piece.id && b === id) || (a === id && b === piece.id));
  const other = partners.includes(chosen) ? chosen : (partners.find(surfaceWith) ?? partners[0]);
  if (!rubs(piece) || !other) return null;

  const {
    staticFriction,
    kineticFriction,
    restitution,
    sticky,
    stiffness = 0,
  } = surfaceWith(other) ?? UNLISTED;
  const set = (changes: Partial<Settings>): Promise<string | undefined> => {
    const [a, b, sent] = [piece.id, other, pending.in(lesson)];
    const value = {
      ...(sent?.a === a && sent.b === b ? sent : (surfaceWith(b) ?? UNLISTED)),
      ...changes,
      a,
      b,
    };
    return pending.during(lesson, value, lesson.tryEdit({ case: "surface", value }));
  };
  const guard = (label: string): Guard & { label: string } => ({
    label,
    ...guardOf(lesson, { name: SURFACES, label, canHide: factsOf(SceneSchema.field.surfaces).secret }),
  });
  const stick = (on: boolean): unknown => lesson.orTell(set({ sticky: on, stiffness: undefined }));
  const sticking = guard(t("board.contact.sticky"));
  // A pair that sticks neither slides nor bounces.
  // Kinetic friction never exceeds static, so each gives way to the one that is typed.
  return (
    <Section title={t("board.contact.title")}>
      {children}
      <Choice
        label={t("board.contact.partner")}
        value={other}
        options={partners.map((id) => [id, id === FLOOR ? t("board.contact.floor") : titleIn(scene, id)])}
        choose={choose}
      />
      {!sticking.secret && <Toggle {...sticking} on={sticky} turn={stick} />}
      {!sticky && (
        <>
          <NumberField
            {...guard(t("model.field.staticFriction"))}
            unit=""
            value={staticFriction}
            commit={(typed) =>
              set({ staticFriction: typed, kineticFriction: Math.min(kineticFriction, typed) })
            }
          />
          <NumberField
            {...guard(t("model.field.kineticFriction"))}
            unit=""
            value={kineticFriction}
            commit={(typed) =>
              set({
                kineticFriction: typed,
                staticFriction: Math.max(staticFriction, Math.min(typed, MOST_FRICTION)),
              })
            }
          />
          <NumberField
            {...guard(t("model.field.bounce"))}
            unit=""
            value={restitution}
            commit={(typed) => set({ restitution: typed })}
          />
          <NumberField
            {...guard(t("model.field.contactStiffness"))}
            unit={unitOf(SurfaceSchema.field.stiffness)}
            blank={t("board.contact.hard")}
            value={stiffness}
            commit={(typed) => set({ stiffness: typed || undefined })}
          />
        </>
      )}
    </Section>
  );
}

/** The same for any piece of the bench, starting with one that has a pair set. */
export function AnyContact({ lesson }: { lesson: Lesson }): VNode | null {
  const [chosen, choose] = useState("");
  const { equipment = [], surfaces = [] } = lesson.live.scene.value ?? {};
  // Every pair has a piece that can move.
  const pieces = equipment.filter((each) => rubs(each) && !isFixed(each));
  const piece =
    pieces.find(({ id }) => id === chosen) ??
    pieces.find(({ id }) => surfaces.some(({ a, b }) => a === id || b === id)) ??
    pieces[0];
  if (!piece) return null;
  return (
    <Contact lesson={lesson} piece={piece}>
      <Choice
        label={t("board.contact.own")}
        value={piece.id}
        options={pieces.map((each) => [each.id, titleOf(each)])}
        choose={choose}
      />
    </Contact>
  );
}
