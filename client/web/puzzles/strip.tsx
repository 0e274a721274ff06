// The strip above a puzzle: its task, how the run stands, and what to do next.
import { useComputed } from "@preact/signals";
import { ChevronRight, Hammer, Play, RotateCcw, Send, Target, Volume2, VolumeX } from "lucide";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { inOwnLanguage } from "../base/library_text";
import { t } from "../base/text";
import { unbroken } from "../base/units";
import type { Turning } from "../board/view/goal";
import type { Lesson } from "../model/lesson";
import { titleIn } from "../model/part";
import { Words } from "../prose/prose";
import { type Scene, Scene_Making, Way } from "../proto/scene_pb";
import { Button } from "../widgets/button";
import { ConfirmButton } from "../widgets/confirm_button";
import { turningOf } from "./goal_arrows";
import { useHints } from "./hints";
import { LevelMap, MapButton, goToLevel, levelNow } from "./level_map";
import { hasLevels } from "./levels";
import { mayMake, parFrom, setPar, turnTo } from "./making";
import type { Outcome } from "./outcome";
import { ScoreLine, Stars, starsFor } from "./score";
import { soundIsOn, turnSound } from "./sounds";
import "../board/strip.css";
import "./strip.css";

interface Props {
  lesson: Lesson;
  outcome: Outcome;
}

function Standing({ lesson, outcome, scene }: Props & { scene: Scene }): VNode {
  const { calmFrame } = lesson.live;
  // As text, so that only a change renders anything.
  const summary = useComputed(() => {
    const frame = calmFrame.value;
    const { rope = 0, cuts = 0 } = frame?.attempt?.score ?? {};
    return JSON.stringify([{ rope, cuts }, frame?.scene.goals.map((goal) => turningOf(goal, frame)) ?? []]);
  });
  const [score, states] = JSON.parse(summary.value) as [{ rope: number; cuts: number }, Turning[]];
  const phase = outcome.phase.value;
  const right = states.filter((state) => state === "right").length;
  const status = {
    solved: t("puzzles.strip.solved"),
    finale: t("puzzles.strip.works"),
    unsolved:
      right === scene.goals.length
        ? t("puzzles.strip.keepGoing")
        : t("puzzles.strip.progress", { right, goals: scene.goals.length }),
  }[phase];
  return (
    <div class="standing">
      <div class="headline">
        <p role="status">{status}</p>
        {phase === "solved" && <Stars count={starsFor(score, scene.par)} />}
      </div>
      <ScoreLine score={score} par={scene.par} />
      <ul class="unseen">
        {scene.goals.map(({ cogwheel, way }, index) => (
          <li key={cogwheel}>
            {t("puzzles.strip.goal", {
              piece: titleIn(scene, cogwheel),
              way: way === Way.CW ? "cw" : "ccw",
              state: states[index] ?? "still",
            })}
          </li>
        ))}
      </ul>
    </div>
  );
}

/** For a puzzle that students are making. */
function MakersActions({ lesson, outcome, scene }: Props & { scene: Scene }): VNode | null {
  if (scene.making === Scene_Making.GIVEN || !mayMake(lesson)) return null;
  const last = outcome.lastScore.value;
  const par = outcome.phase.value === "solved" && last && parFrom(last);
  return (
    <>
      {par && (par.rope !== scene.par?.rope || par.cuts !== scene.par.cuts) && (
        <Button
          icon={Target}
          label={t("puzzles.making.setPar")}
          onClick={() => lesson.orTell(setPar(lesson, par))}
        />
      )}
      {scene.making === Scene_Making.BUILDING ? (
        <Button
          icon={Play}
          label={t("puzzles.making.try")}
          onClick={() => turnTo(lesson, Scene_Making.TRYING)}
        />
      ) : (
        <Button
          icon={Hammer}
          label={t("puzzles.making.build")}
          onClick={() => turnTo(lesson, Scene_Making.BUILDING)}
        />
      )}
      {lesson.isTeacher.value && Boolean(lesson.classroom.value?.groupSize) && (
        <ConfirmButton
          icon={Send}
          label={t("puzzles.making.send")}
          question={t("puzzles.making.sendQuestion")}
          act={() => lesson.command({ case: "sendScene", value: {} })}
        />
      )}
    </>
  );
}

function Onward({ lesson, openMap }: { lesson: Lesson; openMap: () => void }): VNode | null {
  const next = levelNow(lesson) + 1;
  const isLast = next >= (lesson.plan.value?.steps.length ?? 0);
  // Homework ends with handing in, which has a strip of its own.
  if (isLast && lesson.classroom.value?.homework && !lesson.isCopy.value) return null;
  return (
    <Button
      look="primary"
      icon={ChevronRight}
      label={isLast ? t("puzzles.strip.seeAll") : t("puzzles.strip.next")}
      onClick={isLast ? openMap : () => goToLevel(lesson, next)}
    />
  );
}

export function PuzzleStrip({ lesson, outcome, showsTask }: Props & { showsTask: boolean }): VNode | null {
  const [mapIsOpen, setMapOpen] = useState(false);
  const { hint, button: hintButton } = useHints(lesson);
  const live = lesson.live.scene.value;
  const scene = live?.goals.length ? live : undefined;
  const levels = hasLevels(lesson);
  if (!scene && !levels) return null;

  const { title = "", task = "" } = lesson.step.value ?? {};
  const isJudged = scene && scene.making !== Scene_Making.BUILDING;
  const solved = isJudged && outcome.phase.value === "solved";
  const openMap = (): void => setMapOpen(true);
  return (
    <div
      class={`strip puzzle${solved ? " solved" : ""}${showsTask ? " with-task" : ""}`}
      role="group"
      aria-label={t("puzzles.strip.title")}
    >
      {levels && <MapButton lesson={lesson} open={openMap} />}
      {showsTask && (
        <div class="words" tabIndex={0}>
          <p class="prose">
            <strong>{inOwnLanguage(title)}</strong> <Words inline text={unbroken(inOwnLanguage(task))} />
          </p>
          {hint}
        </div>
      )}
      {isJudged && <Standing lesson={lesson} outcome={outcome} scene={scene} />}
      {scene && !isJudged && <p class="standing">{t("puzzles.making.building")}</p>}
      <div class="actions">
        {showsTask && !solved && hintButton}
        {scene && <MakersActions lesson={lesson} outcome={outcome} scene={scene} />}
        {solved && scene.making === Scene_Making.GIVEN && lesson.mayRun.value && (
          <Button
            icon={RotateCcw}
            label={t("puzzles.strip.again")}
            onClick={() => lesson.command({ case: "reset", value: {} })}
          />
        )}
        {levels && (scene ? solved && scene.making === Scene_Making.GIVEN : true) && (
          <Onward lesson={lesson} openMap={openMap} />
        )}
      </div>
      {isJudged && (
        <div class="sound">
          <Button
            look="icon"
            icon={soundIsOn.value ? Volume2 : VolumeX}
            label={t("puzzles.strip.sound")}
            pressed={soundIsOn.value}
            onClick={() => turnSound(!soundIsOn.value)}
          />
        </div>
      )}
      {levels && mapIsOpen && <LevelMap lesson={lesson} close={() => setMapOpen(false)} />}
    </div>
  );
}
