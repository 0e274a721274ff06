// How a track is drawn, dragged and typed.
import { CornerRightUp, FlipVertical2, IterationCcw, MoveRight, RollerCoaster } from "lucide";
import { ORIGIN, type Point, TURN, place, shortest } from "../base/geometry";
import { DEGREE, asTyped, gentlePlace, gently, roundTo } from "../base/rounding";
import { t } from "../base/text";
import type { Part } from "../model/part";
import type { Track } from "../proto/scene_pb";
import { type Aim, type Handle, type Row, type Shape, type Shaper, type Size, shownLength } from "./shaper";
import {
  type Course,
  arc,
  extended,
  isFillet,
  isStraight,
  jointOf,
  nearestOn,
  reversed,
  spliced,
  straight,
  withEndAt,
  withHillTo,
  withLoop,
  withRadiusTo,
  without,
} from "./track_course";
import { courseAlong, tugged } from "./track_fitting";
import { type Stretch, along, lengthOf, posesAlong, turnOf } from "./track_path";

/** How far beyond an end the handle that adds a stretch lies. */
const BEYOND_PX = 48;

const courseOf = ({ pose }: Part, { path }: Track): Course => ({
  start: { x: pose.x, y: pose.y, angle: asTyped(pose.angle) },
  path,
});

const shapeOf = ({ start, path }: Course): Shape => ({ values: { path }, pose: start });

function sizeOf(course: Course, index: number): Size[] {
  const stretch = course.path[index];
  if (!stretch) return [];
  const at = along(jointOf(course, index), stretch, 0.5);
  const { radius, turnDeg = 0 } = stretch;
  const slope = roundTo(Math.abs(shortest(2 * at.angle)) / 2 / DEGREE, 0.1);
  const text = radius
    ? t("equipment.shaping.arcSize", { radius: shownLength(radius), turn: Math.abs(turnDeg) })
    : t("equipment.shaping.lineSize", { length: shownLength(lengthOf(stretch)), slope });
  return [{ text, at }];
}

/** With the sizes of some stretches, and the height of a point. */
const measured = (course: Course, stretches: number[], point?: Point): Shape => ({
  ...shapeOf(course),
  sizes: [
    ...(point ? [{ text: t("equipment.shaping.height", { height: shownLength(point.y) }), at: point }] : []),
    ...stretches.flatMap((index) => sizeOf(course, index)),
  ],
});

/** In proportion to what is there. */
function usualSize({ path }: Course): number {
  const size = path.reduce((sum, each) => sum + lengthOf(each), 0) / path.length / 2;
  return gently(size, size / 20);
}

const withStraight = (course: Course): Course =>
  spliced(course, course.path.length, 0, straight(2 * usualSize(course)));
const withCurve = (course: Course): Course =>
  spliced(course, course.path.length, 0, arc(usualSize(course), TURN / 8));

/** The start's handles are those of the end of the course backwards. */
function endHandles(course: Course, px: number, isStart: boolean): [Handle, Handle] {
  const outwards = isStart ? reversed(course) : course;
  const end = jointOf(outwards);
  const finish = (changed: Course): Shape => {
    const last = changed.path.length - 1;
    const { sizes } = measured(changed, [last, last - 1], jointOf(changed));
    return { ...shapeOf(isStart ? reversed(changed) : changed), sizes };
  };
  const grow = isStraight(outwards.path[outwards.path.length - 1]) ? withCurve : withStraight;
  return [
    {
      at: end,
      look: "point",
      moves: isStart || course.path.length === 1,
      row: isStart ? 0 : course.path.length - 1,
      drag: (aim) => finish(withEndAt(outwards, aim)),
    },
    {
      at: place(end, BEYOND_PX * px, 0),
      look: "add",
      moves: isStart,
      drag: (aim) => finish(extended(outwards, aim)),
      tap: () => finish(grow(outwards)),
    },
  ];
}

