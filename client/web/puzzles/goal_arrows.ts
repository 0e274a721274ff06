import type { Overlay } from "../board/bench_feature";
import { type Turning, drawGoal, senseOf } from "../board/view/goal";
import { prefersStillness } from "../drawing/pen";
import type { BenchFrame } from "../net/frame";
import type { Goal } from "../proto/scene_pb";
import type { Outcome } from "./outcome";

/** In rad/s. The judge takes anything slower for standing still. */
const LEAST_SPEED = 0.1;

export function turningOf(goal: Goal, { snapshot }: BenchFrame): Turning {
  const omega = snapshot.pieces.find(({ id }) => id === goal.cogwheel)?.bodies[0]?.omega ?? 0;
  return Math.abs(omega) < LEAST_SPEED ? "still" : omega * senseOf(goal) > 0 ? "right" : "wrong";
}

/** An arrow on each marked cogwheel, which fills as the judge counts its turns. */
export const goalArrows =
  (outcome: Outcome): Overlay =>
  (pen, { scene, parts, to }) => {
    const finale = outcome.finale(pen.nowMs);
    scene.goals.forEach((goal, index) =>
      drawGoal(pen, parts, goal, {
        turning: finale === undefined ? turningOf(goal, to) : "right",
        progress: to.attempt?.progress[index],
        ripple: prefersStillness() ? 1 : finale,
      }),
    );
  };
