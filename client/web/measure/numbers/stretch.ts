// A selected part of one line of the graph, against time or against another reading.
import { type ReadonlySignal, computed } from "@preact/signals";
import { dialOf } from "../../model/accuracy";
import { type Parabola, type Sine, fitParabola, fitSine } from "./curves";
import { type Cycles, timeCycles } from "./cycles";
import { fitLine } from "./fit";
import {
  type Range,
  STRAIGHT,
  type Series,
  type Summary,
  areaUnder,
  exactly,
  extent,
  pairsOf,
  summarise,
  varies,
  within,
} from "./series";

/** Each result is worked out once, when it is first asked for. */
export class Stretch {
  readonly xs: readonly number[];
  readonly ys: readonly number[];
  readonly summary: ReadonlySignal<Summary | undefined>;
  readonly parabola: ReadonlySignal<Parabola | undefined>;
  readonly sine: ReadonlySignal<Sine | undefined>;
  readonly cycles: ReadonlySignal<Cycles | undefined>;

  /** `across` is of the same run. */
  constructor(
    readonly series: Series,
    range: Range,
    private readonly across?: Series,
  ) {
    const { xs, ys } = pairsOf(within(series, range), across && within(across, range));
    [this.xs, this.ys] = [xs, ys];
    // A fit against a reading that stands still would be one of its rounding.
    const spread = !across || varies(extent(xs));
    const summaryOf = (): Summary | undefined => {
      const inTime = summarise(series, range);
      if (!across || !inTime) return inTime;
      const line = spread ? fitLine(xs, ys) : undefined;
      return line && { ...inTime, line, area: areaUnder(xs, ys), bent: (line.rSquared ?? 1) < STRAIGHT };
    };
    this.summary = computed(() => {
      const summary = summaryOf();
      if (!summary || !(series.exact ?? across?.exact)) return summary;
      // Scatter round a straight line is no bend.
      const exact = new Stretch(exactly(series), range, across && exactly(across));
      return { ...summary, bent: exact.summary.value?.bent === true };
    });
    this.parabola = computed(() => (spread ? fitParabola(xs, ys) : undefined));
    this.sine = computed(() => (!across && varies(extent(ys)) ? fitSine(xs, ys) : undefined));
    this.cycles = computed(() => (across ? undefined : timeCycles(xs, ys)));
  }

  /** One of its results, such as "slope", with the error that the scene gives that in this run. */
  measured(aspect: string, exact: number): number {
    const { of } = this.series;
    const against = this.across?.of ? `@${this.across.of.source}` : "";
    return (of && dialOf(of, `${of.source}.${aspect}${against}`))?.(exact, 0) ?? exact;
  }

  /** The value that is furthest from zero, with its sign. */
  get peak(): number | undefined {
    const [low, high] = extent(this.ys);
    return low > high ? undefined : high >= -low ? high : low;
  }
}
