import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { ORIGIN, distance, heading, polar, shortest } from "../../../base/geometry";
import { t } from "../../../base/text";
import { canTurn, startsOf } from "../../../equipment/catalogue";
import { Trait, is, unitOf } from "../../../model/schema";
import { PieceSchema, Rules_Tool } from "../../../proto/scene_pb";
import { Section } from "../../../widgets/section";
import { type Commit, type Guard, NumberField } from "../../../widgets/text_field";
import { may } from "../../rules/may";
import { isFromAbove } from "../../view/extent";
import type { InspectorProps } from "./values";

const DEGREES = 180 / Math.PI;
const rounded = (value: number, decimals: number): number => Number(value.toFixed(decimals));

function Place({ lesson, piece }: InspectorProps): VNode | null {
  const body = lesson.live.calmFrame.value?.snapshot.pieces.find(({ id }) => id === piece.id)?.bodies[0];
  if (!body || lesson.live.rules.value.hides(`${piece.id}.motion`)) return null;
  const { id } = piece;
  const isLocked = (field: string): boolean => !may(lesson, Rules_Tool.MOVE, `${id}.${field}`);
  const moveAlong =
    (axis: "x" | "y"): Commit<number> =>
    (value) => {
      // Only the one coordinate is sent, since the other may be locked. A flexible piece has no `at`.
      if (!is(piece, Trait.FLEXIBLE))
        return lesson.tryEdit({
          case: "change",
          value: { piece: { id, at: { [axis]: value } }, fields: [`at.${axis}`] },
        });
      // The very newest place, since the other coordinate may have been typed a moment ago.
      const { x, y } =
        lesson.live.frame.peek()?.snapshot.pieces.find((each) => each.id === id)?.bodies[0] ?? body;
      return lesson.tryEdit({ case: "move", value: { piece: id, to: { x, y, [axis]: value } } });
    };
  return (
    <Section title={t("board.motion.place")}>
      <NumberField
        label={t("model.field.x")}
        unit={unitOf(PieceSchema.field.at)}
        value={rounded(body.x, 3)}
        commit={moveAlong("x")}
        readOnly={isLocked("at.x")}
      />
      <NumberField
        label={t(isFromAbove(lesson.live.scene.value) ? "model.field.yFromAbove" : "model.field.y")}
        unit={unitOf(PieceSchema.field.at)}
        value={rounded(body.y, 3)}
        commit={moveAlong("y")}
        readOnly={isLocked("at.y")}
      />
      {canTurn(piece) && (
        <NumberField
          label={t("model.field.angle")}
          readOnly={isLocked("at") || isLocked("angle_deg")}
          unit={unitOf(PieceSchema.field.angleDeg)}
          value={rounded(shortest(body.angle) * DEGREES, 1)}
          commit={(angleDeg) => lesson.tryEdit({ case: "move", value: { piece: id, angleDeg } })}
        />
      )}
    </Section>
  );
}

function Start({ lesson, piece }: InspectorProps): VNode | null {
  // A velocity of zero has no direction, so one that is typed before the speed waits here.
  const [restingDirection, setRestingDirection] = useState(0);
  const { velocity: moves, spin } = startsOf(piece);
  if (!moves && !spin) return null;
  const { id, velocity = ORIGIN, omega } = piece;
  const speed = distance(ORIGIN, velocity);
  const direction = speed > 0 ? heading(ORIGIN, velocity) * DEGREES : restingDirection;
  const guard = (field: string): Guard => ({
    readOnly: !may(lesson, Rules_Tool.VALUES, `${id}.${field}`),
    secret: lesson.live.rules.value.hides(`${id}.${field}`),
  });
  const launch = (newSpeed: number, degrees: number): ReturnType<Commit<number>> => {
    setRestingDirection(degrees);
    const edited = { id, velocity: polar(ORIGIN, newSpeed, degrees / DEGREES) };
    return lesson.tryEdit({ case: "change", value: { piece: edited, fields: ["velocity"] } });
  };
  return (
    <Section title={t("board.motion.start")}>
      {moves && (
        <NumberField
          label={t("model.field.speed")}
          unit={unitOf(PieceSchema.field.velocity)}
          value={speed}
          commit={(typed) => launch(typed, direction)}
          {...guard("velocity")}
        />
      )}
      {moves && (
        <NumberField
          label={t("board.motion.direction")}
          unit={unitOf(PieceSchema.field.angleDeg)}
          value={direction}
          commit={(typed) => launch(speed, typed)}
          {...guard("velocity")}
        />
      )}
      {spin && (
        <NumberField
          label={t("model.field.spin")}
          unit={unitOf(PieceSchema.field.omega)}
          value={omega}
          {...guard("omega")}
          commit={(typed) =>
            lesson.tryEdit({ case: "change", value: { piece: { id, omega: typed }, fields: ["omega"] } })
          }
        />
      )}
    </Section>
  );
}

export function Motion(props: InspectorProps): VNode {
  return (
    <>
      <Place {...props} />
      <Start {...props} />
    </>
  );
}
