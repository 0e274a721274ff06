// Changes to a track's course that have a closed form. None of them can leave a kink.
import {
  type Point,
  type Pose,
  TURN,
  clamp,
  distance,
  heading,
  localTo,
  place,
  shortest,
  subtract,
} from "../base/geometry";
import { CATCH_PX, DEGREE, gentleAngle, gently, roundTo } from "../base/rounding";
import type { Aim } from "./shaper";
import { type Stretch, along, centreOf, jointsOf, lengthOf, turnOf } from "./track_path";

export interface Course {
  readonly start: Pose;
  readonly path: readonly Stretch[];
}

/** In metres, of a length and of a radius. */
export const LEAST_SIZE = 0.01;
const MOST_SIZE = 2000;
/** An arc that turns further is a loop, which keeps its size while its ends are dragged. */
const LOOP_TURN = 300 * DEGREE;
/** A ball that rolls from rest needs 2.7 radii of height to get round. */
const RADII_OF_DROP = 3.2;

const sized = (metres: number): number => clamp(roundTo(metres, 0.001), LEAST_SIZE, MOST_SIZE);

export const straight = (length: number): Stretch => ({ length: sized(length) });

export const arc = (radius: number, turn: number): Stretch => ({
  radius: sized(radius),
  turnDeg: clamp(roundTo(turn / DEGREE, 0.1), -720, 720),
});

export const isStraight = (stretch?: Stretch): boolean => stretch?.length !== undefined;
export const isLoop = (stretch: Stretch): boolean => Math.abs(turnOf(stretch)) > LOOP_TURN;

/** Where a stretch begins; or, past the last, where the course ends. */
export const jointOf = ({ start, path }: Course, index = path.length): Pose =>
  path.slice(0, index).reduce((pose, stretch) => along(pose, stretch), start);

export const spliced = (
  { start, path }: Course,
  index: number,
  count: number,
  ...put: Stretch[]
): Course => ({
  start,
  path: [...path.slice(0, index), ...put, ...path.slice(index + count)],
});

/** Without arcs that do not turn, and with straights that meet made one. */
export function tidied({ start, path }: Course): Course {
  const kept: Stretch[] = [];
  for (const stretch of path.filter((each) => lengthOf(each) > 0)) {
    const merges = isStraight(stretch) && isStraight(kept[kept.length - 1]);
    kept.push(merges ? straight(lengthOf(kept.pop() ?? {}) + lengthOf(stretch)) : stretch);
  }
  return { start, path: kept };
}

/** The same line from its other end, so that the other face is run on. */
export function reversed(course: Course): Course {
  const end = jointOf(course);
  return {
    start: { ...end, angle: shortest(end.angle + TURN / 2) },
    path: course.path.map((each) => (each.turnDeg ? { ...each, turnDeg: -each.turnDeg } : each)).reverse(),
  };
}

/** The one straight or arc that leaves a pose and reaches the pointer. */
function stretchTo(from: Pose, { at, px }: Aim): Stretch {
  const { x, y } = localTo(from, at);
  const chord = Math.hypot(x, y);
  const wanted = clamp(2 * Math.atan2(y, x), -LOOP_TURN, LOOP_TURN);
  const turn = gentleAngle(from.angle + wanted, chord / 2 / px) - from.angle;
  if (Math.abs(turn) < DEGREE || (x > 0 && Math.abs(y) < CATCH_PX * px)) return straight(gently(x, px));
  const chordPerRadius = 2 * Math.abs(Math.sin(turn / 2));
  return arc(gently(chord / chordPerRadius, px / chordPerRadius), turn);
}

export function extended(course: Course, aim: Aim): Course {
  return tidied(spliced(course, course.path.length, 0, stretchTo(jointOf(course), aim)));
}

/** An arc and the straight that leaves it for the pointer, which rolls on it as a belt does on a wheel. */
function rolled(from: Pose, bend: Stretch, length: number, { at, px }: Aim): Stretch[] {
  const { radius = 0 } = bend;
  const towards = (near: number): [number, number] => {
    const centre = place(from, 0, Math.sign(near) * radius);
    const run = Math.sqrt(Math.max(distance(centre, at) ** 2 - radius ** 2, 0));
    const leaving = heading(centre, at) + Math.sign(near) * Math.atan2(radius, run);
    return [near + shortest(gentleAngle(leaving, run / px) - from.angle - near), run];
  };
  const sameWay = towards(turnOf(bend));
  const [turn, run] = sameWay[0] * turnOf(bend) < 0 ? towards(-Math.sign(turnOf(bend)) * DEGREE) : sameWay;
  return [arc(radius, turn), straight(gently(run, px, length))];
}

