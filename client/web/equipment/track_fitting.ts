// Courses that are found by least squares: one that is tugged at a point, and one that follows a stroke.
import { improved, simplified } from "../base/fitting";
import {
  type Point,
  type Pose,
  TURN,
  between,
  distance,
  heading,
  lengthAlong,
  mix,
  pairs,
  shortest,
} from "../base/geometry";
import { DEGREE, roundTo, toMillimetres } from "../base/rounding";
import { type Course, LEAST_SIZE, arc, isLoop, isStraight, jointOf, straight, tidied } from "./track_course";
import { type Stretch, along, jointsOf, lengthOf, turnOf } from "./track_path";

/** The weights of a metre missed, beside a metre of change to a stretch. */
const MUST = 1000;
const END_STAYS = 3;
const LEVEL_STAYS = 100;
const TUG_STEPS = 24;
/** One tug stops short of these, so that it cannot curl a stretch up. */
const MOST_SHRINKING = 0.25;
const MOST_BENDING = 60 * DEGREE;
/** On each side of a tug, stretches give way until they have this many lengths and turns among them. */
const FREEDOM = 3;

const SAMPLE_PX = 5;
const MOST_SAMPLES = 240;
/** A stroke's heading is read over this many samples each way, which evens out a shaking hand. */
const SPAN = 4;
const HEADING_TOLERANCE = 11 * DEGREE;
const NEARLY_LEVEL = 4 * DEGREE;
const MOST_DRAWN = 24;
/** A sharp corner is rounded enough for a ball from the tray, unless the view is too close for that. */
const TIGHTEST_DRAWN = 0.08;
const TIGHTEST_DRAWN_PX = 50;

const curved = (length: number, turn: number): Stretch =>
  Math.abs(turn) < 1e-9 ? { length } : { radius: length / Math.abs(turn), turnDeg: turn / DEGREE };

const freedomOf = (stretch: Stretch): number => (isLoop(stretch) ? 0 : isStraight(stretch) ? 1 : 2);

/** Unknowns that are all 0 for a course as it is: its start's x, y and heading, then its stretches'. */
function varying(
  { start, path }: Course,
  size: number,
  freedom: number[],
): [number[], (by: readonly number[]) => Course] {
  const vary = (by: readonly number[]): Course => {
    let used = 0;
    const next = (): number => by[used++] ?? 0;
    return {
      start: { x: start.x + size * next(), y: start.y + size * next(), angle: start.angle + next() },
      path: path.map((stretch, index) =>
        freedom[index]
          ? curved(lengthOf(stretch) * Math.exp(next()), freedom[index] > 1 ? turnOf(stretch) + next() : 0)
          : stretch,
      ),
    };
  };
  return [Array.from({ length: freedom.reduce((sum, each) => sum + each, 3) }, () => 0), vary];
}

/** Headings are rounded, and not turns, so that errors do not add up and tilt a level stretch. */
function rounded({ start, path }: Course, from: number, to: number): Course {
  const last = jointOf({ start, path }).angle;
  const base = from > 0 ? start.angle : to < path.length ? last : 0;
  const joints = jointsOf(start, path).map(({ angle }) => base + roundTo(angle - base, 0.1 * DEGREE));
  const stretches = path.map((stretch, index) => {
    if (index < from || index >= to || isLoop(stretch)) return stretch;
    const turn = (joints[index + 1] ?? 0) - (joints[index] ?? 0);
    return Math.abs(turn) < 1e-6
      ? straight(lengthOf(stretch))
      : arc(lengthOf(stretch) / Math.abs(turn), turn);
  });
  return { start: from > 0 ? start : { ...toMillimetres(start), angle: joints[0] ?? 0 }, path: stretches };
}

/**
 * The least change to the nearest stretches that brings a point of one of them to a place, or as near as
 * it can come. Straights stay straight and loops keep their size. The rest of the course stays where it is.
 */
