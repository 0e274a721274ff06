import { type Box, ORIGIN, type Point, TURN, add, distance, heading } from "../../base/geometry";
import { t } from "../../base/text";
import { formatSetting, withUnit } from "../../base/units";
import type { Overlay } from "../../board/bench_feature";
import type { Pen } from "../../drawing/pen";
import { readOff } from "../../model/accuracy";
import type { Kit } from "../kit";
import { formatReading } from "../numbers/format";
import { drawArrow } from "./arrow_drawing";
import { type Mark, type Span, controlsOf, markIn } from "./path";
import { chosenAxes } from "./switches";
import { CENTRE_OF_MASS } from "./trace";
import type { Trail } from "./trails";
import { axesFor } from "./vectors";

/** In sight at once, of all parts together. The oldest go first. */
const MOST_SPANS = 2400;
const LEAST_SPANS_EACH = 30;
const MARK_PX = 4;
/** Between marks that are given their times. */
const LABELS_APART_PX = 64;

const colourOf = ({ colours: { ink, traces } }: Pen, { id, number }: Trail): string =>
  id === CENTRE_OF_MASS ? ink : (traces[number % traces.length] ?? ink);

/** Whether the box round two points overlaps the sight. */
const crosses = ({ left, right, bottom, top }: Box, a: Point, b: Point): boolean =>
  Math.max(a.x, b.x) >= left &&
  Math.min(a.x, b.x) <= right &&
  Math.max(a.y, b.y) >= bottom &&
  Math.min(a.y, b.y) <= top;

function drawTrail(pen: Pen, trail: Trail, most: number): void {
  const { ctx, sight, px } = pen;
  const { spans } = trail.path;
  let end: Point | undefined;
  ctx.beginPath();
  for (let index = spans.length - 1, left = most; left > 0 && index >= 0; index--) {
    let span = spans[index] as Span;
    if (span.from.time >= trail.until) continue;
    if (span.to.time > trail.until) span = { from: span.from, to: markIn(span, trail.until) };
    const [from, to] = [span.from.at, span.to.at];
    if (!crosses(sight, from, to)) continue;
    // It is drawn backwards, and a span of under a pixel is left to the next.
    if (!end || distance(end, to) > px) ctx.moveTo(to.x, to.y);
    else if (distance(end, from) < px) continue;
    const [first, second] = controlsOf(span);
    ctx.bezierCurveTo(second.x, second.y, first.x, first.y, from.x, from.y);
    end = from;
    left--;
  }
  pen.faded(trail.faint ? 0.25 : 0.75, () => pen.paint(undefined, colourOf(pen, trail), 2));
}

/** Those with room for a label, all of them if they are far apart. */
function spaced(marks: readonly Mark[], apart: number): Mark[] {
  const kept: Mark[] = [];
  for (const mark of marks) if (kept.every(({ at }) => distance(at, mark.at) > apart)) kept.push(mark);
  return kept;
}

const formatTime = (seconds: number): string => withUnit(formatSetting(seconds), "s");

/** `labels` are the places that other trails' times have taken. */
function drawMarks(
  pen: Pen,
  { shown, scales, settings }: Kit,
  trail: Trail,
  marks: readonly Mark[],
  labels: Point[],
): void {
  const { px, colours } = pen;
  const colour = colourOf(pen, trail);
  for (const { time, at, velocity } of spaced(marks, LABELS_APART_PX * px)) {
    if (scales.kinds.value.includes("velocity") && trail.id !== CENTRE_OF_MASS) {
      const axes = shown.components.value ? axesFor(chosenAxes(shown, settings), velocity, []) : undefined;
      const arrow = { kind: "velocity", from: at, vector: velocity, colour: colours.velocity } as const;
      pen.faded(0.35, () => drawArrow(pen, arrow, scales.perKey.velocity.value, { axes }));
    }
    // Square to the path, on its upper side.
    const aside = heading(ORIGIN, velocity) + (velocity.x < 0 ? -TURN : TURN) / 4;
    const label = add(at, { x: 30 * px * Math.cos(aside), y: 15 * px * Math.sin(aside) });
    if (labels.some(({ x, y }) => Math.abs(x - label.x) < 44 * px && Math.abs(y - label.y) < 14 * px))
      continue;
    labels.push(label);
    pen.text(formatTime(time), label, colour, pen.textPx - 1);
  }
  for (const { at } of marks) pen.disc(at, MARK_PX * px, colour, colours.board, 1);
}

export function trailLines({ shown, trails }: Kit): Overlay {
  return (pen, moment) => {
    // An earlier run has no marks, which would be taken for this one's.
    const drawn = trails
      .all(moment)
      .filter(({ path, faint }) => path.spans.length > 0 && (shown.trail.value || faint));
    for (const trail of drawn) drawTrail(pen, trail, Math.max(MOST_SPANS / drawn.length, LEAST_SPANS_EACH));
  };
}

/** The one under the pointer, or else the one that was last pressed, is given its time and place. */
export function strobeMarks(kit: Kit): Overlay {
  const { bench, shown, trails } = kit;
  return (pen, moment) => {
    if (!shown.strobe.value) return;
    const labels: Point[] = [];
    const inSight = trails.marksIn(pen.sight, moment);
    for (const [trail, marks] of inSight) drawMarks(pen, kit, trail, marks, labels);
    const touches = [bench.gesture.value ? undefined : bench.pointer.value, trails.pressed.value];
    const mark = touches.map((touch) => touch && trails.under(touch)).find(Boolean);
    if (!mark) return;
    const { time, at } = mark;
    pen.disc(at, 2 * MARK_PX * pen.px, undefined, pen.colours.accent, 2);
    const id = inSight.find(([, marks]) =>
      marks.some((each) => each.time === time && each.at.x === at.x),
    )?.[0].id;
    const then = { ...moment.to, time, run: kit.recorder.history.shown?.number ?? 0 };
    const read = (axis: "x" | "y"): string =>
      readOff(then, id ? `${id}.${axis}` : `.c${axis}`, at[axis], "m", formatReading);
    const values = { time: formatTime(time), x: read("x"), y: read("y") };
    pen.tag(t("measure.strobe.mark", values), at, { side: "above", gapPx: 24 });
  };
}
