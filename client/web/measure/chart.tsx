import { type VNode, createContext } from "preact";
import { useContext, useLayoutEffect, useRef, useState } from "preact/hooks";
import uPlot from "uplot";
import { type Palette, palette } from "../drawing/palette";
import { readTextScale } from "../drawing/pen";
import { formatFixed } from "./numbers/format";
import type { Range, Series } from "./numbers/series";
import "uplot/dist/uPlot.min.css";
import "./chart.css";

export interface Axis {
  readonly label: string;
  readonly range: Range;
}

/** The colours of a chart that is drawn for a file or for paper, in place of the screen's. */
export const PaperColours = createContext<Palette | undefined>(undefined);
export const useChartColours = (): Palette => useContext(PaperColours) ?? palette();

const LOOKS = {
  line: { width: 2.25, alpha: 1 },
  faint: { width: 1.25, alpha: 0.4 },
  /** What lies under a line: one to match, or its selected part. */
  broad: { width: 10, alpha: 0.25 },
  points: { width: 2.25, alpha: 1 },
  /** Those that a mean stands for. */
  repeats: { width: 1, alpha: 0.35 },
};

export interface Trace {
  /** Which of the upright axes it belongs to. */
  readonly axis: number;
  readonly colour: string;
  readonly dash?: readonly number[];
  readonly look?: keyof typeof LOOKS;
}

/** Draws on a chart, in its own units. */
export interface Marker {
  /** One that is only `offered` has no edges to take hold of. */
  band(range: Range, offered?: boolean): void;
  /** Shades what lies between a line and zero. */
  area(xs: readonly number[], ys: readonly number[], trace: Trace): void;
  /** A line that may turn back, as the chart's own cannot. A null breaks it. */
  path(xs: Series["values"], ys: Series["values"], trace: Trace): void;
  upright(x: number): void;
  /** The level of zero on the first axis, which tells the two ways apart. */
  zero(): void;
  dot(x: number, y: number, trace: Trace, radiusPx?: number): void;
  /** An error bar with caps, on the first axis. */
  bar(x: number, range: Range): void;
  /** A fitted line, from edge to edge. */
  curve(y: (x: number) => number, axis: number): void;
}

interface ChartProps {
  x: Axis;
  /** On the left and, if there are two, on the right. */
  ys: readonly Axis[];
  traces: readonly Trace[];
  data: uPlot.AlignedData;
  mark: (marker: Marker) => void;
  /** Is handed the chart, for turning a pointer's place into a value. */
  plot?: { current: uPlot | undefined };
  /** In a stack, all are as wide and have room for a caption, and only the lowest has numbers across. */
  stacked?: "upper" | "lowest";
}

/** A generous width, at the size of an axis's text. */
const LETTER_PX = 6.8;
const STACKED_LETTERS = 5;
const CAPTION_PX = 18;
/** uPlot declares its sides as an enum, but has only their numbers at run time. */
const ON_THE_RIGHT: object = { side: 1 };

/** A range with some room at its ends, round a constant too. Zero is kept in view if it is near. */
export function padded([low, high]: Range, leastSize = 0): Range {
  if (!(low <= high)) return [0, 1];
  const size = Math.max(Math.abs(low), Math.abs(high));
  if (size <= leastSize) return [-1, 1];
  const constant = high - low < 1e-3 * size;
  const [from, to] = constant || high - low > size / 2 ? [Math.min(low, 0), Math.max(high, 0)] : [low, high];
  return [from - 0.08 * (to - from), to + 0.08 * (to - from)];
}