export function tugged(course: Course, index: number, share: number, to: Point): Course {
  const { start, path } = course;
  const edge = (first: number, step: number): number => {
    let next = first;
    for (let found = 0; found < FREEDOM && path[next]; next += step) found += freedomOf(path[next] ?? {});
    return next;
  };
  const [from, until] = [edge(index - 1, -1) + 1, edge(share > 0 ? index + 1 : index, 1)];
  const giving = path.slice(from, until).filter((each) => !isLoop(each));
  const size = giving.reduce((sum, each) => sum + lengthOf(each), 0) / giving.length || 1;
  const freedom = path.map((stretch, each) => (each >= from && each < until ? freedomOf(stretch) : 0));
  const [none, vary] = varying(course, size, freedom);
  const was = jointsOf(start, path);
  const isLevel = (each: number): boolean =>
    isStraight(path[each]) && Math.abs(Math.sin(was[each]?.angle ?? 0)) < 1e-3;
  const heldIn = (varied: Course): Pose => along(jointOf(varied, index), varied.path[index] ?? {}, share);
  const missesOf = (target: Point) => (by: readonly number[]) => {
    const varied = vary(by);
    const held = heldIn(varied);
    const joints = jointsOf(varied.start, varied.path).flatMap(({ x, y, angle }, each) => {
      const old = was[each] ?? start;
      const stays = (each === from && from > 0) || (each === until && until < path.length);
      const place = stays ? MUST : each === from || each === until ? END_STAYS : 0;
      const tilt = stays ? MUST : isLevel(each) ? LEVEL_STAYS : 0;
      return [place * (x - old.x), place * (y - old.y), tilt * size * (angle - old.angle)];
    });
    return [
      MUST * (held.x - target.x),
      MUST * (held.y - target.y),
      ...joints,
      ...by.map((each) => size * each),
    ];
  };

  // In small steps, so that it finds the shape that a hand would bend it to.
  let best = none;
  for (let step = 1; step <= TUG_STEPS; step++) {
    const target = between(heldIn(course), to, step / TUG_STEPS);
    const misses = missesOf(target);
    const next = improved(misses, improved(misses, improved(misses, best)));
    const varied = vary(next);
    const isSound = (each: Stretch, number: number): boolean => {
      const old = path[number] ?? {};
      const least = Math.max(Math.min(lengthOf(old), old.radius ?? Infinity) * MOST_SHRINKING, LEAST_SIZE);
      const isCurled = isLoop(each) || Math.abs(turnOf(each) - turnOf(old)) > MOST_BENDING;
      return !freedom[number] || (Math.min(lengthOf(each), each.radius ?? Infinity) > least && !isCurled);
    };
    if (!(distance(heldIn(varied), target) < size / 1000) || !varied.path.every(isSound)) break;
    best = next;
  }
  if (best === none) return course;
  const varied = vary(best);
  const found = { start: from > 0 ? start : varied.start, path: varied.path };
  return tidied(rounded(levelled(found, 0.5 * DEGREE, from, until), from, until));
}

/** Straights that are nearly level become so, and the arcs beside them make up the difference. */
function levelled({ start, path }: Course, tolerance: number, from = 0, until = path.length): Course {
  const headings = jointsOf(start, path).map(({ angle }) => angle);
  // Straights and whole loops in a row share one heading, which can change only if an arc or an end is on each side.
  const keeps = (stretch?: Stretch): boolean =>
    stretch !== undefined && Math.abs(shortest(turnOf(stretch))) < 1e-6;
  for (let first = from, last = from; first <= until; first = ++last) {
    while (last < until && keeps(path[last])) last++;
    const tilt = shortest(2 * (headings[first] ?? 0)) / 2;
    const isFree = (first > from || from === 0) && (last < until || until === path.length);
    if (last === first || !isFree || Math.abs(tilt) > tolerance) continue;
    for (let joint = first; joint <= last; joint++) headings[joint] = (headings[joint] ?? 0) - tilt;
  }
  return {
    start: { ...start, angle: headings[0] ?? 0 },
    path: path.map((stretch, index) =>
      keeps(stretch) || index < from || index >= until
        ? stretch
        : curved(lengthOf(stretch), (headings[index + 1] ?? 0) - (headings[index] ?? 0)),
    ),
  };
}

