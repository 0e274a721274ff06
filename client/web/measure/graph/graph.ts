import { batch, computed, signal } from "@preact/signals";
import { clamp } from "../../base/geometry";
import { t } from "../../base/text";
import type { BenchSession } from "../../board/bench_session";
import type { Cell } from "../numbers/csv";
import { heading, tidy } from "../numbers/format";
import {
  type Range,
  SAME_TIME,
  type Series,
  exactly,
  extent,
  liveRange,
  sharpestChange,
  usualExtent,
  within,
} from "../numbers/series";
import { Stretch } from "../numbers/stretch";
import { type Quantity, labelOf } from "../readings/catalogue";
import { seriesOf } from "../readings/history";
import type { Recorder } from "../readings/recorder";
import { stackOf } from "./stack";
import { type Wanted, suggest, wantedBy } from "./suggestion";

export const MOST_LINES = 4;
/** One axis on each side. */
export const MOST_UNITS = 2;
/** In seconds: about five of the engine's steps. */
const LEAST_SPAN = 0.02;
export const ZOOM_FACTOR = 3;
/** A view this many times as long as the suggested interval leaves too little of it to see. */
const CROWDED = 6;

/** What is worked out for a stretch. The last two are only for a graph against time. */
export const TOOLS = ["slope", "area", "parabola", "sine", "period"] as const;
export type Tool = (typeof TOOLS)[number];

export interface GraphLine {
  readonly quantity: Quantity;
  readonly series: Series;
}

export const unitsOf = (quantities: readonly Quantity[]): string[] => [
  ...new Set(quantities.map(({ unit }) => unit)),
];

/** What is graphed, and the part of the run that is being looked at. */
export class Graph {
  readonly cursor = signal<number | undefined>(undefined);
  readonly stretch = signal<Range | undefined>(undefined);
  /** While it is set, the time axis does not follow the bench. */
  readonly held = signal<Range | "wholeRun" | undefined>(undefined);

  /** Until somebody chooses, the graph is of the selected part. */
  readonly chosen = signal<readonly Quantity[] | undefined>(undefined);
  private readonly suggested = computed(() => {
    const id = this.bench.selectedPiece.value?.id;
    return this.recorder.calm.value && id !== undefined ? this.mainReadingOf(id) : undefined;
  });

  /** What goes across in place of time. */
  readonly against = signal<Quantity | undefined>(undefined);
  readonly wantsStack = signal(false);
  readonly wantedTool = signal<Tool | undefined>(undefined);

  /** The readings that have a place in the legend. */
  readonly listed = computed(() => {
    const suggested = this.suggested.value;
    return (this.chosen.value ?? (suggested ? [suggested] : [])).map((each) => this.current(each));
  });
  readonly across = computed(() => this.against.value && this.current(this.against.value));
  /** What could be stacked. */
  readonly stack = computed(() =>
    stackOf(this.listed.value[0]?.source ?? "", (each) => this.recorder.reading(each)),
  );
  readonly stacked = computed(
    () => this.wantsStack.value && !this.across.value && this.stack.value.length > 0,
  );
  readonly quantities = computed(() => (this.stacked.value ? this.stack.value : this.listed.value));

  readonly lines = computed(() => this.quantities.value.map((each) => this.lineOf(each)));
  readonly acrossLine = computed(() => this.across.value && this.lineOf(this.across.value));

  /** The line that the step asks for, while its reading is graphed against time. */
  readonly match = computed((): (GraphLine & { wanted: Series }) | undefined => {
    const { graph = [], match = [] } = this.bench.lesson.step.value?.display ?? {};
    const line = this.lines.value.find(({ quantity }) => quantity.source === graph[0]);
    if (!line || match.length === 0 || this.across.value) return undefined;
    return { ...line, wanted: { times: match.map(({ x }) => x), values: match.map(({ y }) => y) } };
  });

  /** The interval that suits the step's columns, or else the tool in use. */
  readonly suggestion = computed(() => {
    const step = this.bench.lesson.step.value;
    const graphed = this.quantities.value.slice(0, 1).map((quantity): Wanted => {
      const tool = this.toolFor(quantity);
      return {
        reading: quantity.source,
        aspect: tool === "sine" ? "amplitude" : tool,
        across: this.across.value?.source,
      };
    });
    const forRows = wantedBy(step);
    return suggest(
      this.recorder.calm.value && this.recorder.history.shown,
      step,
      forRows.length > 0 ? forRows : graphed,
    );
  });

  /** These stay the same while the bench plays on beyond the stretch. */
  private readonly edges = [0, -1].map((edge) =>
    computed(() => {
      const [from, to] = this.stretch.value ?? [0, -1];
      const samples = (this.recorder.calm.value && this.recorder.history.shown?.samples) ?? [];
      return samples.filter(({ time }) => time >= from - SAME_TIME && time <= to + SAME_TIME).slice(edge)[0];
    }),
  );
  private readonly revision = computed(() => this.recorder.calm.value?.revision);

