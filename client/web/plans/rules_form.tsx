// The rules of a step's scene, set without a bench.
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { t } from "../base/text";
import { AccessChoice, type Value } from "../board/rules/access";
import { RuleSwitches } from "../board/rules/switches";
import { fieldsOf } from "../equipment/catalogue";
import {
  ENERGY,
  GRAVITY,
  HAND_FORCE,
  SURFACES,
  type TopicName,
  allNames,
  inWords,
  namesOf,
  topicLabel,
  topicNames,
} from "../equipment/rule_names";
import { titleOf } from "../model/part";
import { type Access, Rulebook } from "../model/rules";
import { factsOf } from "../model/schema";
import { type Piece, type Rules, type Scene, SceneSchema } from "../proto/scene_pb";
import { Choice } from "../widgets/choice";
import { Section } from "../widgets/section";
import { Toggle } from "../widgets/toggle";
import "./rules_form.css";

function valuesOf(scene: Scene, piece?: Piece): Value[] {
  if (!piece) {
    const { gravity, handForce, surfaces } = SceneSchema.field;
    return Object.entries({ [GRAVITY]: gravity, [HAND_FORCE]: handForce, [SURFACES]: surfaces }).map(
      ([name, field]) => ({ name, label: inWords(name, scene), canHide: factsOf(field).secret }),
    );
  }
  return fieldsOf(piece).flatMap((field) => {
    const [name, other] = namesOf(piece, field);
    // A switch that stands for several values has no rule of its own.
    if (!name || (other && field.type === "switch")) return [];
    return { name, label: t(field.label), canHide: field.secret && field.type === "number" };
  });
}

export function RulesForm({ scene, change }: { scene: Scene; change: (rules: Rules) => void }): VNode {
  const [chosen, choose] = useState<string>();
  const id = chosen ?? scene.equipment[0]?.id;
  const piece = scene.equipment.find((each) => each.id === id);
  const book = new Rulebook(scene.rules);
  const set = (name: string, access: Access): void => change(book.withAccess(name, access, allNames(scene)));
  return (
    <div class="rules-form">
      <div>
        <Section title={t("plans.rules.values")}>
          <Choice
            label={t("plans.rules.of")}
            value={piece?.id ?? ""}
            options={[
              ...scene.equipment.map((each) => [each.id, titleOf(each)] as const),
              ["", t("measure.reading.wholeBench")],
            ]}
            choose={choose}
          />
          {valuesOf(scene, piece).map((value) => (
            <div key={value.label} class="field">
              <span class="sentence">{value.label}</span>
              <AccessChoice book={book} value={value} choose={(access) => set(value.name, access)} />
            </div>
          ))}
          {piece && (
            <Toggle
              label={t("board.rules.lockAll")}
              on={book.locks(piece.id)}
              turn={(on) => set(piece.id, on ? "locked" : "editable")}
            />
          )}
        </Section>
        <Section title={t("board.rules.readable")}>
          {(piece ? topicNames(piece) : [ENERGY]).map((name) => (
            <Toggle
              key={name}
              label={
                piece
                  ? topicLabel(name.slice(piece.id.length + 1) as TopicName)
                  : t("measure.read.benchEnergy")
              }
              on={!book.hides(name)}
              turn={(on) => set(name, on ? "editable" : "hidden")}
            />
          ))}
        </Section>
      </div>
      <div>
        <RuleSwitches scene={scene} book={book} change={(changed) => change(changed(book))} />
      </div>
    </div>
  );
}
