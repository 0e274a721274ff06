import type { Workbench } from "../workbench";
import { Graph } from "./graph/graph";
import { Protractor } from "./instruments/protractor";
import { Ruler } from "./instruments/ruler";
import { Stopwatch } from "./instruments/stopwatch";
import { Scales } from "./overlays/scales";
import { Recorder } from "./readings/recorder";
import { Switch } from "./switch";
import { Axes } from "./table/axes";
import { Table } from "./table/table";

/** One person's measuring equipment. Only the table is shared with the others at the bench. */
export class Kit {
  readonly shown = {
    forces: new Switch(),
    velocities: new Switch(),
    selectedOnly: new Switch(),
    tensions: new Switch(),
    mounts: new Switch(),
    wheels: new Switch(),
    work: new Switch(),
    energy: new Switch(),
  };
  readonly recorder: Recorder;
  readonly scales: Scales;
  readonly graph: Graph;
  readonly ruler: Ruler;
  readonly protractor: Protractor;
  readonly stopwatch: Stopwatch;
  readonly table: Table;
  /** Of a teacher's plot of every group's rows. */
  readonly poolAxes: Axes;

  constructor(readonly bench: Workbench) {
    this.recorder = new Recorder(bench.lesson);
    this.scales = new Scales(this);
    this.graph = new Graph(bench, this.recorder);
    this.ruler = new Ruler(bench);
    this.protractor = new Protractor(bench);
    this.stopwatch = new Stopwatch(bench.lesson);
    this.table = new Table(this);
    this.poolAxes = new Axes(bench.lesson);
  }
}

const kits = new WeakMap<Workbench, Kit>();

export function kitOf(bench: Workbench): Kit {
  const kit = kits.get(bench) ?? new Kit(bench);
  kits.set(bench, kit);
  return kit;
}

export interface KitProps {
  readonly kit: Kit;
}
