import { batch, computed, signal } from "@preact/signals";
import { t } from "../../base/text";
import type { BenchSession } from "../../board/bench_session";
import type { Cell } from "../numbers/csv";
import { heading, tidy } from "../numbers/format";
import {
  type Range,
  type Series,
  type Summary,
  extent,
  liveRange,
  summarise,
  usualExtent,
} from "../numbers/series";
import { type Quantity, labelOf } from "../readings/catalogue";
import { seriesOf } from "../readings/history";
import type { Recorder } from "../readings/recorder";

export const MOST_LINES = 4;
/** One axis on each side. */
const MOST_UNITS = 2;

interface GraphLine {
  readonly quantity: Quantity;
  readonly series: Series;
}

export const unitsOf = (quantities: readonly Quantity[]): string[] => [
  ...new Set(quantities.map(({ unit }) => unit)),
];

/** What is graphed against time, and the part of it that is being looked at. */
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

  readonly quantities = computed(() => {
    const suggested = this.suggested.value;
    const chosen = this.chosen.value ?? (suggested ? [suggested] : []);
    return chosen.map((quantity) => this.recorder.reading(quantity.source) ?? quantity);
  });

  readonly lines = computed((): GraphLine[] => {
    const run = this.recorder.calm.value && this.recorder.history.shown;
    return this.quantities.value.map((quantity) => ({ quantity, series: seriesOf(run, quantity.source) }));
  });

  readonly range = computed((): Range => {
    const held = this.held.value;
    if (typeof held === "object") return held;
    const all = this.lines.value.map(({ series }) => series);
    const [first, last] = extent(all[0]?.times ?? []);
    return held && first < last ? [first, last] : liveRange(all);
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

  /** Graphs the same readings as another. */
  takeAfter(other: Graph): void {
    this.chosen.value = other.chosen.peek();
  }

  open(source: string): void {
    const reading = this.recorder.reading(source);
    this.chosen.value = reading && [reading];
    this.bench.panel.value = "graph";
  }

  /** Sets or adds a line. Those in a unit that has no axis left make way. */
  put(index: number, quantity: Quantity): void {
    const lines = [...this.quantities.peek()];
    lines[index] = quantity;
    const units = unitsOf([quantity, ...lines]).slice(0, MOST_UNITS);
    this.chosen.value = lines.filter(({ unit }) => units.includes(unit));
  }

  /** Adds a line that is likely to be wanted: the same reading of another part, or else the next. */
  compare(): void {
    const lines = this.quantities.peek();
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
    this.chosen.value = this.quantities.peek().filter((_, each) => each !== index);
  }

  /** Stops the axis and the lines from changing under a finger. */
  hold(): void {
    batch(() => {
      this.held.value = this.range.peek();
      this.chosen.value = this.quantities.peek();
    });
  }

  select(a: number, b: number): void {
    this.hold();
    const [from, to] = [Math.min(a, b), Math.max(a, b)];
    const [start, end] = this.range.peek();
    this.stretch.value = from < to ? [from, to] : undefined;
    if (from >= end || to <= start) this.held.value = [from, to];
  }

  goLive(): void {
    batch(() => (this.held.value = this.stretch.value = this.cursor.value = undefined));
  }

  /** Of any reading, graphed or not, over the selected stretch. */
  summary(source: string): Summary | undefined {
    const stretch = this.stretch.value;
    return stretch && summarise(seriesOf(this.recorder.history.shown, source), stretch);
  }

  /** The whole run, under a header. */
  rows(): Cell[][] {
    const lines = this.lines.peek();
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

  /** Of a part's two velocities, the one along which it has moved faster. */
  private mainReadingOf(id: string): Quantity | undefined {
    const { recorder } = this;
    const first = recorder.readings.value.find(({ source }) => source.startsWith(`${id}.`));
    if (first?.source !== `${id}.vy`) return first;
    const swing = (key: string): number => {
      const [low, high] = usualExtent(seriesOf(recorder.history.shown, `${id}.${key}`));
      return Math.max(-low, high);
    };
    return swing("vx") > Math.max(swing("vy"), 1e-3) ? recorder.reading(`${id}.vx`) : first;
  }
}
