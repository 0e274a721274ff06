// Reading, selecting and zooming a graph by pointer, touch and keyboard.
import type { DOMAttributes } from "preact";
import { useRef } from "preact/hooks";
import type uPlot from "uplot";
import { type Point, clamp, distance } from "../../base/geometry";
import { extent, nearest, pairsOf, within } from "../numbers/series";
import type { Graph } from "./graph";

const EDGE_REACH_PX = 14;
const LEAST_DRAG_PX = 5;
const KEY_STEPS: Partial<Record<string, number>> = {
  ArrowLeft: -1,
  ArrowRight: 1,
  ArrowDown: -1,
  ArrowUp: 1,
  PageDown: -10,
  PageUp: 10,
  Home: -Infinity,
  End: Infinity,
};

const KEY_ZOOMS: Partial<Record<string, number>> = { "+": 2, "=": 2, "-": 0.5 };
/** Of the wheel's travel, for a zoom by e. */
const WHEEL_PX = 100;
/** Where a line passes the same place twice, the pointer stays on the pass that it is on. */
const PX_PER_SECOND_AWAY = 6;

export const timesOf = (graph: Graph): readonly number[] => graph.lines.value[0]?.series.times ?? [];

/** Arrows move the cursor from sample to sample, and with Shift they select. Plus and minus zoom. */
function onKey(graph: Graph, event: KeyboardEvent): void {
  if (event.key === "Escape") return graph.goLive();
  const zoom = event.ctrlKey || event.metaKey ? undefined : KEY_ZOOMS[event.key];
  if (zoom) {
    // The bench has the same keys.
    event.stopPropagation();
    return graph.zoom(zoom, graph.cursor.value);
  }
  const steps = KEY_STEPS[event.key];
  if (steps === undefined) return;
  event.preventDefault();
  const times = timesOf(graph);
  const [from, to] = graph.range.value;
  const here = nearest(times, graph.cursor.value ?? from);
  const start = times[here] ?? 0;
  const next = Number.isFinite(steps) ? here + steps : nearest(times, steps < 0 ? from : to);
  const time = times[clamp(next, 0, times.length - 1)] ?? 0;
  const [a, b] = graph.stretch.value ?? [start, start];
  if (event.shiftKey) graph.select(start === a ? b : start === b ? a : start, time);
  else graph.hold();
  const shift = time - clamp(time, from, to);
  graph.held.value = [from + shift, to + shift];
  graph.cursor.value = time;
}

/** Between the places on a chart, in pixels from its corner, and the samples of its first line. */
class Places {
  constructor(
    private readonly graph: Graph,
    private readonly plot: uPlot,
  ) {}