function markerOf(plot: uPlot, zoom: number, { ink, accent, surface }: Palette): Marker {
  const { ctx, bbox } = plot;
  const px = uPlot.pxRatio * zoom;
  const across = (x: number): number => plot.valToPos(x, "x", true);
  const up = (y: number, axis: number): number => plot.valToPos(y, `y${axis}`, true);
  const stroke = (
    points: readonly (readonly [number, number])[],
    colour: string,
    dash: number[] = [],
  ): void => {
    ctx.beginPath();
    for (const [x, y] of points) ctx.lineTo(x, y);
    ctx.setLineDash(dash.map((length) => length * px));
    Object.assign(ctx, { strokeStyle: colour, lineWidth: 1.5 * px }).stroke();
  };
  const upright = (x: number, colour: string): void =>
    stroke(
      [bbox.top, bbox.top + bbox.height].map((y) => [across(x), y] as const),
      colour,
    );
  return {
    band([from, to], offered) {
      Object.assign(ctx, { fillStyle: accent, globalAlpha: 0.13 });
      ctx.fillRect(across(from), bbox.top, across(to) - across(from), bbox.height);
      ctx.globalAlpha = 1;
      if (!offered) for (const edge of [from, to]) upright(edge, accent);
    },
    area(xs, ys, { axis, colour }) {
      ctx.beginPath();
      ctx.moveTo(across(xs[0] ?? 0), up(0, axis));
      xs.forEach((x, index) => ctx.lineTo(across(x), up(ys[index] ?? 0, axis)));
      ctx.lineTo(across(xs[xs.length - 1] ?? 0), up(0, axis));
      Object.assign(ctx, { fillStyle: colour, globalAlpha: 0.25 }).fill();
      ctx.globalAlpha = 1;
    },
    path(xs, ys, { axis, colour, dash = [], look = "line" }) {
      ctx.beginPath();
      let joined = false;
      xs.forEach((x, index) => {
        const y = ys[index] ?? null;
        if (x !== null && y !== null) ctx[joined ? "lineTo" : "moveTo"](across(x), up(y, axis));
        joined = x !== null && y !== null;
      });
      ctx.setLineDash(dash.map((length) => length * px));
      const { width, alpha } = LOOKS[look];
      Object.assign(ctx, {
        strokeStyle: colour,
        lineWidth: width * px,
        lineJoin: "round",
        globalAlpha: alpha,
      }).stroke();
      ctx.globalAlpha = 1;
    },
    upright: (x) => upright(x, ink),
    zero() {
      Object.assign(ctx, { fillStyle: ink, globalAlpha: 0.45 });
      ctx.fillRect(bbox.left, Math.round(up(0, 0)), bbox.width, px);
      ctx.globalAlpha = 1;
    },
    dot(x, y, { axis, colour }, radiusPx = 5) {
      ctx.beginPath();
      ctx.setLineDash([]);
      ctx.arc(across(x), up(y, axis), radiusPx * px, 0, 2 * Math.PI);
      Object.assign(ctx, { fillStyle: colour, strokeStyle: surface, lineWidth: 1.5 * px }).fill();
      ctx.stroke();
    },
    bar(x, range) {
      const caps = range.flatMap((y) => [0, -6, 6, 0].map((by) => [across(x) + by * px, up(y, 0)] as const));
      stroke(caps, ink);
    },
    curve(y, axis) {
      const xs = Array.from({ length: Math.ceil(plot.width) }, (_, left) => plot.posToVal(left, "x"));
      stroke(
        xs.map((x) => [across(x), up(y(x), axis)] as const),
        ink,
        [6, 4],
      );
    },
  };
}

/** The decimals that a tick's step needs: 2 for 0.25, and 7 for 1e-7. */
function decimalsOf(step: number): number {
  const [digits = "", exponent] = step.toExponential().split("e");
  return digits.replace(".", "").length - 1 - Number(exponent);
}

/** Cuts the middle out of a label that is too long, keeping its unit. */
function shortened(label: string, letters: number): string {
  if (label.length <= letters + 1) return label;
  const unit = label.slice(Math.max(label.lastIndexOf(" ("), 0) || label.length);
  return `${label.slice(0, Math.max(letters - unit.length - 1, 3)).trimEnd()}…${unit}`;
}

