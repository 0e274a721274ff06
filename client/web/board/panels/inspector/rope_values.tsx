import { Minus, Plus } from "lucide";
import type { VNode } from "preact";
import { TURN } from "../../../base/geometry";
import { t } from "../../../base/text";
import { kindOf } from "../../../equipment/catalogue";
import { titleIn } from "../../../model/part";
import { Trait, is, pathIn } from "../../../model/schema";
import { Rules_Tool } from "../../../proto/scene_pb";
import { Button } from "../../../widgets/button";
import { NumberField } from "../../../widgets/text_field";
import { may } from "../../rules/may";
import { type InspectorProps, wholeOnly } from "./values";

const LENGTH_STEP = 0.1;

export function RopeValues({ lesson, piece }: InspectorProps): VNode | null {
  if (!is(piece, Trait.CORD) || is(piece, Trait.CLOSED)) return null;
  const rope = piece.id;
  const { snapshot, scene } = lesson.live.calmFrame.value ?? {};
  const { length = 0, route = [] } = snapshot?.pieces.find(({ id }) => id === rope)?.rope ?? {};
  const isWheel = (id: string): boolean =>
    scene?.equipment.some((each) => each.id === id && !kindOf(each).cornered) ?? false;
  const wraps = route.filter(
    ({ piece: id }, index) => isWheel(id) && route.findIndex((bend) => bend.piece === id) === index,
  );
  const readOnly = !may(lesson, Rules_Tool.ROPES, `${rope}.${pathIn(piece, "length")}`);
  const setLength = (metres?: number): unknown =>
    lesson.edit({ case: "setLength", value: { rope, length: metres } });
  return (
    <>
      <NumberField
        label={t("equipment.field.length")}
        readOnly={readOnly}
        unit="m"
        value={Number(length.toFixed(3))}
        commit={(metres) => lesson.tryEdit({ case: "setLength", value: { rope, length: metres } })}
      />
      {!readOnly && (
        <div class="row fill">
          <Button
            look="icon"
            icon={Minus}
            label={t("board.cord.shorten")}
            onClick={() => setLength(length - LENGTH_STEP)}
          />
          <Button
            look="icon"
            icon={Plus}
            label={t("board.cord.lengthen")}
            onClick={() => setLength(length + LENGTH_STEP)}
          />
          <Button label={t("board.cord.taut")} onClick={() => setLength()} />
        </div>
      )}
      {wraps.map(({ piece: wheel, sweep }) => (
        <NumberField
          key={wheel}
          label={t("board.cord.turns", { wheel: titleIn(scene, wheel) })}
          unit=""
          readOnly={readOnly}
          value={Math.floor(sweep / TURN + 1e-6)}
          commit={wholeOnly((turns) => lesson.tryEdit({ case: "setTurns", value: { rope, wheel, turns } }))}
        />
      ))}
    </>
  );
}
