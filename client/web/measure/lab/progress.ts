// How far a row has come, and so what to do next: start a run, take the interval, record.
import { computed, signal } from "@preact/signals";
import type { Column } from "../../proto/data_table_pb";
import { cellOf } from "../table/cells";
import { type Gauges, isOfStretch } from "../table/sources";
import { type Table, fillsItself } from "../table/table";

/** "wait" is for a run that has yet to give what is wanted of it. */
export type Next = "run" | "wait" | "take" | "record" | "done";

export class Progress {
  /** Those of the table that this step fills, in the step's order. */
  readonly columns = computed((): Column[] =>
    (this.gauges.bench.lesson.step.value?.columns ?? []).flatMap(
      ({ id }) => this.table.data.value.columns.find(({ planned }) => planned === id) ?? [],
    ),
  );
  readonly needsInterval = computed(() => {
    const columns = this.columns.value;
    if (columns.length > 0) return columns.some(({ source }) => isOfStretch(source));
    const { wantedTool, quantities } = this.gauges.graph;
    return wantedTool.value !== undefined && quantities.value.length > 0;
  });
  /** What Record would write. */
  readonly values = computed(() => this.gauges.recorder.calm.value && this.table.now().values);
  /** Whether that is in the table already, from this run. A repeat takes a new run, and a second tap adds nothing. */
  readonly recorded = computed(() => {
    // Plain readings drift, and with sliders a run is for one row.
    if (!this.needsInterval.value && this.varies) return this.hasRow;
    const { rows } = this.table.data.value;
    const [last, values] = [rows[rows.length - 1], this.values.value];
    const own = this.columns.value.filter(fillsItself);
    return (
      this.hasRow &&
      own.length > 0 &&
      own.every((each) => last && cellOf(last, each) === values?.get(each.id))
    );
  });
  readonly next = computed((): Next => {
    const { graph, bench } = this.gauges;
    const time = bench.source.calmFrame.value?.time ?? 0;
    const begun = time > 0 || bench.source.playing.value;
    const hasRows = this.columns.value.length > 0;
    if (this.needsInterval.value) {
      // An interval that was taken can be recorded even after somebody else has reset the bench.
      if (graph.stretch.value && hasRows && !this.recorded.value) return "record";
      if (!begun) return "run";
      return graph.stretch.value ? "done" : time > 0 && graph.suggestion.value ? "take" : "wait";
    }
    if (!begun) return "run";
    if (!hasRows || this.hasRow) return "done";
    const lacks = this.columns.value.some(
      (each) => fillsItself(each) && this.values.value?.get(each.id) === undefined,
    );
    return lacks || time < (bench.lesson.step.value?.display?.suggest?.to ?? 0) ? "wait" : "record";
  });

  /** The run that was on show when the table last grew, by anybody's hand. */
  private readonly runOfRow = signal<number | undefined>(undefined);

  constructor(
    private readonly gauges: Gauges,
    private readonly table: Table,
  ) {
    let before = 0;
    table.data.subscribe(({ rows: { length } }) => {
      if (length !== before) this.runOfRow.value = length > before ? this.run : undefined;
      before = length;
    });
  }

  get varies(): boolean {
    return this.gauges.bench.lesson.step.value?.display?.vary[0] !== undefined;
  }

  private get run(): number | undefined {
    const { recorder, bench } = this.gauges;
    return this.needsInterval.value
      ? recorder.calm.value && recorder.history.shown?.number
      : bench.source.run.value;
  }

  private get hasRow(): boolean {
    return this.runOfRow.value !== undefined && this.runOfRow.value === this.run;
  }
}
