import { type MessageInitShape, create } from "@bufbuild/protobuf";
import { computed, signal } from "@preact/signals";
import {
  type CellSchema,
  type Column,
  DataTableSchema,
  type Row,
  type TableChangeSchema,
} from "../../proto/data_table_pb";
import type { Answer } from "../../proto/messages_pb";
import type { Kit } from "../kit";
import type { Cell } from "../numbers/csv";
import { tidy } from "../numbers/format";
import { type Quantity, labelOf } from "../readings/catalogue";
import { type AxisChoices, cellOf } from "./cells";
import { calculator, inputsOf, isFormula, rewritten } from "./formulas";
import { valueOf } from "./sources";

type Change = Exclude<MessageInitShape<typeof TableChangeSchema>, { $typeName: string }>["change"];
/** By column id. */
type Cells = ReadonlyMap<number, Cell>;
type Filled = Pick<Column, "id" | "label" | "source">;

/** The server's limit on a label. */
const MOST_CHARACTERS = 100;
/** Keeps a long table's mending under the server's limit on commands. */
const MEND_MS = 30;
/** Browsers differ in the last bit of a power, which can tip the sixth digit. */
const ROUNDING = 2e-5;
const EMPTY = create(DataTableSchema);

export const columnLabel = (quantity: Quantity): string =>
  Array.from(labelOf(quantity)).slice(0, MOST_CHARACTERS).join("");

function cellFor(column: number, cell: Cell): MessageInitShape<typeof CellSchema> {
  if (typeof cell === "number") return { column, value: { case: "number", value: cell } };
  return cell ? { column, value: { case: "text", value: cell } } : { column };
}

const cellsFor = (values: Iterable<[number, Cell]>): MessageInitShape<typeof CellSchema>[] =>
  Array.from(values, ([column, cell]) => cellFor(column, cell));

const agree = (cell: Cell, result: number | undefined): boolean =>
  typeof cell === "number" && result ? Math.abs(cell / result - 1) < ROUNDING : cell === result;

/** The bench's data table. The server holds it, so every change is a command. */
export class Table {
  readonly data = computed(() => this.kit.bench.lesson.table.value ?? EMPTY);
  /** Whether any column fills itself. */
  readonly measures = computed(() =>
    this.data.value.columns.some((column) => column.source && !isFormula(column)),
  );
  /** The row that this person deleted last, which can be put back. */
  readonly deleted = signal<Cells | undefined>(undefined);
  /** What this person has chosen to plot. */
  readonly axes = signal<AxisChoices>({});

  /** The labels of the columns that the plan has added so far, by step, the latest first. */
  private readonly planned = computed(() => {
    const { plan, place } = this.kit.bench.lesson;
    const steps = plan.value?.steps.slice(0, (place.value?.step ?? 0) + 1) ?? [];
    return steps
      .map(({ columns }) => columns.map(({ label }) => label))
      .filter(({ length }) => length > 0)
      .reverse();
  });

  /** The first two columns that the latest step added, across and up. */
  readonly plannedAxes = computed((): AxisChoices => {
    const labels = this.planned.value.find(({ length }) => length > 1) ?? [];
    const [across, up] = labels.map((label) => this.data.value.columns.find((each) => each.label === label));
    return across && up ? { across: { id: across.id, power: "1" }, up: { id: up.id, power: "1" } } : {};
  });

  private readonly calculate = computed(() => calculator(this.data.value.columns));
  /** By row id, what the server has taken since it last sent the table. */
  private readonly unseen = new Map<number, Cells>();
  private mending?: ReturnType<typeof setTimeout>;

  constructor(private readonly kit: Kit) {
    kit.bench.lesson.onMessage((message) => {
      if (message.case !== "table") return;
      this.unseen.clear();
      this.mendSoon();
    });
  }

  has(source: string): boolean {
    return this.data.value.columns.some((column) => column.source === source);
  }

  async addQuantity(quantity: Quantity): Promise<Filled | undefined> {
    const label = columnLabel(quantity);
    const { source, unit } = quantity;
    const answer = await this.putColumn({ label, unit, source });
    return answer && { id: answer.tableId, label, source };
  }

  putColumn(column: Partial<Omit<Column, "$typeName" | "$unknown">>): Promise<Answer | undefined> {
    return this.change({ case: "putColumn", value: column });
  }

