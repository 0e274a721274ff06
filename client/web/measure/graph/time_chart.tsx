import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import uPlot from "uplot";
import { clamp } from "../../base/geometry";
import { t } from "../../base/text";
import { palette } from "../../drawing/palette";
import { type Axis, Chart, type Marker, type Trace, padded } from "../chart";
import type { KitProps } from "../kit";
import { AREA_UNITS, formatFixed, formatReading, heading } from "../numbers/format";
import {
  type Series,
  drawn,
  extent,
  fullExtent,
  nearest,
  summarise,
  usualExtent,
  within,
} from "../numbers/series";
import { labelOf } from "../readings/catalogue";
import { seriesOf } from "../readings/history";
import { type Graph, unitsOf } from "./graph";
import "./time_chart.css";

/** Lines differ in more than colour. */
export const DASHES = [[], [7, 4], [2, 3], [9, 3, 2, 3]] as const;

/** A reading that stays nearer to zero is drawn as zero, not as magnified rounding. */
const LEAST_SIZE = 1e-3;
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

const timesOf = (graph: Graph): readonly number[] => graph.lines.value[0]?.series.times ?? [];

/** Arrows move the cursor from sample to sample, and with Shift they select. */
function onKey(graph: Graph, event: KeyboardEvent): void {
  if (event.key === "Escape") return graph.goLive();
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

/** A tap puts the cursor. A drag selects a stretch, or moves the edge that it starts on. */
function usePointer(
  graph: Graph,
  plot: { current: uPlot | undefined },
): Record<string, (event: PointerEvent) => void> {
  const drag = useRef<{ anchor: number; startPx: number; moved: boolean; wasLive: boolean } | undefined>(
    undefined,
  );
  const pixelOf = ({ clientX }: PointerEvent): number =>
    clientX - (plot.current?.over.getBoundingClientRect().left ?? 0);
  const timeOf = (event: PointerEvent): number => {
    const times = timesOf(graph);
    const time = clamp(plot.current?.posToVal(pixelOf(event), "x") ?? 0, ...graph.range.value);
    return times[nearest(times, time)] ?? 0;
  };
  const end = (): void => (drag.current = undefined);
  return {
    onPointerDown(event) {
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      const wasLive = !graph.held.value;
      graph.hold();
      const startPx = pixelOf(event);
      const gap = (edge: number): number =>
        Math.abs((plot.current?.valToPos(edge, "x") ?? Infinity) - startPx);
      const [near, far] = [...(graph.stretch.value ?? [])].sort((a, b) => gap(a) - gap(b));
      const anchor = near !== undefined && gap(near) < EDGE_REACH_PX ? far : undefined;
      drag.current = { anchor: anchor ?? timeOf(event), startPx, moved: false, wasLive };
      graph.cursor.value = timeOf(event);
    },
    onPointerMove(event) {
      graph.cursor.value = timeOf(event);
      if (!drag.current) return;
      drag.current.moved ||= Math.abs(pixelOf(event) - drag.current.startPx) > LEAST_DRAG_PX;
      if (drag.current.moved) graph.select(drag.current.anchor, timeOf(event));
    },
    onPointerUp: end,
    onPointerCancel() {
      // The finger only meant to scroll the panel.
      if (drag.current?.wasLive) graph.goLive();
      end();
    },
    onPointerLeave() {
      if (!graph.held.value) graph.cursor.value = undefined;
    },
  };
}

export function TimeChart({ kit }: KitProps): VNode {
  const { graph, recorder } = kit;
  const plot = useRef<uPlot | undefined>(undefined);
  const pointer = usePointer(graph, plot);
  const [lines, range, cursor, stretch] = [
    graph.lines.value,
    graph.range.value,
    graph.cursor.value,
    graph.stretch.value,
  ];
  const quantities = lines.map(({ quantity }) => quantity);
  const units = unitsOf(quantities);
  const visible = (series: Series): Series => within(series, range, 1);
  const present = lines.map(({ series }) => visible(series));
  const earlier = quantities.map(({ source }) => visible(seriesOf(recorder.history.previous, source)));
  const traces = quantities.map(({ unit }, index): Trace => ({
    axis: units.indexOf(unit),
    colour: palette().traces[index] ?? "",
    dash: DASHES[index],
  }));
  const ys = units.map((unit): Axis => {
    const [first, ...others] = quantities.filter((each) => each.unit === unit);
    const own = [...present, ...earlier].filter(
      (_, index) => quantities[index % lines.length]?.unit === unit,
    );
    // An impact is what a force's graph is for, while an acceleration's would lose its slope to it.
    const bounds = own.flatMap(unit === "N" ? fullExtent : usualExtent).filter(Number.isFinite);
    return {
      label:
        first && others.every(({ name }) => name === first.name)
          ? heading(first.short ?? first.name, unit)
          : unit,
      range: padded(extent(bounds), LEAST_SIZE),
    };
  });

  const times = timesOf(graph);
  const place = nearest(times, cursor ?? range[0]);
  const mark = (marker: Marker): void => {
    if (stretch) marker.band(stretch);
    if (cursor !== undefined) marker.upright(cursor);
    lines.forEach(({ quantity, series }, index) => {
      const [trace, value] = [traces[index], series.values[place]];
      const line = stretch && summarise(series, stretch)?.line;
      if (trace && stretch && AREA_UNITS[quantity.unit]) marker.area(drawn(visible(series)), stretch, trace);
      if (trace && line) marker.line((time) => line.intercept + line.slope * time, trace.axis);
      if (trace && cursor !== undefined && typeof value === "number") marker.dot(cursor, value, trace);
    });
  };
  const spoken = lines.map(
    ({ quantity, series }) => `${labelOf(quantity)} ${formatReading(series.values[place], quantity.unit)}`,
  );

  return (
    <div
      class="time-chart"
      role="slider"
      tabIndex={0}
      aria-label={t("measure.graph.cursor")}
      aria-valuemin={range[0]}
      aria-valuemax={range[1]}
      aria-valuenow={times[place] ?? 0}
      aria-valuetext={[`${formatFixed(times[place] ?? 0, 3)} s`, ...spoken].join(", ")}
      onKeyDown={(event) => onKey(graph, event)}
      {...pointer}
    >
      <Chart
        plot={plot}
        x={{ label: heading(t("measure.source.time"), "s"), range }}
        ys={ys}
        traces={[...traces.map((trace): Trace => ({ ...trace, look: "faint" })), ...traces]}
        data={uPlot.join(
          [...earlier, ...present].map(drawn).map(({ times: xs, values }) => [[...xs], [...values]]),
        )}
        mark={mark}
      />
    </div>
  );
}
