// A cogwheel's goal and the puzzle's par, in the Part panel.
import { create } from "@bufbuild/protobuf";
import type { VNode } from "preact";
import { t } from "../base/text";
import { changeRules, rulesOf } from "../board/rules/access";
import type { Lesson } from "../model/lesson";
import { NOT_FOR_PLAYERS } from "../model/rules";
import { Trait, is } from "../model/schema";
import { type Goal, GoalSchema, Goal_Machine, type Piece, Scene_Making, Way } from "../proto/scene_pb";
import { Button } from "../widgets/button";
import { Choice } from "../widgets/choice";
import { Section } from "../widgets/section";
import { NumberField } from "../widgets/text_field";
import { Toggle } from "../widgets/toggle";
import { USUAL_TURNS } from "./machines";
import { changeGoals, mayMake, parFrom, setPar } from "./making";
import type { Outcome } from "./outcome";

/** The server's limits are the same. */
const TURNS = { least: 0.25, most: 20 };
const MOST_PAR = 1000;

const WAYS = [
  [Way.WAY_UNSET, "puzzles.goal.none"],
  [Way.CW, "puzzles.goal.clockwise"],
  [Way.CCW, "puzzles.goal.anticlockwise"],
] as const;

const WORKS = [
  [Goal_Machine.NOTHING, "puzzles.machine.nothing"],
  [Goal_Machine.GATE, "puzzles.machine.gate"],
  [Goal_Machine.BELL, "puzzles.machine.bell"],
  [Goal_Machine.FLAG, "puzzles.machine.flag"],
  [Goal_Machine.LAMP, "puzzles.machine.lamp"],
  [Goal_Machine.BUCKET, "puzzles.machine.bucket"],
] as const;

/** A goal without a way is none. */
function changeGoal(lesson: Lesson, cogwheel: string, change: Partial<Goal>): Promise<string | undefined> {
  return changeGoals(lesson, ({ goals }) => {
    const isNew = !goals.some((goal) => goal.cogwheel === cogwheel);
    const all = isNew ? [...goals, create(GoalSchema, { cogwheel, works: Goal_Machine.BELL })] : goals;
    return {
      goals: all
        .map((goal) => (goal.cogwheel === cogwheel ? { ...goal, ...change } : goal))
        .filter(({ way }) => way),
    };
  });
}

function Par({ lesson, outcome }: { lesson: Lesson; outcome: Outcome }): VNode {
  const par = lesson.live.scene.value?.par;
  const last = outcome.lastScore.value;
  const offered = last && parFrom(last);
  const isInRange = (value: number): boolean => value >= 0 && value <= MOST_PAR;
  return (
    <Section title={t("puzzles.par.title")}>
      <NumberField
        label={t("puzzles.par.rope")}
        unit="m"
        value={par?.rope ?? 0}
        blank={par ? undefined : t("puzzles.par.none")}
        commit={(rope) =>
          isInRange(rope) ? setPar(lesson, { rope }) : t("puzzles.par.ropeRange", { most: MOST_PAR })
        }
      />
      <NumberField
        label={t("puzzles.par.cuts")}
        unit=""
        value={par?.cuts ?? 0}
        blank={par ? undefined : t("puzzles.par.none")}
        commit={(cuts) =>
          Number.isInteger(cuts) && isInRange(cuts)
            ? setPar(lesson, { cuts })
            : t("puzzles.par.cutsRange", { most: MOST_PAR })
        }
      />
      <div class="row fill">
        {offered && (
          <Button
            label={t("puzzles.par.fromLast", { ...offered })}
            onClick={() => lesson.orTell(setPar(lesson, offered))}
          />
        )}
        {par && (
          <Button
            label={t("puzzles.par.drop")}
            onClick={() => lesson.orTell(changeGoals(lesson, () => ({ par: undefined })))}
          />
        )}
      </div>
    </Section>
  );
}

/** Those who try a student's puzzle have only these tools anyway. A teacher's has the rules that they give it. */
function PlayersTools({ lesson }: { lesson: Lesson }): VNode {
  return (
    <Toggle
      label={t("puzzles.goal.playersTools")}
      on={!rulesOf(lesson).offers(...NOT_FOR_PLAYERS)}
      turn={(on) =>
        changeRules(lesson, ({ rules }) => ({
          ...rules,
          withheld: [
            ...rules.withheld.filter((tool) => !NOT_FOR_PLAYERS.includes(tool)),
            ...(on ? NOT_FOR_PLAYERS : []),
          ],
        }))
      }
    />
  );
}

export function GoalEditor({
  lesson,
  piece,
  outcome,
}: {
  lesson: Lesson;
  piece: Piece;
  outcome: Outcome;
}): VNode | null {
  if (!is(piece, Trait.TOOTHED) || !mayMake(lesson)) return null;
  const scene = lesson.live.scene.value;
  const goal = scene?.goals.find(({ cogwheel }) => cogwheel === piece.id);
  const choose = (change: Partial<Goal>): Promise<unknown> =>
    lesson.orTell(changeGoal(lesson, piece.id, change));
  return (
    <>
      <Section title={t("puzzles.goal.title")}>
        <Choice
          label={t("puzzles.goal.way")}
          value={`${goal?.way ?? Way.WAY_UNSET}`}
          options={WAYS.map(([way, text]) => [`${way}`, t(text)])}
          choose={(way) => choose({ way: WAYS.find(([each]) => `${each}` === way)?.[0] })}
        />
        {goal && (
          <>
            <NumberField
              label={t("puzzles.goal.turns")}
              unit=""
              value={goal.turns ?? USUAL_TURNS}
              commit={(turns) =>
                turns >= TURNS.least && turns <= TURNS.most
                  ? changeGoal(lesson, piece.id, { turns })
                  : t("puzzles.goal.turnsRange", TURNS)
              }
            />
            <Choice
              label={t("puzzles.goal.works")}
              value={`${goal.works}`}
              options={WORKS.map(([machine, text]) => [`${machine}`, t(text)])}
              choose={(works) => choose({ works: WORKS.find(([each]) => `${each}` === works)?.[0] })}
            />
            {scene?.making === Scene_Making.GIVEN && <PlayersTools lesson={lesson} />}
          </>
        )}
      </Section>
      {goal && <Par lesson={lesson} outcome={outcome} />}
    </>
  );
}