  /** Changes or, without `changed`, deletes a column. Formulas go on meaning the same columns. */
  async replaceColumn(column: Column, changed?: Column): Promise<boolean> {
    const { columns } = this.data.peek();
    const user = changed
      ? undefined
      : columns.find((each) => each !== column && inputsOf(each, columns).has(column));
    if (user) {
      const text = `The formula of “${user.label}” uses this column. Change or delete that first.`;
      this.kit.bench.lesson.notices.tell(text, "refusal");
      return false;
    }
    const after = columns.flatMap((each) => (each.id === column.id ? (changed ?? []) : each));
    // Sent together, so that no formula is worked out in between.
    const answers = await Promise.all([
      changed ? this.putColumn(changed) : this.change({ case: "deleteColumn", value: column.id }),
      ...rewritten(columns, after).map((formula) => this.putColumn(formula)),
    ]);
    return answers.every(Boolean);
  }

  /** What recording would write, by column id. */
  now(columns: readonly Filled[] = this.data.value.columns): Map<number, number | undefined> {
    const values = new Map<number, number | undefined>();
    for (const { id, source } of columns.filter((column) => column.source && !isFormula(column))) {
      const value = valueOf(this.kit, source);
      values.set(id, value && tidy(value));
    }
    return new Map([...values, ...this.calculate.value(({ id }) => values.get(id))]);
  }

  /** Adds a row of this instant's values. */
  async record(columns: readonly Filled[] = this.data.peek().columns): Promise<void> {
    const values = this.now(columns);
    if (!(await this.change({ case: "putRow", value: { cells: cellsFor(values) } }))) return;
    const { lesson, panel } = this.kit.bench;
    // An earlier step's column is expected to stay empty once its part has gone.
    const [latest = [], ...earlier] = this.planned.peek();
    const missing = columns
      .filter(({ label }) => latest.includes(label) || !earlier.flat().includes(label))
      .filter((column) => column.source && !isFormula(column) && values.get(column.id) === undefined)
      .map(({ label }) => `“${label}”`);
    if (missing.length > 0) {
      lesson.notices.tell(
        `The row has no value for ${missing.join(", ")}. A slope needs a stretch of the graph, an instrument must be on the bench, and what is hidden cannot be recorded.`,
      );
    } else if (panel.peek() !== "Table") {
      lesson.notices.tell("Recorded a row of the table.");
    }
  }

  /** Records a row, first making a column for the quantity if it has none. */
  async recordWith(quantity: Quantity): Promise<void> {
    if (this.has(quantity.source)) return this.record();
    const { columns } = this.data.peek();
    const added = await this.addQuantity(quantity);
    if (added) await this.record([...columns, added]);
  }

  async setCell(row: Row, column: Column, cell: Cell): Promise<boolean> {
    const results = this.calculate.peek()((each) => (each.id === column.id ? cell : cellOf(row, each)));
    const cells: Cells = new Map([[column.id, cell], ...results]);
    if (!(await this.change({ case: "putRow", value: { id: row.id, cells: cellsFor(cells) } }))) return false;
    this.unseen.set(row.id, new Map([...(this.unseen.get(row.id) ?? []), ...cells]));
    return true;
  }

  async deleteRow(row: Row): Promise<void> {
    if (!(await this.change({ case: "deleteRow", value: row.id }))) return;
    const { cells } = this.data.peek().rows.find(({ id }) => id === row.id) ?? row;
    const seen = cells.map(({ column, value }) => [column, value.value] as const);
    this.deleted.value = new Map([...seen, ...(this.unseen.get(row.id) ?? [])]);
  }

  async putBack(): Promise<void> {
    const cells = cellsFor(this.data.peek().columns.map(({ id }) => [id, this.deleted.peek()?.get(id)]));
    if (await this.change({ case: "putRow", value: { cells } })) this.deleted.value = undefined;
  }

  change(change: Change): Promise<Answer | undefined> {
    return this.kit.bench.lesson.command({ case: "changeTable", value: { change } });
  }

  private mendSoon(): void {
    clearTimeout(this.mending);
    this.mending = setTimeout(() => this.mend(), MEND_MS);
  }

  /**
   * A new formula, or two people typing in one row at once, leaves results out of date. This puts one row
   * right, and the table that comes back leads to the next. A seat that may not is refused, and that is no news.
   */
  private mend(): void {
    for (const row of this.data.peek().rows) {
      const results = this.calculate.peek()((column) => cellOf(row, column));
      if ([...results].every(([id, result]) => agree(cellOf(row, { id }), result))) continue;
      const change = { case: "putRow", value: { id: row.id, cells: cellsFor(results) } } as const;
      void this.kit.bench.lesson.ask({ case: "changeTable", value: { change } });
      return;
    }
  }
}