function axisOf(
  scale: string,
  label: string,
  zoom: number,
  stacked: ChartProps["stacked"],
  { muted, ink, line, font }: Palette,
): uPlot.Axis {
  const upright = scale !== "x";
  const grid = { show: scale !== "y1", stroke: line, width: zoom };
  const border = { show: true, stroke: ink, width: zoom };
  const space = zoom * (upright ? (stacked ? 20 : 28) : 56);
  if (!upright && stacked === "upper")
    return { grid, border, space, size: 6 * zoom, ticks: { show: false }, values: () => [] };
  const letters = (texts: string[] | null): number =>
    stacked ? STACKED_LETTERS : Math.max(3, ...(texts ?? []).map(({ length }) => length));
  return {
    scale,
    label: ({ width, height }) =>
      shortened(label, (upright ? height - (stacked === "upper" ? 4 : 44) : width - 60) / (zoom * LETTER_PX)),
    ...(scale === "y1" && ON_THE_RIGHT),
    stroke: muted,
    font: `${Math.round(12 * zoom)}px ${font}`,
    labelFont: `600 ${Math.round(12 * zoom)}px ${font}`,
    labelSize: 18 * zoom,
    gap: 3 * zoom,
    space,
    size: (_, texts: string[] | null) => zoom * (upright ? 14 + LETTER_PX * letters(texts) : 24),
    values: (_, splits, __, ___, step) => splits.map((value) => formatFixed(value, decimalsOf(step))),
    grid,
    ticks: { stroke: line, width: zoom, size: 4 * zoom },
    border,
  };
}

function seriesOf({ axis, colour, dash = [], look = "line" }: Trace, zoom: number): uPlot.Series {
  const dotted = look === "points" || look === "repeats";
  return {
    scale: `y${axis}`,
    stroke: colour,
    // Rounding to whole pixels would make a straight line wobble.
    pxAlign: 0,
    ...LOOKS[look],
    width: LOOKS[look].width * zoom,
    dash: dash.map((length) => length * uPlot.pxRatio * zoom),
    points: { show: dotted, size: (look === "points" ? 9 : 6) * zoom, fill: colour },
    ...(dotted && { paths: () => null }),
  };
}

/** A uPlot chart that fills its box. It is only a picture: whoever uses it gives the values as text. */
export function Chart(props: ChartProps): VNode {
  const box = useRef<HTMLDivElement>(null);
  const ownPlot = useRef<uPlot | undefined>(undefined);
  const latest = useRef(props);
  latest.current = props;
  const { x, ys, traces, data, plot = ownPlot, stacked } = props;
  const colours = useChartColours();
  const [rezoomed, rezoom] = useState(0);
  const layout = JSON.stringify([x.label, ys.map(({ label }) => label), traces, stacked, rezoomed]);

  useLayoutEffect(() => {
    const element = box.current;
    if (!element) return;
    const zoomNow = (): number =>
      (Number(getComputedStyle(element).getPropertyValue("--chart-zoom")) || 1) * readTextScale();
    const zoom = zoomNow();
    const size = (): { width: number; height: number } => ({
      width: element.clientWidth,
      height: element.clientHeight,
    });
    const scale = (axis: () => Axis | undefined): uPlot.Scale => ({
      time: false,
      range: () => [...(axis()?.range ?? ([0, 1] as const))],
    });
    const draw = (drawn: uPlot): void => {
      const { ctx, bbox } = drawn;
      ctx.save();
      ctx.beginPath();
      ctx.rect(bbox.left, bbox.top, bbox.width, bbox.height);
      ctx.clip();
      latest.current.mark(markerOf(drawn, zoom, colours));
      ctx.restore();
    };
    const options: uPlot.Options = {
      ...size(),
      padding: [zoom * (stacked ? CAPTION_PX : 8), ys.length > 1 ? 0 : 14 * zoom, 0, 0],
      legend: { show: false },
      cursor: { show: false },
      scales: {
        x: scale(() => latest.current.x),
        ...Object.fromEntries(ys.map((_, axis) => [`y${axis}`, scale(() => latest.current.ys[axis])])),
      },
      axes: [
        axisOf("x", x.label, zoom, stacked, colours),
        ...ys.map(({ label }, axis) => axisOf(`y${axis}`, label, zoom, stacked, colours)),
      ],
      series: [{}, ...traces.map((trace) => seriesOf(trace, zoom))],
      hooks: { draw: [draw] },
    };
    const chart = (plot.current = new uPlot(options, data, element));
    const resizes = new ResizeObserver(() =>
      zoomNow() === zoom ? chart.setSize(size()) : rezoom(rezoomed + 1),
    );
    resizes.observe(element);
    return () => {
      resizes.disconnect();
      chart.destroy();
    };
  }, [layout, colours]);
  useLayoutEffect(() => plot.current?.setData(data));

  return <div ref={box} class="chart" data-stacked={stacked} />;
}
