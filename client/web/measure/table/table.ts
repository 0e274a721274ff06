import { type ReadonlySignal, computed, signal } from "@preact/signals";
import { inOwnLanguage } from "../../base/library_text";
import { t } from "../../base/text";
import type { Column, DataTable, Row } from "../../proto/data_table_pb";
import { type Quantity, labelOf } from "../readings/catalogue";
import { Axes, stepsWithColumns } from "./axes";
import type { CellPlace } from "./cell_drafts";
import { freeLabel, parseCell, resultsIn } from "./cells";
import { putColumn, putResults, putRow } from "./changes";
import { calculator, isFormula } from "./formulas";
import { type SharedTable, sharedTableOf } from "./shared_table";
import { isSlider } from "./slider_sources";
import { type Filled, type Gauges, type Measured, measure } from "./sources";

/** A column as it is being typed. Its id is 0 if it is new. */
export type ColumnDraft = Pick<Column, "id" | "label" | "unit" | "source">;

const NOTES = {
  earlier: "measure.rows.earlier",
  mixed: "measure.rows.mixed",
} as const;

/** One that none of the columns has. */
export const columnLabel = (quantity: Quantity, columns: readonly Column[] = []): string =>
  freeLabel(labelOf(quantity), columns);

export const fillsItself = (column: Pick<Column, "source">): boolean =>
  column.source !== "" && !isFormula(column);

/** One person's way of writing in the bench's table. */
export class Table {
  readonly shared: SharedTable;
  readonly data: ReadonlySignal<DataTable>;
  /** Whether any column fills itself. */
  readonly measures = computed(() => this.data.value.columns.some(fillsItself));
  readonly axes: Axes;
  /** The open form. It is kept here, since the form goes with its panel. */
  readonly form = signal<ColumnDraft | undefined>(undefined);

  /** By source, the columns that are on their way. */
  private readonly adding = new Map<string, Promise<Filled | undefined>>();

  constructor(private readonly gauges: Gauges) {
    this.shared = sharedTableOf(gauges.bench.lesson);
    this.data = this.shared.data;
    this.axes = new Axes(gauges.bench.lesson);
  }

  has(source: string): boolean {
    return this.columnOf(source) !== undefined;
  }

  /** An earlier step's column is expected to stay empty once its part has gone. */
  isCurrent({ planned = 0 }: { planned?: number }): boolean {
    const [latest] = stepsWithColumns(this.gauges.bench.lesson);
    return planned === 0 || !latest || latest.columns.some(({ id }) => id === planned);
  }

  addQuantity(quantity: Quantity): Promise<Filled | undefined> {
    const { source } = quantity;
    const added = this.adding.get(source) ?? this.add(quantity).finally(() => this.adding.delete(source));
    this.adding.set(source, added);
    return added;
  }

  /** What recording would write. */
  now(columns: readonly (Filled & { planned?: number })[] = this.data.value.columns): Measured {
    // An earlier step's slider is not the one that has its number now.
    const filled = columns.filter(
      (each) => fillsItself(each) && (!isSlider(each.source) || this.isCurrent(each)),
    );
    const measured = measure(this.gauges, filled);
    const results = calculator(columns)(({ id }) => measured.values.get(id));
    return { ...measured, values: new Map([...measured.values, ...results]) };
  }

  /** Adds a row of this instant's values. One that appears `inSight` needs no notice. */
  async record(
    columns: readonly (Filled & { planned?: number })[] = this.data.peek().columns,
    inSight = this.gauges.bench.panel.peek() === "table",
  ): Promise<void> {
    const { values, caveat, scene } = this.now(columns);
    if (!(await this.shared.change(putRow(0, values, () => this.shared.hidesMoreThanBench(scene))))) return;
    const { lesson } = this.gauges.bench;
    const missing = columns
      .filter(
        (column) => this.isCurrent(column) && fillsItself(column) && values.get(column.id) === undefined,
      )
      .map(({ label }) => t("measure.rows.quoted", { label: inOwnLanguage(label) }));
    if (caveat) lesson.notices.tell(t(NOTES[caveat]));
    if (missing.length > 0) {
      lesson.notices.tell(t("measure.rows.missing", { columns: missing.join(", ") }));
    } else if (!inSight && this.shared.waiting.peek().length === 0) {
      lesson.notices.tell(t("measure.rows.recorded"));
    }
  }

  /** Records a row, first making a column for the quantity if it has none. */
  async recordWith(quantity: Quantity): Promise<void> {
    if (this.has(quantity.source)) return this.record();
    const added = await this.addQuantity(quantity);
    if (added) await this.record([...this.data.peek().columns.filter(({ id }) => id !== added.id), added]);
  }

  /** Sends what is being typed in a cell. If it is refused, it stays there with the reason. */
  async enter(place: CellPlace, row: Row, column: Column, columns: readonly Column[]): Promise<void> {
    const { drafts } = this.shared;
    const text = drafts.at(place)?.text;
    if (text === undefined) return;
    const parsed = parseCell(text, column.unit);
    if ("problem" in parsed) {
      drafts.set(place, text, parsed.problem);
      return;
    }
    const results = resultsIn(columns)(row, [column.id, parsed.cell]);
    const { refusal } = await this.shared.ask(
      [putResults(columns, row, [[column.id, parsed.cell], ...results])],
      place.bench,
    );
    if (drafts.at(place)?.text === text) drafts.set(place, refusal ? text : undefined, refusal);
  }

  private columnOf(source: string): Column | undefined {
    return this.data.value.columns.find((column) => column.source === source);
  }

  private async add(quantity: Quantity): Promise<Filled | undefined> {
    const { source, unit } = quantity;
    const column = { label: columnLabel(quantity, this.data.peek().columns), unit, source };
    const { refusal, tableId } = await this.shared.ask([putColumn(column)]);
    if (!refusal) return { ...column, id: tableId };
    // Somebody else at the bench may have been a moment sooner.
    const theirs = this.columnOf(source);
    if (!theirs) this.gauges.bench.lesson.notices.tell(refusal, "refusal");
    return theirs;
  }
}
