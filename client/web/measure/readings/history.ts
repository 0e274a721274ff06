import { type Dial, accuracyOf, dialOf, drawAt, drawOfGate, isHeld } from "../../model/accuracy";
import type { Scene } from "../../proto/scene_pb";
import type { Series } from "../numbers/series";
import { isCounter, takesImpacts } from "./catalogue";

/** Every reading at one instant, exactly. Samples share `places` until the list of readings changes. */
export interface Sample {
  readonly time: number;
  readonly places: ReadonlyMap<string, number>;
  readonly values: Float32Array;
  /** With the values that were set then. */
  readonly scene?: Scene;
  readonly bench?: number;
  /** What happened just before it is unknown, so the line must not join it to the last. */
  readonly afterGap?: boolean;
}

/** From one reset to the next. */
export interface Run {
  readonly number: number;
  readonly samples: Sample[];
  /** The sample at time 0, if it is known. It stays when the others make room. */
  start?: Sample;
  /** By source, what each counter showed when somebody zeroed it. */
  zeros?: Partial<Record<string, number>>;
}

/** For each run: five minutes of frames, or 16 MB on a bench with many readings. */
const MOST_SAMPLES = 9000;
const MOST_VALUES = 4_000_000;
/** The one in progress, the last that ran, and the one before to compare it with. */
const RUNS_KEPT = 3;

const roomFor = ({ values }: Sample): number =>
  Math.min(MOST_SAMPLES, Math.floor(MOST_VALUES / values.length));

/** The forces of a sample tell of the time before it too, which a pause or an edit does not undo. */
function keepImpacts(earlier: Sample, later: Sample): void {
  if (earlier.time !== later.time || later.time === 0) return;
  for (const [source, place] of later.places) {
    const value = valueIn(earlier, source);
    if (value !== undefined && value !== later.values[place] && takesImpacts(source))
      later.values[place] = value;
  }
}

/** The past of every reading, so that a graph can be chosen after the event. */
export class History {
  private runs: Run[] = [];

  add(number: number, sample: Sample): void {
    let run = this.newest;
    if (run?.number !== number) {
      run = { number, samples: [] };
      this.runs = [...this.played.slice(1 - RUNS_KEPT), run];
    }
    const { samples } = run;
    let { afterGap } = sample;
    // Time stands still during a pause, and steps back when a server resumes from its last save.
    for (let last; (last = samples[samples.length - 1]) && last.time >= sample.time; samples.pop()) {
      if (!sample.afterGap) keepImpacts(last, sample);
      afterGap = last.afterGap === true || afterGap;
    }
    samples.push({ ...sample, afterGap });
    if (sample.time === 0) run.start = sample;
    const room = roomFor(sample);
    if (samples.length > room) samples.splice(0, samples.length - room);
  }

  /** Puts before a run those of its earlier samples that it lacks. False once it is full. */
  prepend(earlier: readonly Sample[], run = this.newest): boolean {
    const first = run?.samples[0];
    if (!first) return false;
    const { samples } = run;
    run.start ??= earlier.find(({ time }) => time === 0);
    for (const each of earlier) keepImpacts(each, first);
    const free = roomFor(first) - samples.length;
    if (free > 0) samples.unshift(...earlier.filter(({ time }) => time < first.time).slice(-free));
    return samples.length < roomFor(first);
  }

  /** The same for any run, going back in time. False once it has enough to draw and to compare with. */
  refill(number: number, earlier: readonly Sample[]): boolean {
    const run = this.runs.find((each) => each.number === number);
    if (run) return this.prepend(earlier, run);
    if (number > (this.runs[0]?.number ?? -1)) return true;
    if (this.played.length >= RUNS_KEPT - 1) return false;
    this.runs.unshift({ number, samples: [...earlier], start: earlier.find(({ time }) => time === 0) });
    return true;
  }

  /** Cuts the newest run short. It stays the same object, so that a stretch of it stays selected. */
  forgetAfter(time: number): void {
    this.runs = this.runs.slice(-1);
    for (const { samples } of this.runs) samples.length = samples.filter((each) => each.time <= time).length;
  }

  clear(): void {
    this.runs = [];
  }

  get newest(): Run | undefined {
    return this.runs[this.runs.length - 1];
  }

  /** The newest run in which time has passed: a reset does not wipe the graph until the next release. */
  get shown(): Run | undefined {
    return this.comparable.pop() ?? this.newest;
  }

  get previous(): Run | undefined {
    return this.comparable.slice(0, -1).pop();
  }

  /** True between a reset and the next release. */
  get showsEarlierRun(): boolean {
    return this.shown !== this.newest;
  }

  /** Another scene's runs would pass for this one's, wherever two parts have the same id. */
  private get comparable(): Run[] {
    const titleOf = (run?: Run): string | undefined => run?.samples[run.samples.length - 1]?.scene?.title;
    return this.played.filter((run) => titleOf(run) === titleOf(this.newest));
  }

  private get played(): Run[] {
    return this.runs.filter(({ samples }) => samples.length > 1);
  }
}

function valueIn({ places, values }: Sample, source: string): number | undefined {
  const value = values[places.get(source) ?? -1];
  return Number.isFinite(value) ? value : undefined;
}

/** A counter counts from the start of its run, however the set-up has left its wheel. */
export const zeroOf = (run: Run | undefined, source: string): number =>
  isCounter(source) ? (run?.zeros?.[source] ?? (run?.start && valueIn(run.start, source)) ?? 0) : 0;

/** Gives what shows a source's exact values in a run, each as well as its sample's scene allows. */
export function meterOf(run: Run | undefined, source: string): (sample: Sample, value: number) => number {
  const gate = isHeld(source) && source.slice(0, source.indexOf("."));
  let scene: Scene | undefined;
  let dial: Dial | undefined;
  return (sample, value) => {
    if (sample.scene !== scene) dial = dialOf({ ...sample, run: run?.number }, source);
    scene = sample.scene;
    if (!dial || !gate) return dial?.(value, drawAt(sample.time)) ?? value;
    const [count, blocked] = [valueIn(sample, `${gate}.count`), valueIn(sample, `${gate}.blocked`)];
    return dial(value, drawOfGate(source, count, blocked === 1));
  };
}

export function exactIn(run: Run | undefined, sample: Sample, source: string): number | undefined {
  const value = valueIn(sample, source);
  return value === undefined ? undefined : value - zeroOf(run, source);
}

export function readingIn(run: Run | undefined, sample: Sample, source: string): number | undefined {
  const value = exactIn(run, sample, source);
  return value === undefined ? undefined : meterOf(run, source)(sample, value);
}

/** As it is shown. What chooses a view or an interval takes it `exact`, so that scatter misleads nothing. */
export function seriesOf(run: Run | undefined, source: string, exact = false): Series {
  const meter = exact ? undefined : meterOf(run, source);
  const times: number[] = [];
  const values: (number | null)[] = [];
  const zero = zeroOf(run, source);
  for (const sample of run?.samples ?? []) {
    const before = times[times.length - 1];
    if (sample.afterGap && before !== undefined) {
      times.push((before + sample.time) / 2);
      values.push(null);
    }
    times.push(sample.time);
    const value = valueIn(sample, source);
    values.push(value === undefined ? null : (meter?.(sample, value - zero) ?? value - zero));
  }
  const { scene, bench } = run?.samples[run.samples.length - 1] ?? {};
  return {
    times,
    values,
    takesImpacts: takesImpacts(source),
    of: { source, scene, bench, run: run?.number },
    exact: !exact && accuracyOf(scene, source) ? () => seriesOf(run, source, true) : undefined,
  };
}