function tugHandle(course: Course, index: number, share: number): Handle {
  const pointIn = (each: Course): Point => along(jointOf(each, index), each.path[index] ?? {}, share);
  const at = pointIn(course);
  return {
    at,
    look: share > 0 ? "bend" : "point",
    row: index,
    drag(aim) {
      const changed = tugged(course, index, share, gentlePlace(aim.at, aim.px, [at]));
      return measured(changed, share > 0 ? [index] : [index - 1, index], pointIn(changed));
    },
  };
}

function middleHandle(course: Course, stretch: Stretch, row: number): Handle {
  const turn = Math.abs(turnOf(stretch));
  const at = along(jointOf(course, row), stretch, Math.min(0.5, TURN / 2 / turn));
  if (isStraight(stretch)) {
    const drag = (aim: Aim): Shape => {
      const hilly = withHillTo(course, row, aim);
      const top = hilly === course ? at : along(jointOf(hilly, row + 1), hilly.path[row + 1] ?? {}, 0.5);
      return measured(hilly, [hilly === course ? row : row + 1], top);
    };
    return { at, look: "bend", row, drag };
  }
  if (!isFillet(course, row) && turn < TURN / 2.5 && course.path.length > 1)
    return tugHandle(course, row, 0.5);
  return { at, look: "bend", row, drag: (aim) => measured(withRadiusTo(course, row, aim), [row]) };
}

function rowOf(course: Course, stretch: Stretch, index: number): Row {
  const number = index + 1;
  const typed = (key: keyof Stretch, label: string, unit: string): Row["numbers"][number] => ({
    label,
    unit,
    value: stretch[key] ?? 0,
    set: (value) => shapeOf(spliced(course, index, 1, { ...stretch, [key]: value })),
  });
  return {
    points: posesAlong(jointOf(course, index), [stretch]),
    numbers: isStraight(stretch)
      ? [typed("length", t("equipment.shaping.length", { number }), "m")]
      : [
          typed("radius", t("equipment.shaping.radius", { number }), "m"),
          typed("turnDeg", t("equipment.shaping.turn", { number }), "°"),
        ],
    remove: course.path.length > 1 ? () => shapeOf(without(course, index)) : undefined,
  };
}

export const trackShaper: Shaper<Track> = {
  field: "path",
  handles(part, spec, px) {
    const course = courseOf(part, spec);
    const [end, beyondEnd] = endHandles(course, px, false);
    const [start, beyondStart] = endHandles(course, px, true);
    const middles = course.path.map((stretch, index) => middleHandle(course, stretch, index));
    const ofArcs = middles.filter((_, index) => !isStraight(course.path[index]));
    const joints = course.path.slice(1).map((_, index) => tugHandle(course, index + 1, 0));
    return [...new Set([end, start, beyondEnd, beyondStart, ...ofArcs, ...joints, ...middles])];
  },
  list: {
    title: "equipment.shaping.stretches",
    removal: (number) => t("equipment.shaping.removeStretch", { number }),
    rows: (part, spec) => spec.path.map((stretch, index) => rowOf(courseOf(part, spec), stretch, index)),
    actions(part, spec, chosen) {
      const by = (change: (course: Course) => Course) => () => shapeOf(change(courseOf(part, spec)));
      return [
        { label: "equipment.shaping.addStraight", icon: MoveRight, forKeys: true, apply: by(withStraight) },
        { label: "equipment.shaping.addCurve", icon: CornerRightUp, forKeys: true, apply: by(withCurve) },
        {
          label: "equipment.shaping.addLoop",
          icon: IterationCcw,
          apply: by((each) => withLoop(each, chosen)),
        },
        { label: "equipment.shaping.flip", icon: FlipVertical2, apply: by(reversed) },
      ];
    },
  },
  sketch: {
    name: "equipment.shaping.track",
    hint: "equipment.shaping.trackHint",
    icon: RollerCoaster,
    form: "stroke",
    make(points, last) {
      const course = courseAlong(points, last.px);
      // Whichever way it was drawn, things run on top of it.
      const [first = ORIGIN] = points;
      const leftward = last.at.x < first.x;
      return shapeOf(leftward ? reversed(course) : course);
    },
  },
  face: (part, spec, near) => nearestOn(courseOf(part, spec), near),
};
