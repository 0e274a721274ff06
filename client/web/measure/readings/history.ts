import type { Series } from "../numbers/series";
import { takesImpacts } from "./catalogue";

/** Every reading at one instant. Samples share `places` until the list of readings changes. */
export interface Sample {
  readonly time: number;
  readonly places: ReadonlyMap<string, number>;
  readonly values: Float32Array;
  /** What happened just before it is unknown, so the line must not join it to the last. */
  readonly afterGap?: boolean;
}

/** From one reset to the next. */
export interface Run {
  readonly number: number;
  readonly samples: Sample[];
}

/** For each run: five minutes of frames, or 8 MB on a bench with many readings. */
const MOST_SAMPLES = 9000;
const MOST_VALUES = 2_000_000;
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
    let run = this.runs[this.runs.length - 1];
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
    const room = roomFor(sample);
    if (samples.length > room) samples.splice(0, samples.length - room);
  }

  /** Puts before the newest run those of its earlier samples that it lacks. False once it is full. */
  prepend(earlier: readonly Sample[]): boolean {
    const samples = this.runs[this.runs.length - 1]?.samples ?? [];
    const [first] = samples;
    if (!first) return false;
    for (const each of earlier) keepImpacts(each, first);
    const free = roomFor(first) - samples.length;
    if (free > 0) samples.unshift(...earlier.filter(({ time }) => time < first.time).slice(-free));
    return samples.length < roomFor(first);
  }

  /** Cuts the newest run short. It stays the same object, so that a stretch of it stays selected. */
  forgetAfter(time: number): void {
    this.runs = this.runs.slice(-1);
    for (const { samples } of this.runs) samples.length = samples.filter((each) => each.time <= time).length;
  }

  clear(): void {
    this.runs = [];
  }

  /** The newest run in which time has passed: a reset does not wipe the graph until the next release. */
  get shown(): Run | undefined {
    return this.played.pop() ?? this.runs[this.runs.length - 1];
  }

  get previous(): Run | undefined {
    return this.played.slice(0, -1).pop();
  }

  /** True between a reset and the next release. */
  get showsEarlierRun(): boolean {
    return this.shown !== this.runs[this.runs.length - 1];
  }

  private get played(): Run[] {
    return this.runs.filter(({ samples }) => samples.length > 1);
  }
}

export function valueIn({ places, values }: Sample, source: string): number | undefined {
  const value = values[places.get(source) ?? -1];
  return Number.isFinite(value) ? value : undefined;
}

export function seriesOf(run: Run | undefined, source: string): Series {
  const times: number[] = [];
  const values: (number | null)[] = [];
  for (const sample of run?.samples ?? []) {
    const before = times[times.length - 1];
    if (sample.afterGap && before !== undefined) {
      times.push((before + sample.time) / 2);
      values.push(null);
    }
    times.push(sample.time);
    values.push(valueIn(sample, source) ?? null);
  }
  return { times, values, takesImpacts: takesImpacts(source) };
}
