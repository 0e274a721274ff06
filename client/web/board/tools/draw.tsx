// Draws a piece whose kind has a sketch: from end to end, along a stroke, or corner by corner.
import { signal } from "@preact/signals";
import { Check, PenTool, UndoDot } from "lucide";
import { type Point, between, distance, lengthAlong, nearestIn } from "../../base/geometry";
import { gentlePlace } from "../../base/rounding";
import { t } from "../../base/text";
import { MOST_CORNERS, shownLength } from "../../equipment/shaper";
import { sketches } from "../../equipment/shapes";
import { Rules_Tool } from "../../proto/scene_pb";
import { Button } from "../../widgets/button";
import type { Gesture, Tool, Touch } from "../bench_feature";
import type { BenchSession } from "../bench_session";
import { extentOf } from "../view/extent";
import { drawGlow } from "../view/hands";
import { type Caught, aimOf, drawCaught, spotsOf } from "./catching";
import { draftOf, send } from "./drafts";
import { cornersAlong, outlineAlong } from "./outlines";
import { isDrag } from "./touches";

const SPACING_PX = 3;
const LEAST_STROKE_PX = 24;
const MOST_POINTS = 2048;

export function drawTool(bench: BenchSession): Tool {
  const { lesson, draft } = bench;
  // Freehand ones come first.
  const all = sketches().sort((a, b) => Number("catches" in a.sketch) - Number("catches" in b.sketch));
  const chosen = signal(all[0]);
  /** Of an outline that is not closed yet. */
  const corners = signal<readonly Point[]>([]);
  const stroke = signal<readonly Point[]>([]);
  const firstEnd = signal<Caught | undefined>(undefined);
  lesson.bench.subscribe(() => (corners.value = []));

  const px = (): number => 1 / bench.camera.view.peek().scale;
  const overFloor = (at: Point): Point => nearestIn(extentOf(bench.moment?.scene), at);
  const endAt = (touch: Touch, end: 0 | 1): Caught =>
    aimOf(bench, { ...touch, at: overFloor(touch.at) }, chosen.value?.sketch.catches?.[end]);

  const extend = ({ at }: Touch): void => {
    const points = stroke.peek();
    const isFar = points.slice(-1).every((last) => distance(at, last) >= SPACING_PX * px());
    if (isFar && points.length < MOST_POINTS) stroke.value = [...points, overFloor(at)];
  };

  const drop = (): void => {
    stroke.value = [];
    firstEnd.value = undefined;
    if (draft.peek()?.sizes) draft.value = undefined;
  };

  /** The tool is put down, so that the new part shows its handles. */
  const finish = (points: readonly Point[], last: Caught, first?: Caught): void => {
    if (!chosen.value) return;
    const { blank, sketch } = chosen.value;
    corners.value = [];
    bench.tool.value = bench.tools.peek()[0];
    void send(bench, draftOf(blank, sketch.make(points, last)), first ? [first, last] : []);
  };

  const closes = ({ at, reach }: Touch): boolean =>
    corners.value.length >= 3 &&
    [corners.value[0], corners.value[corners.value.length - 1]].some(
      (end) => end && distance(end, at) <= reach,
    );
  const close = (points = corners.peek()): void => finish(points, { at: points[0] as Point, px: px() });
  const cornerAt = ({ at }: Touch): Point =>
    gentlePlace(overFloor(at), px(), [...corners.value.slice(-1), ...corners.value.slice(0, 1)]);

  const addCorners = (added: readonly Point[], { reach }: Touch): void => {
    const before = corners.peek();
    const isNew = (point: Point): boolean => before.every((corner) => distance(corner, point) > reach);
    corners.value = [...before, ...added.filter(isNew)].slice(0, MOST_CORNERS);
    if (corners.peek().length === MOST_CORNERS) close();
  };

  /** It is a whole outline if it is the first and has corners, or else some more edges. */
  const addStroke = (drawn: readonly Point[], end: Touch): void => {
    const [first] = corners.peek();
    const whole = first ? [] : outlineAlong(drawn, px(), MOST_CORNERS);
    if (whole.length >= 3) close(whole);
    else addCorners(cornersAlong(drawn, px(), MOST_CORNERS), end);
    if (first && corners.peek().length >= 3 && distance(first, end.at) <= end.reach) close();
  };

  const drawOutline = (start: Touch): Gesture => {
    let moved = false;
    extend(start);
    return {
      move(touch) {
        moved ||= isDrag(start, touch);
        extend(touch);
      },
      end(touch) {
        const drawn = stroke.peek();
        drop();
        if (moved) addStroke(drawn, touch);
        else if (closes(touch)) close();
        else addCorners([cornerAt(touch)], touch);
      },
      cancel: drop,
    };
  };

  const drawEndToEnd = ({ sketch, blank }: (typeof all)[number], start: Touch): Gesture => {
    const caught = endAt(start, 0);
    const first = (firstEnd.value = caught.caught ? caught : { ...caught, at: gentlePlace(caught.at, px()) });
    const pointsTo = ({ at }: Caught): Point[] => [first.at, ...stroke.peek().slice(1), at];
    const isLong = (points: readonly Point[]): boolean => lengthAlong(points) >= LEAST_STROKE_PX * px();
    return {
      move(touch) {
        const last = endAt(touch, 1);
        if (sketch.form === "stroke") extend(touch);
        else if (isLong(pointsTo(last))) draft.value = draftOf(blank, sketch.make(pointsTo(last), last));
      },
      end(touch) {
        const last = endAt(touch, 1);
        const points = pointsTo(last);
        drop();
        if (isLong(points)) finish(points, last, first);
        else lesson.notices.tell(t(sketch.hint));
      },
      cancel: drop,
    };
  };

  const tool: Tool = {
    name: "board.shaping.draw",
    icon: PenTool,
    key: "w",
    offered: (rules) => rules.offers(Rules_Tool.TRAY),
    hint() {
      return chosen.value ? t(chosen.value.sketch.hint) : "";
    },
    cursor: () => "crosshair",
    press(start) {
      bench.selection.value = undefined;
      return (
        chosen.value &&
        (chosen.value.sketch.form === "outline" ? drawOutline(start) : drawEndToEnd(chosen.value, start))
      );
    },
    stops: () =>
      chosen.value?.sketch.catches
        ? (bench.moment?.parts ?? []).flatMap(spotsOf).map(({ at }) => at)
        : corners.value,
    escape() {
      const had = corners.peek().length > 0;
      corners.value = [];
      return had;
    },
    draw(pen) {
      if (bench.tool.value !== tool) return;
      const { accent, surface } = pen.colours;
      const touch = bench.pointer.value;
      pen.line(stroke.value, accent, 3);
      drawCaught(pen, firstEnd.value);
      if (touch) drawCaught(pen, endAt(touch, firstEnd.value ? 1 : 0));
      const [first, last] = [corners.value[0], corners.value[corners.value.length - 1]];
      if (!first || !last) return;
      pen.faded(0.15, () => pen.polygon(corners.value, accent));
      pen.line(corners.value, accent, 2.5);
      for (const corner of corners.value)
        pen.disc(corner, (corner === first ? 8 : 4) * pen.px, surface, accent, 2.5);
      if (!touch) return;
      const next = closes(touch) ? first : cornerAt(touch);
      pen.dashed(() => pen.line([last, next], accent, 2));
      if (next === first) drawGlow(pen, first, accent);
      if (distance(last, next) > touch.reach)
        pen.tag(shownLength(distance(last, next)), between(last, next, 0.5), { side: "below" });
    },
    Options: () =>
      corners.value.length > 0 ? (
        <>
          <Button
            look="tab"
            icon={UndoDot}
            label={t("board.shaping.takeBack")}
            repeats
            onClick={() => (corners.value = corners.value.slice(0, -1))}
          />
          <Button
            look="tab"
            icon={Check}
            label={t("board.shaping.close")}
            disabled={corners.value.length < 3}
            onClick={() => close()}
          />
        </>
      ) : (
        <>
          {all.map((each) => (
            <Button
              key={each.sketch.name}
              look="tab"
              icon={each.sketch.icon}
              label={t(each.sketch.name)}
              pressed={each === chosen.value}
              onClick={() => (chosen.value = each)}
            />
          ))}
        </>
      ),
  };
  return tool;
}
