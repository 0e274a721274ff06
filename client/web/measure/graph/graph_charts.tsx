import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import uPlot from "uplot";
import { t } from "../../base/text";
import { InWords } from "../../widgets/in_words";
import { type Axis, Chart, type Marker, type Trace, padded, useChartColours } from "../chart";
import type { Kit, KitProps } from "../kit";
import { formatFixed, hasArea, heading } from "../numbers/format";
import {
  type Range,
  type Series,
  drawn,
  extent,
  fullExtent,
  nearest,
  pairsOf,
  usualExtent,
  within,
} from "../numbers/series";
import { type Quantity, labelOf } from "../readings/catalogue";
import { seriesOf } from "../readings/history";
import { type Graph, type GraphLine, MOST_UNITS, type Tool, unitsOf } from "./graph";
import { timesOf, useHandling } from "./handling";
import "./graph_charts.css";

/** Lines differ in more than colour. */
export const DASHES = [[], [7, 4], [2, 3], [9, 3, 2, 3]] as const;

/** A reading that stays nearer to zero is drawn as zero, not as magnified rounding. */
const LEAST_SIZE = 1e-3;
/** With no more samples in sight, each is marked, so that nobody takes the line between them for measured. */
const MOST_MARKED = 16;
/** A fitted curve of more cycles would only blacken the chart. */
const MOST_CYCLES = 60;

/** At the cursor if there is one, and otherwise now. */
export function valueOn({ graph, recorder }: Kit, { quantity, series }: GraphLine): string {
  const cursor = graph.cursor.value;
  const value =
    cursor === undefined ? recorder.now(quantity.source) : series.values[nearest(series.times, cursor)];
  return recorder.format(quantity.source, value, quantity.unit);
}

/** What the tool makes of a line's stretch. */
function markStretch(
  marker: Marker,
  graph: Graph,
  { quantity, series, trace, tool }: GraphLine & { trace: Trace; tool: Tool },
  ink: string,
): void {
  const [across, range] = [graph.across.value, graph.stretch.value];
  const stretch = graph.stretchOf(quantity.source, across?.source);
  if (!stretch || !range) return;
  if (across) marker.path(stretch.xs, stretch.ys, { ...trace, dash: [], look: "broad" });
  if (tool === "area" || (tool === "slope" && hasArea(quantity.unit, across?.unit ?? "s"))) {
    const { xs, ys } = across ? stretch : pairsOf(drawn(within(series, range)));
    marker.area(xs, ys, trace);
  }
  const line = tool === "slope" && stretch.summary.value?.line;
  if (line) marker.curve((x) => line.intercept + line.slope * x, trace.axis);
  const parabola = tool === "parabola" && stretch.parabola.value;
  if (parabola) marker.curve(parabola.at, trace.axis);
  const sine = tool === "sine" && stretch.sine.value;
  const [from, to] = graph.range.value;
  if (sine && to - from < MOST_CYCLES * sine.period) marker.curve(sine.at, trace.axis);
  const cycles = tool === "period" && stretch.cycles.value;
  if (!cycles) return;
  marker.curve(() => cycles.level, trace.axis);
  for (const time of cycles.passes.filter((_, index) => index % 2 === 0))
    marker.dot(time, cycles.level, { ...trace, colour: ink });
}

interface ChartsProps extends KitProps {
  /** An interval that can be taken, which is shaded. */
  offered?: Range;
}

interface LinesProps extends ChartsProps {
  /** Some or all of the graph's. */
  lines: readonly GraphLine[];
  plot?: { current: uPlot | undefined };
  stacked?: "upper" | "lowest";
}