  /** By sources, for as long as the stretch's samples stay as they are: a sine through minutes of them is slow. */
  private readonly measured = computed(() => ({
    of: [this.revision.value, ...this.edges.map(({ value }) => value)],
    range: this.stretch.value,
    stretches: new Map<string, Stretch>(),
  }));

  readonly range = computed((): Range => {
    const held = this.held.value;
    if (typeof held === "object") return held;
    const all = this.lines.value.map(({ series }) => series);
    const [first, last] = extent(all[0]?.times ?? []);
    if (held && first < last) return [first, last];
    const { match, acrossLine } = this;
    if (match.value) return [0, extent(match.value.wanted.times)[1]];
    const live = liveRange((acrossLine.value ? [...all, acrossLine.value.series] : all).map(exactly));
    // What a step measures must not be squeezed out of sight by the swinging that follows it.
    const measures = this.wantedTool.value && this.bench.lesson.step.value?.display;
    const [, end = Infinity] = (measures && this.suggestion.value) ?? [];
    return live[1] > CROWDED * end ? [0, 2 * end] : live;
  });

  constructor(
    private readonly bench: BenchSession,
    private readonly recorder: Recorder,
  ) {
    const { lesson } = bench;
    let [shown, step] = [recorder.history.shown, lesson.step.peek()?.id];
    // A stretch belongs to its run and its step. Kept for the next, it would give a slope that nobody looked at.
    const follow = (): void => {
      if (shown !== recorder.history.shown || step !== lesson.step.peek()?.id) this.goLive();
      [shown, step] = [recorder.history.shown, lesson.step.peek()?.id];
    };
    bench.source.onFrame(follow);
    recorder.calm.subscribe(follow);
  }

  /** The selected part's main reading, if nothing of that part is on the graph. */
  get offer(): Quantity | undefined {
    const suggested = this.suggested.value;
    return this.quantities.value.some(({ group }) => group === suggested?.group) ? undefined : suggested;
  }

  get tools(): readonly Tool[] {
    return this.across.value ? TOOLS.slice(0, -2) : TOOLS;
  }

  /** Until somebody chooses, a force gives its impulse and all else its slope. */
  toolFor({ unit }: Quantity): Tool {
    const usual = unit === "N" && !this.across.value ? "area" : "slope";
    return this.tools.find((each) => each === this.wantedTool.value) ?? usual;
  }

  /** With nothing selected, it works on all that is in sight. */
  use(tool: Tool): void {
    this.wantedTool.value = tool;
    const [first, last] = extent(this.inSight()?.times ?? []);
    if (!this.stretch.peek() && first < last) this.select(first, last);
  }

  /** Graphs the same readings as another, in the same way. */
  takeAfter(other: Graph): void {
    batch(() => {
      this.chosen.value = other.chosen.peek();
      this.against.value = other.against.peek();
      this.wantsStack.value = other.wantsStack.peek();
      this.wantedTool.value = other.wantedTool.peek();
    });
  }

  open(source: string): void {
    const reading = this.recorder.reading(source);
    this.chosen.value = reading && [reading];
    this.against.value = undefined;
    this.bench.panel.value = "graph";
  }

  /** Sets or adds a line. Those in a unit that has no axis left make way. */
  put(index: number, quantity: Quantity): void {
    const lines = [...this.listed.peek()];
    lines[index] = quantity;
    const units = unitsOf([quantity, ...lines]).slice(0, MOST_UNITS);
    this.chosen.value = lines.filter(({ unit }) => units.includes(unit));
  }

  /** Adds a line that is likely to be wanted: the same reading of another part, or else the next. */
  compare(): void {
    const lines = this.listed.peek();
    const free = this.recorder.readings
      .peek()
      .filter(({ source }) => !lines.some((line) => line.source === source));
    const [first] = lines;
    const next =
      free.find(({ name }) => name === first?.name) ??
      free.find(({ unit }) => unit === first?.unit) ??
      free[0];
    if (next) this.put(lines.length, next);
  }

  remove(index: number): void {
    this.chosen.value = this.listed.peek().filter((_, each) => each !== index);
  }

  /** Stops the axis and the lines from changing under a finger. */
  hold(): void {
    batch(() => {
      this.held.value = this.range.peek();
      this.chosen.value = this.listed.peek();
    });
  }

  select(a: number, b: number): void {
    this.hold();
    const [from, to] = [Math.min(a, b), Math.max(a, b)];
    const [start, end] = this.range.peek();
    this.stretch.value = from < to ? [from, to] : undefined;
    if (from >= end || to <= start) this.held.value = [from, to];
  }

