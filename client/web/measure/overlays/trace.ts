import { type Run, type Sample, exactIn } from "../readings/history";
import { type Fix, Path } from "./path";

/** Stands for the bench's centre of mass, as an empty id does in the name of a reading. */
export const CENTRE_OF_MASS = "";

/** One part's path through a run. It is made of the recorded readings, so it has none that are hidden. */
export class Trace {
  private path = new Path();
  private earliest = Infinity;
  /** The newest sample that has been used, and the time of the one before. The newest may yet be replaced. */
  private newest?: Sample;
  private settled = -Infinity;
  private readonly sources: readonly string[];

  constructor(
    private readonly run: Run,
    id: string,
  ) {
    this.sources = (id === CENTRE_OF_MASS ? ["cx", "cy"] : ["x", "y", "vx", "vy"]).map(
      (key) => `${id}.${key}`,
    );
  }

  /** Does only the work that the samples since the last call need. */
  update(): Path {
    const { samples } = this.run;
    const earliest = samples[0]?.time ?? Infinity;
    const newest = samples[samples.length - 1];
    if (newest === this.newest && earliest === this.earliest) return this.path;
    if (earliest < this.earliest) [this.path, this.settled] = [new Path(), -Infinity];
    let first = Math.max(samples.length - 2, 0);
    while (first > 0 && (samples[first]?.time ?? 0) > this.settled) first--;
    this.path.trim(earliest, samples[first]?.time ?? -Infinity);
    let before: Fix | undefined;
    for (const sample of samples.slice(first)) {
      const fix = this.fixIn(sample);
      if (before && fix && !sample.afterGap) this.path.join(before, fix);
      before = fix;
    }
    [this.earliest, this.newest] = [earliest, newest];
    this.settled = samples[samples.length - 2]?.time ?? -Infinity;
    return this.path;
  }

  private fixIn(sample: Sample): Fix | undefined {
    const [x, y, vx, vy] = this.sources.map((source) => exactIn(this.run, sample, source));
    if (x === undefined || y === undefined) return undefined;
    const velocity = vx === undefined || vy === undefined ? undefined : { x: vx, y: vy };
    return { time: sample.time, at: { x, y }, velocity };
  }
}
