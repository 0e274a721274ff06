// What the marked cogwheels are seen to work. A machine takes no force, and the server knows nothing of its motion.
import {
  type Box,
  type Point,
  TURN,
  add,
  clamp,
  contains,
  heading,
  mix,
  polar,
  union,
} from "../base/geometry";
import type { Overlay } from "../board/bench_feature";
import type { BenchSession } from "../board/bench_session";
import { senseOf } from "../board/view/goal";
import { type Pen, prefersStillness } from "../drawing/pen";
import { isFixed } from "../equipment/catalogue";
import type { Moment } from "../model/moment";
import { type BenchFrame, sameRun } from "../net/frame";
import type { Goal, Scene } from "../proto/scene_pb";
import { turningOf } from "./goal_arrows";
import { MACHINES, drawShelf } from "./machine_drawings";
import type { Outcome } from "./outcome";
import { boxAt, outlineAt, placesOf } from "./places";

export const USUAL_TURNS = 0.5;
/** The share of its travel that a machine makes as its wheel makes the goal's turns. The rest is for the finale. */
const BEFORE_FINALE = 0.6;
/** A machine sinks back when its wheel stops, as the judge's count does. In turns a second, while that lasts. */
const SINKING = 0.25;
/** In shares of its travel a second, once the count is lost. */
const FALLING = 1.2;
const SPROCKET = 0.024;
const SPARKS = 14;

/** A chain of beads, so that nobody takes it for a rope or a belt that could be cut. */
function drawChain(pen: Pen, wheel: Point, sprocket: Point, angle: number): void {
  const across = heading(wheel, sprocket) + TURN / 4;
  const bead = Math.max(0.018, 6 * pen.px);
  pen.ctx.setLineDash([0, bead]);
  pen.ctx.lineDashOffset = (angle * SPROCKET) % bead;
  for (const [from, to, side] of [
    [wheel, sprocket, SPROCKET],
    [sprocket, wheel, -SPROCKET],
  ] as const)
    pen.line(
      [polar(from, side, across), polar(to, side, across)],
      pen.colours.steelEdge,
      (0.5 * bead) / pen.px,
    );
  pen.ctx.setLineDash([]);
  pen.ctx.lineDashOffset = 0;
}

function drawSprocket(pen: Pen, at: Point, angle: number): void {
  pen.disc(at, SPROCKET, pen.colours.brass, pen.colours.brassEdge);
  for (const spoke of [angle, angle + TURN / 4])
    pen.line([polar(at, SPROCKET, spoke), polar(at, -SPROCKET, spoke)], pen.colours.brassEdge, 1.5);
}

function drawSparks(pen: Pen, from: Point, share: number): void {
  pen.faded(Math.min(3 * (1 - share), 1), () => {
    for (let spark = 0; spark < SPARKS; spark++) {
      const { x, y } = polar(from, (0.22 + 0.06 * (spark % 3)) * Math.sqrt(share), (spark * TURN) / SPARKS);
      pen.disc({ x, y: y - 0.12 * share ** 2 }, 0.011, pen.colours.seats[spark % pen.colours.seats.length]);
    }
  });
}

/** How far one machine has been wound, from 0 to 1. */
class Winch {
  wound = 0;
  private angle?: number;

  follow(goal: Goal, angle: number, stillSeconds: number, isCounted: boolean): void {
    const turned = (senseOf(goal) * (angle - (this.angle ?? angle))) / TURN;
    const turns = goal.turns ?? USUAL_TURNS;
    const sunk = (isCounted ? SINKING / turns : FALLING) * stillSeconds;
    this.wound = clamp(this.wound + turned / turns - sunk, 0, 1);
    this.angle = angle;
  }
}

export function machines(
  bench: BenchSession,
  outcome: Outcome,
): { draw: Overlay; sight: () => Box | undefined } {
  const winches = new Map<string, Winch>();
  let layout: { scene: Scene; stamp: number; places: (Point | undefined)[] } | undefined;
  let last: { frame: BenchFrame; ms: number } | undefined;
  let shownPlaces: unknown;

  const placesIn = ({ scene, parts }: Moment): (Point | undefined)[] => {
    if (!scene.goals.some(({ works }) => works)) return [];
    // Carrying a fixed piece leaves the scene as it is.
    const stamp = parts.reduce(
      (sum, { piece, pose }) => sum + (isFixed(piece) ? pose.x + TURN * pose.y : 0),
      0,
    );
    if (layout?.scene !== scene || Math.abs(layout.stamp - stamp) > 0.01)
      layout = { scene, stamp, places: placesOf(scene, parts) };
    return layout.places;
  };

  const sight = (): Box | undefined => {
    const boxes = bench.moment ? placesIn(bench.moment).flatMap((at) => (at ? boxAt(at) : [])) : [];
    return boxes.length > 0 ? boxes.reduce(union) : undefined;
  };

  /** The view may have been fitted before this code arrived, or before a machine was chosen. */
  const bringIntoView = (): void => {
    const { camera } = bench;
    const [box, view] = [sight(), camera.view.peek().box];
    if (!box || !camera.isLeftAlone) return;
    if (!contains(view, { x: box.left, y: box.bottom }) || !contains(view, { x: box.right, y: box.top }))
      camera.frame(bench.wholeSight());
  };

  const draw: Overlay = (pen, moment) => {
    const { scene, parts, to } = moment;
    const places = placesIn(moment);
    if (places.length === 0) return;
    if (places !== shownPlaces && !bench.gesture.value) {
      shownPlaces = places;
      queueMicrotask(bringIntoView);
    }
    if (last && !sameRun(last.frame, to)) winches.clear();
    const seconds = to.playing && last ? clamp((pen.nowMs - last.ms) / 1000, 0, 0.1) : 0;
    last = { frame: to, ms: pen.nowMs };
    const reached = outcome.finale(pen.nowMs);
    const finale = reached !== undefined && prefersStillness() ? 1 : reached;

    scene.goals.forEach((goal, index) => {
      const [at, machine] = [places[index], MACHINES[goal.works]];
      const wheel = parts.find(({ id }) => id === goal.cogwheel)?.pose;
      if (!at || !machine || !wheel) return;
      const winch = winches.get(goal.cogwheel) ?? new Winch();
      winches.set(goal.cogwheel, winch);
      const still = turningOf(goal, to) === "still";
      winch.follow(goal, wheel.angle, still ? seconds : 0, Boolean(to.attempt?.progress[index]));
      const travel =
        finale === undefined ? BEFORE_FINALE * winch.wound : mix(BEFORE_FINALE, 1, Math.min(3 * finale, 1));
      if (finale === undefined ? still && to.playing && winch.wound > 0 : finale < 1) pen.animating = true;

      const sprocket = add(at, machine.sprocket);
      drawChain(pen, wheel, sprocket, wheel.angle);
      pen.at({ x: at.x, y: at.y }, () => {
        drawShelf(pen);
        machine.draw(pen, travel, finale);
      });
      drawSprocket(pen, sprocket, wheel.angle);
      pen.reserve(outlineAt(at), "part");
      if (finale !== undefined && finale < 1) drawSparks(pen, { x: at.x, y: at.y + 0.25 }, finale);
    });
  };
  return { draw, sight };
}
