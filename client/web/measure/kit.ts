import { signal } from "@preact/signals";
import type { BenchSession } from "../board/bench_session";
import { Graph } from "./graph/graph";
import { Protractor } from "./instruments/protractor";
import { Ruler } from "./instruments/ruler";
import { Stopwatch } from "./instruments/stopwatch";
import { Progress } from "./lab/progress";
import { Scales } from "./overlays/scales";
import { newSettings, newSwitches } from "./overlays/switches";
import { Trails } from "./overlays/trails";
import { Recorder } from "./readings/recorder";
import { Axes } from "./table/axes";
import type { Gauges } from "./table/sources";
import { Table } from "./table/table";

/** One person's measuring equipment. Only the table is shared with the others at the bench. */
export class Kit implements Gauges {
  readonly shown = newSwitches();
  /** Which step's display it was last set up by. */
  readonly displayed = signal("");
  readonly settings = newSettings();
  readonly recorder: Recorder;
  readonly scales: Scales;
  readonly trails: Trails;
  readonly graph: Graph;
  readonly ruler: Ruler;
  readonly protractor: Protractor;
  readonly stopwatch: Stopwatch;
  readonly table: Table;
  readonly progress: Progress;
  /** Of a teacher's plot of every group's rows. */
  readonly poolAxes: Axes;

  constructor(readonly bench: BenchSession) {
    this.recorder = new Recorder(bench.source);
    this.scales = new Scales(bench, this.recorder, this.shown);
    this.trails = new Trails(bench, this.recorder, this.shown, this.settings);
    this.graph = new Graph(bench, this.recorder);
    this.ruler = new Ruler(bench, this.trails);
    this.protractor = new Protractor(bench);
    this.stopwatch = new Stopwatch(bench.source, bench.lesson.step);
    this.table = new Table(this);
    this.progress = new Progress(this, this.table);
    this.poolAxes = new Axes(bench.lesson);
  }
}

const kits = new WeakMap<BenchSession, Kit>();

export function kitOf(bench: BenchSession): Kit {
  const kit = kits.get(bench) ?? new Kit(bench);
  kits.set(bench, kit);
  return kit;
}

export interface KitProps {
  readonly kit: Kit;
}
