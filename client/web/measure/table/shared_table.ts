import { create } from "@bufbuild/protobuf";
import { computed } from "@preact/signals";
import type { Lesson } from "../../model/lesson";
import { said } from "../../net/phrases";
import { DataTableSchema } from "../../proto/data_table_pb";
import { type Answer, AnswerSchema, type Command } from "../../proto/messages_pb";
import type { Scene } from "../../proto/scene_pb";
import type { Cell } from "../numbers/csv";
import { CellDrafts } from "./cell_drafts";
import { cellOf, resultsIn } from "./cells";
import { type Change, putResults } from "./changes";
import { UndoHistory } from "./undo_history";
import { withWaiting } from "./waiting";

/** Keeps a long table's mending under the server's limit on commands. */
const MEND_MS = 30;
/** Browsers differ in the last bit of a power, which can tip the sixth digit. */
const ROUNDING = 2e-5;
const EMPTY = create(DataTableSchema);

const agree = (cell: Cell, result: number | undefined): boolean =>
  typeof cell === "number" && result ? Math.abs(cell / result - 1) < ROUNDING : cell === result;

/** The table of the bench that a seat is at. The server holds it, so every change is a command. */
export class SharedTable {
  /** This seat's changes to it that are not saved yet. */
  readonly waiting = computed(() =>
    this.lesson.link.outbox.waiting.value.filter(({ command }) => command.bench === this.lesson.bench.value),
  );
  /** With those in it. */
  readonly data = computed(() =>
    withWaiting(
      this.lesson.table.value ?? EMPTY,
      this.waiting.value,
      (command) => this.lastIds.get(command) ?? 0,
    ),
  );
  /** Why this seat may not write here. A freeze is no reason, since its work then waits. */
  readonly whyNot = computed(() => {
    const { mayTouch = true, bench, group, whyNot = "", phrase } = this.lesson.place.value ?? {};
    return mayTouch || (this.lesson.classroom.value?.frozen && bench === group)
      ? undefined
      : said(phrase, whyNot);
  });
  readonly drafts: CellDrafts;
  readonly history: UndoHistory;

  private readonly lastIds = new WeakMap<Command, number>();
  private mending?: ReturnType<typeof setTimeout>;

  constructor(private readonly lesson: Lesson) {
    this.drafts = new CellDrafts((id) => lesson.link.outbox.realId(id));
    this.history = new UndoHistory(
      lesson,
      () => this.data.peek(),
      (change, bench) => this.send(change, bench),
    );
    lesson.link.onCommand.add((command) => this.lastIds.set(command, lesson.table.peek()?.lastId ?? 0));
    lesson.onMessage((message) => message.case === "table" && this.mendSoon());
    this.waiting.subscribe(() => this.mendSoon());
  }

  /** The server goes by the live bench's rules, which an earlier run or a replay may have had more of. */
  hidesMoreThanBench(scene?: Scene): boolean {
    const live = this.lesson.live.scene.peek()?.rules?.hidden ?? [];
    return scene?.rules?.hidden.some((name) => !live.includes(name)) ?? false;
  }

  /** Gives the first refusal, or else the first answer. What has to wait counts as done. */
  async ask(changes: readonly Change[], bench = this.lesson.bench.peek()): Promise<Answer> {
    const answers = await this.history.make(changes, bench);
    return answers.find(({ refusal }) => refusal) ?? answers[0] ?? create(AnswerSchema);
  }

  /** The same, but it shows a refusal. */
  async change(...changes: Change[]): Promise<Answer | undefined> {
    const answer = await this.ask(changes);
    if (answer.refusal === "") return answer;
    this.lesson.notices.tell(answer.refusal, "refusal");
    return undefined;
  }

  private send(change: Change, bench: number): Promise<Answer> {
    const { link, live } = this.lesson;
    const refusal = bench === this.lesson.bench.peek() ? this.whyNot.peek() : undefined;
    if (refusal) return Promise.resolve(create(AnswerSchema, { refusal }));
    return link.command({ case: "changeTable", value: { change } }, live.run.peek(), bench);
  }

  private mendSoon(): void {
    clearTimeout(this.mending);
    this.mending = setTimeout(() => this.mend(), MEND_MS);
  }

  /**
   * A new formula, or two people typing in one row at once, leaves results out of date. This puts one row
   * right, and the table that comes back leads to the next.
   */
  private mend(): void {
    const { online, live, bench } = this.lesson;
    if (!online.peek() || !live.mayTouch.peek() || this.waiting.peek().some(({ unsaved }) => !unsaved))
      return;
    const { columns, rows } = this.data.peek();
    const resultsOf = resultsIn(columns);
    for (const row of rows) {
      const results = resultsOf(row);
      if ([...results].every(([id, result]) => agree(cellOf(row, { id }), result))) continue;
      return void this.send(putResults(columns, row, results), bench.peek());
    }
  }
}

const tables = new WeakMap<Lesson, SharedTable>();

/** A replay has the live bench's table. */
export function sharedTableOf(lesson: Lesson): SharedTable {
  const table = tables.get(lesson) ?? new SharedTable(lesson);
  tables.set(lesson, table);
  return table;
}