  /** Selects it, and brings all of it into sight, as large as a bump needs. */
  takeSuggestion(): void {
    const [from, to] = this.suggestion.peek() ?? [];
    if (from === undefined || to === undefined) return;
    this.select(from, to);
    const [start, end] = this.range.peek();
    if (from < start || to > end || to - from < (end - start) / 5)
      this.look((from + to) / 2, 2 * (to - from));
  }

  goLive(): void {
    batch(() => (this.held.value = this.stretch.value = this.cursor.value = undefined));
  }

  /** Fills the graph with the stretch. If it is filled, or there is none, closes in on the sharpest change. */
  zoomIn(): void {
    const [start, end] = this.range.peek();
    const [from, to] = this.stretch.peek() ?? [start, end];
    if (to - from < 0.7 * (end - start)) return this.look((from + to) / 2, 1.25 * (to - from));
    const series = this.inSight();
    this.look((series && sharpestChange(series)) ?? (start + end) / 2, (end - start) / ZOOM_FACTOR);
  }

  /** Keeps a time where it is on the screen, or else the middle. It goes no wider than the whole run. */
  zoom(factor: number, about?: number): void {
    const [start, end] = this.range.peek();
    const [first, last] = extent(this.lines.peek()[0]?.series.times ?? []);
    const span = Math.max((end - start) / factor, LEAST_SPAN);
    const middle = (start + end) / 2;
    const pivot = about ?? middle;
    if (factor < 1 && span >= last - first) this.held.value = "wholeRun";
    else this.look(pivot + ((middle - pivot) * span) / (end - start), span);
  }

  /** Moves the view by so many seconds. */
  pan(seconds: number): void {
    const [start, end] = this.range.peek();
    this.look((start + end) / 2 + seconds, end - start);
  }

  /** Of any reading, graphed or not, against time or another. */
  stretchOf(source: string, across?: string): Stretch | undefined {
    const { range, stretches } = this.measured.value;
    if (!range) return undefined;
    const [key, run] = [`${source}@${across ?? ""}`, this.recorder.history.shown];
    const stretch =
      stretches.get(key) ??
      new Stretch(seriesOf(run, source), range, across ? seriesOf(run, across) : undefined);
    stretches.set(key, stretch);
    return stretch;
  }

  /** The whole run, under a header. */
  rows(): Cell[][] {
    const lines = [this.acrossLine.peek() ?? [], this.lines.peek()].flat();
    const header = lines.map(({ quantity }) => heading(labelOf(quantity), quantity.unit));
    const rows = (lines[0]?.series.times ?? []).map((time, index) => [
      Number(time.toFixed(6)),
      ...lines.map(({ series }) => series.values[index]).map((value) => value && tidy(value)),
    ]);
    return [
      [heading(t("measure.source.time"), "s"), ...header],
      ...rows.filter((row) => row.slice(1).some((value) => value !== null)),
    ];
  }

  private current(quantity: Quantity): Quantity {
    return this.recorder.reading(quantity.source) ?? quantity;
  }

  private lineOf(quantity: Quantity): GraphLine {
    const run = this.recorder.calm.value && this.recorder.history.shown;
    return { quantity, series: seriesOf(run, quantity.source) };
  }

  /** Of the line in which an impact stands out most: the first, or a stack's last. */
  private inSight(): Series | undefined {
    const lines = this.lines.peek();
    const line = lines[this.stacked.peek() ? lines.length - 1 : 0];
    return line && within(line.series, this.range.peek());
  }

  /** The middle stays on the run, so that the line is never lost. */
  private look(middle: number, span: number): void {
    const times = this.lines.peek()[0]?.series.times ?? [];
    if (times.length < 2) return;
    const [centre, half] = [clamp(middle, ...extent(times)), Math.max(span, LEAST_SPAN) / 2];
    const from = Math.max(centre - half, -half / 4);
    this.hold();
    this.held.value = [from, from + 2 * half];
  }

  /** Of a part's two velocities, the one along which it has moved faster. */
  private mainReadingOf(id: string): Quantity | undefined {
    const { recorder } = this;
    const first = recorder.readings.value.find(({ source }) => source.startsWith(`${id}.`));
    // A table has only its place, which makes no graph.
    if (first?.source === `${id}.y`) return undefined;
    if (first?.source !== `${id}.vy`) return first;
    const swing = (key: string): number => {
      const [low, high] = usualExtent(seriesOf(recorder.history.shown, `${id}.${key}`, true));
      return Math.max(-low, high);
    };
    return swing("vx") > Math.max(swing("vy"), 1e-3) ? recorder.reading(`${id}.vx`) : first;
  }
}