export function withEndAt(course: Course, aim: Aim): Course {
  const { at, px } = aim;
  const index = course.path.length - 1;
  const [before, last = {}] = [course.path[index - 1], course.path[index]];
  const from = jointOf(course, index);
  if (last.radius !== undefined) {
    const [centre, turn] = [centreOf(from, last), turnOf(last)];
    if (!isLoop(last) && Math.abs(distance(centre, at) - last.radius) > CATCH_PX * px)
      return tidied(spliced(course, index, 1, stretchTo(from, aim)));
    const further = shortest(heading(centre, at) - heading(centre, along(from, last)));
    const slid = gentleAngle(from.angle + turn + further, last.radius / px) - from.angle;
    return spliced(course, index, 1, arc(last.radius, slid * turn > 0 ? slid : Math.sign(turn) * DEGREE));
  }
  if (!before) {
    const length = distance(from, at);
    const start = { ...from, angle: gentleAngle(heading(from, at), length / px) };
    return { start, path: [straight(gently(length, px, lengthOf(last)))] };
  }
  if (isStraight(before)) return withEndAt(tidied(course), aim);
  return tidied(
    spliced(course, index - 1, 2, ...rolled(jointOf(course, index - 1), before, lengthOf(last), aim)),
  );
}

/** Whether an arc rounds off the corner between two straights. */
export const isFillet = ({ path }: Course, index: number): boolean =>
  isStraight(path[index - 1]) &&
  isStraight(path[index + 1]) &&
  Math.abs(turnOf(path[index] ?? {})) < TURN / 2.5;

/** The arc's middle follows the pointer, and its turn stays. A fillet takes its room from the straights. */
export function withRadiusTo(course: Course, index: number, { at, px }: Aim): Course {
  const [before = {}, bend = {}, after = {}] = [-1, 0, 1].map((step) => course.path[index + step]);
  const [radius, turn, from] = [bend.radius ?? 0, turnOf(bend), jointOf(course, index)];
  const room = isFillet(course, index) ? Math.tan(Math.abs(turn) / 2) : 0;
  // Of two whole turns, the far side.
  const share = Math.min(0.5, TURN / 2 / Math.abs(turn));
  const middle = along(from, bend, share);
  const perRadius = subtract(
    along({ ...place(from, -room, 0), angle: from.angle }, { ...bend, radius: radius + 1 }, share),
    middle,
  );
  const gain = Math.hypot(perRadius.x, perRadius.y);
  const wanted = radius + ((at.x - middle.x) * perRadius.x + (at.y - middle.y) * perRadius.y) / gain ** 2;
  const most = room ? radius + (Math.min(lengthOf(before), lengthOf(after)) - LEAST_SIZE) / room : Infinity;
  const resized = { ...bend, radius: sized(Math.min(gently(wanted, px / gain), most)) };
  if (!room) return spliced(course, index, 1, resized);
  const shortened = (side: Stretch): Stretch => straight(lengthOf(side) - (resized.radius - radius) * room);
  return spliced(course, index - 1, 3, shortened(before), resized, shortened(after));
}

/** A straight becomes a hill or a dip of three arcs, with the same two ends. */
export function withHillTo(course: Course, index: number, { at, px }: Aim): Course {
  const length = lengthOf(course.path[index] ?? {});
  const height = gently(localTo(jointOf(course, index), at).y, px, 0);
  const turn = roundTo(clamp(2 * Math.atan((2 * height) / length), -TURN / 4, TURN / 4), 0.1 * DEGREE);
  if (turn === 0) return course;
  const radius = length / 4 / Math.abs(Math.sin(turn));
  return spliced(course, index, 1, arc(radius, turn), arc(radius, -2 * turn), arc(radius, turn));
}

/** In the middle of a straight, or after an arc. By default it takes the longest level straight. */
export function withLoop(course: Course, chosen?: number): Course {
  const { start, path } = course;
  const joints = jointsOf(start, path);
  const merits = path.map(({ length = 0 }, index) => length * Math.cos(joints[index]?.angle ?? 0) ** 16);
  const index = chosen ?? merits.lastIndexOf(Math.max(...merits));
  const stretch = path[index] ?? {};
  const foot = along(jointOf(course, index), stretch, isStraight(stretch) ? 0.5 : 1);
  const whole = path.reduce((sum, each) => sum + lengthOf(each), 0);
  const drop = Math.max(...joints.map(({ y }) => y)) - foot.y;
  const wanted = drop > whole / 10 ? drop / RADII_OF_DROP : whole / 8;
  const step = 10 ** Math.floor(Math.log10(wanted) - 1);
  const loop = arc(Math.floor(wanted / step) * step, TURN);
  if (!isStraight(stretch)) return spliced(course, index + 1, 0, loop);
  const first = straight(lengthOf(stretch) / 2);
  return spliced(course, index, 1, first, loop, straight(lengthOf(stretch) - lengthOf(first)));
}

/** What follows closes the gap, unless the first stretch goes. */
export function without(course: Course, index: number): Course {
  return tidied({ ...spliced(course, index, 1), start: jointOf(course, index === 0 ? 1 : 0) });
}

export function nearestOn({ start, path }: Course, point: Point): Pose {
  const joints = jointsOf(start, path);
  const within = path.map((stretch, index) => {
    const from = joints[index] ?? start;
    const [centre, turn] = [centreOf(from, stretch), turnOf(stretch)];
    const swept = Math.sign(turn) * (heading(centre, point) - heading(centre, from));
    const share = turn
      ? (swept - TURN * Math.floor(swept / TURN)) / Math.abs(turn)
      : localTo(from, point).x / lengthOf(stretch);
    return along(from, stretch, clamp(share, 0, 1));
  });
  return [...within, ...joints].reduce((a, b) => (distance(b, point) < distance(a, point) ? b : a));
}
