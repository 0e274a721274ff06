import { signal } from "@preact/signals";
import { type Box, type Point, boundsOf, contains, distance, mix } from "../../base/geometry";
import type { Instrument, Touch } from "../../board/bench_feature";
import type { BenchSession } from "../../board/bench_session";
import type { Moment } from "../../model/moment";
import { Trait, is } from "../../model/schema";
import type { Run } from "../readings/history";
import type { Recorder } from "../readings/recorder";
import type { Mark, Path } from "./path";
import type { Settings, Switches } from "./switches";
import { CENTRE_OF_MASS, Trace } from "./trace";

/** In sight at once, of all parts together. The oldest go first. */
const MOST_MARKS = 600;
const LEAST_MARKS_EACH = 10;

export interface Trail {
  readonly id: string;
  /** Of its piece among those that leave a trail, which chooses its colour. */
  readonly number: number;
  readonly path: Path;
  /** The recording is a little ahead of the picture, which is of this time. */
  readonly until: number;
  /** Of the run before the last. */
  readonly faint: boolean;
}

/** The trails and strobe marks that are on the board. A press picks a mark to read, and goes on to the tool. */
export class Trails implements Instrument {
  readonly pressed = signal<Touch | undefined>(undefined);
  private readonly traces = new WeakMap<Run, Map<string, Trace>>();
  /** Those of a lesson's earlier steps. */
  private readonly bygone = new WeakSet<Run>();

  constructor(
    private readonly bench: BenchSession,
    private readonly recorder: Recorder,
    private readonly shown: Switches,
    private readonly settings: Settings,
  ) {
    let step = bench.source.place.peek()?.step;
    bench.source.place.subscribe((place) => {
      if (place?.step !== step) for (const run of this.runs) this.bygone.add(run);
      step = place?.step;
    });
  }

  get areOn(): boolean {
    return this.shown.trail.value || this.shown.strobe.value;
  }

  /** As on a graph, a run stays through a reset, and is then faint behind the next. */
  all(moment: Moment | undefined = this.bench.moment): Trail[] {
    if (!moment || !this.areOn || !this.recorder.calm.value) return [];
    const { from, to, share, scene } = moment;
    const { history } = this.recorder;
    return this.runs.flatMap((run) => {
      const own = run.samples[run.samples.length - 1]?.scene;
      const isNow = run.number === to.run;
      const isAlike = own?.title === scene.title && own.equipment[0]?.id === scene.equipment[0]?.id;
      if (!own || !(isNow || (isAlike && !this.bygone.has(run)))) return [];
      const ids = own.equipment.filter((piece) => is(piece, Trait.TRAVELS)).map(({ id }) => id);
      const until = isNow ? mix(from.time, to.time, share) : Infinity;
      return [...ids, CENTRE_OF_MASS].flatMap((id, number) =>
        this.leavesOne(id)
          ? { id, number, path: this.pathOf(run, id), until, faint: run !== history.shown }
          : [],
      );
    });
  }

  /** Each trail with those of its marks that are in sight. */
  marksIn(sight: Box, moment?: Moment): [Trail, Mark[]][] {
    if (!this.shown.strobe.value) return [];
    const trails = this.all(moment).filter(({ path, faint }) => !faint && path.spans.length > 0);
    const most = Math.max(Math.floor(MOST_MARKS / trails.length), LEAST_MARKS_EACH);
    return trails.map((trail) => {
      const marks = trail.path.marks(this.settings.interval.value);
      return [
        trail,
        marks.filter(({ time, at }) => time <= trail.until + 1e-9 && contains(sight, at)).slice(-most),
      ];
    });
  }

  /** The mark in sight that is least far off, by some measure, and within reach. */
  nearest(reach: number, howFar: (at: Point) => number): Mark | undefined {
    let best: Mark | undefined;
    for (const [, marks] of this.marksIn(this.bench.camera.view.peek().box))
      for (const mark of marks) if (howFar(mark.at) < (best ? howFar(best.at) : reach)) best = mark;
    return best;
  }

  under({ at, reach }: Pick<Touch, "at" | "reach">): Mark | undefined {
    return this.nearest(reach, (place) => distance(place, at));
  }

  press(touch: Touch): undefined {
    this.pressed.value = this.under(touch) && touch;
  }

  readonly sight = (): Box | undefined =>
    boundsOf(
      this.all()
        .filter(({ faint }) => !faint)
        .map(({ path }) => ({ points: path.spans.flatMap(({ from, to }) => [from.at, to.at]), radius: 0 })),
    );

  private get runs(): Run[] {
    const { previous, shown } = this.recorder.history;
    return [previous, shown].filter((run) => run !== undefined);
  }

  private leavesOne(id: string): boolean {
    const { shown, bench, recorder } = this;
    if (id === CENTRE_OF_MASS) return shown.centre_of_mass.value && recorder.reading(".cx") !== undefined;
    if (shown.selectedOnly.value && bench.selection.value !== id) return false;
    return !bench.source.rules.value.hides(`${id}.motion`);
  }

  private pathOf(run: Run, id: string): Path {
    const traces = this.traces.get(run) ?? new Map<string, Trace>();
    const trace = traces.get(id) ?? new Trace(run, id);
    this.traces.set(run, traces.set(id, trace));
    return trace.update();
  }
}