export function Lines({ kit: { graph, recorder }, lines, plot, stacked, offered }: LinesProps): VNode {
  const [range, cursor, stretch] = [graph.range.value, graph.cursor.value, graph.stretch.value];
  const colours = useChartColours();
  const [across, match] = [graph.acrossLine.value, graph.match.value];
  const now = ({ series }: GraphLine): Series => within(series, range, across ? 0 : 1);
  const before = (line: GraphLine): Series =>
    now({ ...line, series: seriesOf(recorder.history.previous, line.quantity.source) });
  const units = unitsOf(lines.map(({ quantity }) => quantity));
  const shown = lines.map((line) => {
    const index = graph.lines.value.indexOf(line);
    const trace: Trace = {
      axis: units.indexOf(line.quantity.unit),
      colour: colours.traces[index] ?? "",
      dash: graph.stacked.value ? [] : DASHES[index],
    };
    const wanted = match?.quantity === line.quantity ? match.wanted : undefined;
    // Marks are drawn later, so what they depend on is read here, where a change redraws them.
    const tool = graph.toolFor(line.quantity);
    return { ...line, trace, tool, present: now(line), earlier: before(line), wanted };
  });

  const axisOf = ([first, ...others]: readonly Quantity[], all: readonly Series[]): Axis => {
    const unit = first?.unit ?? "";
    // An impact is what a force's graph is for, while an acceleration's would lose its slope to it.
    const bounds = all.flatMap(unit === "N" ? fullExtent : usualExtent).filter(Number.isFinite);
    const named = first && !stacked && others.every(({ name }) => name === first.name);
    return {
      label: named ? heading(across ? first.name : (first.short ?? first.name), unit) : unit,
      range: padded(extent(bounds), LEAST_SIZE),
    };
  };
  const ys = units.map((unit) => {
    const own = shown.filter(({ quantity }) => quantity.unit === unit);
    const corners = own
      .flatMap(({ wanted }) => wanted?.values ?? [])
      .map((value) => ({ times: [0], values: [value] }));
    return axisOf(
      own.map(({ quantity }) => quantity),
      [...own.flatMap(({ present, earlier }) => [present, earlier]), ...corners],
    );
  });

  const mark = (marker: Marker): void => {
    if (ys.length === 1) marker.zero();
    if (stretch && !across) marker.band(stretch);
    if (offered && !across) marker.band(offered, true);
    if (cursor !== undefined && !across) marker.upright(cursor);
    for (const line of shown) {
      const { series, trace, present, earlier, wanted } = line;
      if (wanted)
        marker.path(wanted.times, wanted.values, {
          ...trace,
          colour: colours.ink,
          dash: [],
          look: "broad",
        });
      if (across) {
        marker.path(before(across).values, earlier.values, { ...trace, look: "faint" });
        marker.path(now(across).values, present.values, trace);
      } else if (present.times.length <= MOST_MARKED) {
        const { xs, ys: values } = pairsOf(present);
        xs.forEach((time, index) => marker.dot(time, values[index] ?? 0, trace, 3.5));
      }
      markStretch(marker, graph, line, colours.ink);
      if (cursor === undefined) continue;
      const place = nearest(series.times, cursor);
      const [x, y] = [across ? across.series.values[place] : cursor, series.values[place]];
      if (typeof x === "number" && typeof y === "number") marker.dot(x, y, trace);
    }
  };
  const common = { plot, stacked, ys, mark };
  const traces = shown.map(({ trace }) => trace);
  if (across) {
    const x = axisOf([across.quantity], [now(across), before(across)]);
    // The chart draws only lines that run from left to right, so these are marks on an empty one.
    return (
      <Chart {...common} x={x} traces={traces} data={[[...x.range], ...traces.map(() => [null, null])]} />
    );
  }
  const all = [...shown.map(({ earlier }) => earlier), ...shown.map(({ present }) => present)];
  return (
    <Chart
      {...common}
      x={{ label: heading(t("measure.source.time"), "s"), range }}
      traces={[...traces.map((trace): Trace => ({ ...trace, look: "faint" })), ...traces]}
      data={uPlot.join(all.map(drawn).map(({ times, values }) => [[...times], [...values]]))}
    />
  );
}

/** A step may ask for more units than one chart has axes. */
export const areApart = (graph: Graph): boolean =>
  graph.stacked.value || unitsOf(graph.quantities.value).length > MOST_UNITS;

/** One chart, or one for each line over the same axis. They are one control, whose value is the cursor's time. */
export function GraphCharts({ kit, offered }: ChartsProps): VNode {
  const { graph } = kit;
  const plot = useRef<uPlot | undefined>(undefined);
  const handling = useHandling(graph, plot);
  const [lines, across, range] = [graph.lines.value, graph.acrossLine.value, graph.range.value];
  const apart = areApart(graph);
  const times = timesOf(graph);
  const place = nearest(times, graph.cursor.value ?? range[0]);
  const spoken = [...lines, ...(across ? [across] : [])].map(
    ({ quantity, series }) =>
      `${labelOf(quantity)} ${kit.recorder.format(quantity.source, series.values[place], quantity.unit)}`,
  );
  return (
    <>
      <InWords
        label={t("measure.words.graph")}
        show={async () => (await import("../words/showing")).showGraph(kit)}
      />
      <div
        class={across ? "graph-charts against" : "graph-charts"}
        role="slider"
        tabIndex={0}
        aria-label={t("measure.graph.cursor")}
        aria-valuemin={range[0]}
        aria-valuemax={range[1]}
        aria-valuenow={times[place] ?? 0}
        aria-valuetext={[`${formatFixed(times[place] ?? 0, 3)} s`, ...spoken].join(", ")}
        {...handling}
      >
        {/* A chart needs a line, which a projector chooses only once this is on its page. */}
        {apart || lines.length === 0 ? (
          lines.map((line, index) => (
            <div key={index} class="storey">
              <Lines
                kit={kit}
                lines={[line]}
                offered={offered}
                plot={index === 0 ? plot : undefined}
                stacked={index === lines.length - 1 ? "lowest" : "upper"}
              />
              <small class="caption">
                {line.quantity.short ?? line.quantity.name} <b>{valueOn(kit, line)}</b>
              </small>
            </div>
          ))
        ) : (
          <Lines kit={kit} lines={lines} offered={offered} plot={plot} />
        )}
      </div>
    </>
  );
}
