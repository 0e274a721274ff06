// A puzzle's goals: an arrow on each marked cogwheel, and a card that counts them. The server judges.
import { useComputed } from "@preact/signals";
import { CircleCheck, Puzzle } from "lucide";
import type { VNode } from "preact";
import { t } from "../../base/text";
import type { BenchSource } from "../../model/bench_source";
import type { Lesson } from "../../model/lesson";
import { titleIn } from "../../model/part";
import type { BenchFrame } from "../../net/frame";
import { type Goal, Way } from "../../proto/scene_pb";
import { Icon } from "../../widgets/icon";
import type { Overlay } from "../bench_feature";
import { type Turning, drawGoal, senseOf } from "../view/goal";
import "./puzzle.css";

/** In rad/s. The judge takes anything slower for standing still. */
const LEAST_SPEED = 0.1;
const RIPPLE_MS = 1600;

function turningOf(goal: Goal, { snapshot }: BenchFrame): Turning {
  const omega = snapshot.pieces.find(({ id }) => id === goal.cogwheel)?.bodies[0]?.omega ?? 0;
  return Math.abs(omega) < LEAST_SPEED ? "still" : omega * senseOf(goal) > 0 ? "right" : "wrong";
}

export function goals(source: BenchSource): Overlay {
  let solvedAtMs: number | undefined;
  return (pen, { scene, parts, to }) => {
    const solved = source.place.value?.solved ?? false;
    solvedAtMs = solved ? (solvedAtMs ?? pen.nowMs) : undefined;
    const steady = solvedAtMs === undefined || matchMedia("(prefers-reduced-motion: reduce)").matches;
    const ripple = steady ? 1 : Math.max(pen.nowMs - (solvedAtMs ?? 0), 0) / RIPPLE_MS;
    for (const goal of scene.goals)
      drawGoal(pen, parts, goal, solved ? "right" : turningOf(goal, to), ripple);
  };
}

export function PuzzleCard({ lesson }: { lesson: Lesson }): VNode | null {
  // As text, so that only a change renders anything.
  const states = useComputed(() => {
    const frame = lesson.live.calmFrame.value;
    return frame?.scene.goals.map((goal) => turningOf(goal, frame)).join();
  }).value?.split(",") as Turning[] | undefined;
  const marked = lesson.live.scene.value?.goals ?? [];
  if (marked.length === 0) return null;
  const solved = lesson.place.value?.solved;
  const right = states?.filter((state) => state === "right").length ?? 0;
  return (
    <div
      class={solved ? "puzzle solved float" : "puzzle float"}
      role="group"
      aria-label={t("board.puzzle.title")}
    >
      <Icon of={solved ? CircleCheck : Puzzle} />
      <p role="status">
        {solved
          ? t("board.puzzle.solved")
          : right === marked.length
            ? t("board.puzzle.keepGoing")
            : t("board.puzzle.progress", { right, goals: marked.length })}
      </p>
      <ul class="unseen">
        {marked.map(({ cogwheel, way }, index) => (
          <li key={cogwheel}>
            {t("board.puzzle.goal", {
              piece: titleIn(lesson.live.scene.value, cogwheel),
              way: way === Way.CW ? "cw" : "ccw",
              state: states?.[index] ?? "still",
            })}
          </li>
        ))}
      </ul>
    </div>
  );
}