  of({ clientX, clientY }: MouseEvent): Point {
    const { left, top } = this.plot.over.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  timeAcross({ x }: Point): number {
    return this.plot.posToVal(x, "x");
  }

  shareAcross({ x }: Point): number {
    return x / this.plot.over.clientWidth;
  }

  sampleAt(place: Point): number {
    const { acrossLine, lines, range, cursor } = this.graph;
    const [across, line] = [acrossLine.value, lines.value[0]];
    if (!across || !line) {
      const times = timesOf(this.graph);
      return times[nearest(times, clamp(this.timeAcross(place), ...range.value))] ?? 0;
    }
    const { times, xs, ys } = pairsOf(within(line.series, range.value), within(across.series, range.value));
    const from = cursor.value ?? range.value[0];
    const costs = times.map(
      (time, index) =>
        distance(place, this.pixel(xs[index], ys[index])) + PX_PER_SECOND_AWAY * Math.abs(time - from),
    );
    return times[costs.indexOf(extent(costs)[0])] ?? 0;
  }

  /** In pixels. */
  gapTo(time: number, place: Point): number {
    const [across, line] = [this.graph.acrossLine.value, this.graph.lines.value[0]];
    if (!across || !line) return Math.abs(this.pixel(time).x - place.x);
    const index = nearest(line.series.times, time);
    return distance(place, this.pixel(across.series.values[index], line.series.values[index]));
  }

  private pixel(x?: number | null, y?: number | null): Point {
    return { x: this.plot.valToPos(x ?? Infinity, "x"), y: this.plot.valToPos(y ?? Infinity, "y0") };
  }
}

interface Drag {
  readonly anchor: number;
  readonly start: Point;
  readonly wasLive: boolean;
  moved: boolean;
}

/** Two fingers keep the times that they are on. */
function pinch(graph: Graph, places: Places, still: Point, from: Point, to: Point): void {
  const [before, after] = [Math.abs(from.x - still.x), Math.abs(to.x - still.x)];
  if (Math.min(before, after) <= EDGE_REACH_PX || graph.across.value) return;
  // The chart is drawn later than fingers move, so the time is reckoned from the range itself.
  const [start, end] = graph.range.value;
  graph.zoom(after / before, start + (end - start) * places.shareAcross(still));
}

/** A tap puts the cursor. A drag selects a stretch, or moves the edge that it starts on. */
export function useHandling(
  graph: Graph,
  plot: { current: uPlot | undefined },
): DOMAttributes<HTMLDivElement> {
  const drag = useRef<Drag | undefined>(undefined);
  const fingers = useRef(new Map<number, Point>()).current;
  const onChart =
    <Event extends MouseEvent>(handle: (event: Event, places: Places, place: Point) => void) =>
    (event: Event): void => {
      const places = plot.current && new Places(graph, plot.current);
      if (places) handle(event, places, places.of(event));
    };
  const end = ({ pointerId }: PointerEvent): void => {
    fingers.delete(pointerId);
    drag.current = undefined;
  };
  return {
    onKeyDown: (event) => onKey(graph, event),
    onPointerDown: onChart((event: PointerEvent, places, place) => {
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      if (event.isPrimary) fingers.clear();
      fingers.set(event.pointerId, place);
      drag.current = undefined;
      if (fingers.size > 1) return;
      const wasLive = !graph.held.value;
      graph.hold();
      const gap = (edge: number): number => places.gapTo(edge, place);
      const [near, far] = [...(graph.stretch.value ?? [])].sort((a, b) => gap(a) - gap(b));
      const anchor = near !== undefined && gap(near) < EDGE_REACH_PX ? far : undefined;
      graph.cursor.value = places.sampleAt(place);
      drag.current = { anchor: anchor ?? graph.cursor.value, start: place, moved: false, wasLive };
    }),
    onPointerMove: onChart(({ pointerId }: PointerEvent, places, place) => {
      const before = fingers.get(pointerId);
      const [, other] = [...fingers].find(([id]) => id !== pointerId) ?? [];
      if (before) fingers.set(pointerId, place);
      if (before && other) return pinch(graph, places, other, before, place);
      graph.cursor.value = places.sampleAt(place);
      if (!drag.current) return;
      const { start, anchor } = drag.current;
      const travel = graph.across.value ? distance(place, start) : Math.abs(place.x - start.x);
      drag.current.moved ||= travel > LEAST_DRAG_PX;
      if (drag.current.moved) graph.select(anchor, graph.cursor.value);
    }),
    onPointerUp: end,
    onPointerCancel(event) {
      // The finger only meant to scroll the panel.
      if (drag.current?.wasLive) graph.goLive();
      end(event);
    },
    onPointerLeave() {
      if (!graph.held.value) graph.cursor.value = undefined;
    },
    // A pinch on a touchpad comes as a wheel with Ctrl. Turned plainly, the wheel scrolls the panel.
    onWheel: onChart((event: WheelEvent, places, place) => {
      const sideways = Math.abs(event.deltaX) > Math.abs(event.deltaY);
      if (graph.across.value || !(event.ctrlKey || sideways)) return;
      event.preventDefault();
      const time = places.timeAcross(place);
      if (sideways) graph.pan(places.timeAcross({ ...place, x: place.x + event.deltaX }) - time);
      else graph.zoom(Math.exp(-clamp(event.deltaY / WHEEL_PX, -0.5, 0.5)), time);
    }),
  };
}