/** Points at equal distances along a line, with both its ends. */
function resampled(points: readonly Point[], step: number): Point[] {
  const samples = points.slice(0, 1);
  let gone = 0;
  for (const [a, b] of pairs(points)) {
    const length = distance(a, b);
    while (length > 0 && samples.length * step <= (gone + length) * (1 + 1e-9))
      samples.push(between(a, b, (samples.length * step - gone) / length));
    gone += length;
  }
  return samples;
}

/** The same stretches, sized to pass nearest to evenly spaced samples. Straights that are level stay so. */
function fitted(course: Course, samples: readonly Point[], px: number): Course {
  const freedom = course.path.map((each) => (isStraight(each) ? 1 : 2));
  const [none, vary] = varying(course, lengthAlong(samples), freedom);
  const was = jointsOf(course.start, course.path);
  const tightest = Math.min(TIGHTEST_DRAWN, TIGHTEST_DRAWN_PX * px);
  const widened = ({ start, path }: Course): Course => ({
    start,
    path: path.map((each) => ((each.radius ?? Infinity) < tightest ? { ...each, radius: tightest } : each)),
  });
  const misses = (by: readonly number[]): number[] => {
    const { start, path } = widened(vary(by));
    const joints = jointsOf(start, path);
    const perSample = path.reduce((sum, each) => sum + lengthOf(each), 0) / (samples.length - 1);
    let [index, gone] = [0, 0];
    const offsets = samples.flatMap((point, number) => {
      while (index < path.length - 1 && number * perSample > gone + lengthOf(path[index] ?? {}))
        gone += lengthOf(path[index++] ?? {});
      const stretch = path[index] ?? {};
      const { x, y } = along(
        joints[index] ?? start,
        stretch,
        (number * perSample - gone) / lengthOf(stretch),
      );
      return [x - point.x, y - point.y];
    });
    const tilts = path.map((stretch, each) => {
      const [angle, old] = [joints[each]?.angle ?? 0, was[each]?.angle ?? 0];
      return isStraight(stretch) && Math.abs(Math.sin(old)) < 1e-9 ? MUST * (angle - old) : 0;
    });
    return [...offsets, ...tilts, ...by.map((each) => 40 * px * each)];
  };
  let best = none;
  for (let round = 0; round < 4; round++) best = improved(misses, best);
  return widened(vary(best));
}

/**
 * Along a straight the heading is constant, and along an arc it changes evenly. So the stretches are the
 * straight pieces of a graph of the stroke's heading, which are then fitted to the stroke itself.
 */
export function courseAlong(stroke: readonly Point[], px: number): Course {
  const whole = lengthAlong(stroke);
  const count = Math.min(Math.ceil(whole / (SAMPLE_PX * px)), MOST_SAMPLES);
  const step = whole / count;
  const samples = resampled(stroke, step);
  const sample = (index: number): Point => samples[Math.min(Math.max(index, 0), samples.length - 1)] as Point;
  let angle = 0;
  const graph = samples.map((_, index) => {
    angle += shortest(heading(sample(index - SPAN), sample(index + SPAN)) - angle);
    return { index, angle };
  });
  const joints = simplified(
    graph,
    (point, a, b) =>
      Math.abs(point.angle - mix(a.angle, b.angle, (point.index - a.index) / (b.index - a.index))),
    HEADING_TOLERANCE,
    MOST_DRAWN + 1,
  );

  let leaving = joints[0]?.angle ?? 0;
  const start = { ...sample(0), angle: leaving };
  const rough = tidied({
    start,
    path: pairs(joints).map(([a, b]) => {
      const turn = Math.abs(b.angle - a.angle) < 1.5 * HEADING_TOLERANCE ? 0 : b.angle - leaving;
      leaving += turn;
      return curved((b.index - a.index) * step, Math.max(Math.min(turn, 2 * TURN), -2 * TURN));
    }),
  });
  const fit = (course: Course): Course => levelled(fitted(course, samples, px), NEARLY_LEVEL);
  // Levelling a run moves all that follows it, so the course is fitted again with that run held level.
  const { start: first, path } = rounded(fit(fit(rough)), 0, rough.path.length);
  return tidied({
    start: first,
    path: path.map((each) => (each.radius ? arc(each.radius, turnOf(each)) : each)),
  });
}
