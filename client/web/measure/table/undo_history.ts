// Undo takes back whichever this person did last. The server undoes the bench, and this file the table.
import { signal } from "@preact/signals";
import { t } from "../../base/text";
import type { Undo, Way } from "../../board/tools/undo";
import type { Lesson } from "../../model/lesson";
import type { DataTable } from "../../proto/data_table_pb";
import type { Answer, Command } from "../../proto/messages_pb";
import { type Change, withUnits } from "./changes";
import { type Move, inverseOf, isInTheWay, withConversions } from "./inverses";

/** Without moves, it was a change to the bench. */
interface Deed {
  readonly bench: number;
  readonly first?: Change["case"];
  readonly before?: DataTable;
  /** What takes it back, once the server has answered. */
  readonly back?: Promise<Move[]>;
}

const MOST_DEEDS = 200;
const EDITS: readonly Command["action"]["case"][] = [
  "edit",
  "remove",
  "hook",
  "unhook",
  "loadScene",
  "carryOn",
];

export class UndoHistory implements Undo {
  private readonly deeds = { undo: signal<readonly Deed[]>([]), redo: signal<readonly Deed[]>([]) };

  constructor(
    private readonly lesson: Lesson,
    private readonly table: () => DataTable,
    private readonly send: (change: Change, bench: number) => Promise<Answer>,
  ) {
    let grabbedIn = lesson.live.scene.peek();
    lesson.link.onCommand.add(({ action, bench = 0 }, answer) => {
      if (action.case === "grab") grabbedIn = lesson.live.scene.peek();
      if (EDITS.includes(action.case)) this.noteEdit(bench, answer);
      if (action.case === "release") void this.noteIfChanged(bench, answer, grabbedIn);
      if (action.case === "cut") void this.noteIfChanged(bench, answer, lesson.live.scene.peek());
    });
  }

  /** The kind of this person's last change to the table here. */
  get lastChange(): Change["case"] {
    return this.newest("undo", true)?.first;
  }

  can(way: Way): boolean {
    return this.newest(way, true) !== undefined || this.lesson.undoable.value[way];
  }

  /** They are sent together, so that no formula is worked out in between, and are undone together. */
  make(changes: readonly Change[], bench: number): Promise<Answer[]> {
    this.deeds.redo.value = [];
    return this.perform(
      changes.map((change) => ({ change })),
      bench,
      "undo",
    );
  }

  async go(way: Way, inTableOnly = false): Promise<void> {
    const { lesson } = this;
    const deed = this.newest(way, inTableOnly || !lesson.undoable.peek()[way]);
    const other = way === "undo" ? "redo" : "undo";
    this.drop(way, deed);
    if (!deed?.back) {
      if (deed) this.push(other, deed);
      if (!inTableOnly) await lesson.command({ case: way, value: {} });
      return;
    }
    const moves = withConversions(await deed.back, deed.before ?? this.table(), this.table());
    const refusal = moves.some((move) => isInTheWay(move, this.table()))
      ? t("measure.grid.changedSince")
      : (await this.perform(moves, deed.bench, other)).find((answer) => answer.refusal)?.refusal;
    if (refusal) lesson.notices.tell(refusal, "refusal");
  }

  private async perform(moves: readonly Move[], bench: number, undoneBy: Way): Promise<Answer[]> {
    const before = this.table();
    const answers = Promise.all(
      withUnits(
        moves.map(({ change }) => change),
        before.columns,
      ).map((change) => this.send(change, bench)),
    );
    const back = answers.then((all) =>
      moves
        .flatMap((move, index) => {
          const { refusal = "", tableId = 0 } = all[index] ?? {};
          const change = refusal ? undefined : inverseOf(move, before, tableId);
          return change ? { change, undoes: move.change } : [];
        })
        .reverse(),
    );
    const deed = { bench, first: moves[0]?.change.case, before, back };
    this.push(undoneBy, deed);
    if ((await back).length === 0) this.drop(undoneBy, deed);
    return answers;
  }

  private noteEdit(bench: number, answer?: Promise<Answer>): void {
    const deed = { bench };
    this.deeds.redo.value = [];
    this.push("undo", deed);
    void answer?.then(({ refusal }) => refusal && this.drop("undo", deed));
  }

  /** A pull, a tap or a cut that misses leaves nothing to undo. The effect may come after the answer. */
  private async noteIfChanged(bench: number, answer: Promise<Answer>, scene: unknown): Promise<void> {
    const { lesson } = this;
    if ((await answer).refusal) return;
    if (lesson.live.scene.peek() !== scene) {
      this.noteEdit(bench);
      return;
    }
    const stop = lesson.live.onFrame((frame) => {
      stop();
      if (frame.bench === bench && frame.scene !== scene) this.noteEdit(bench);
    });
  }

  private newest(way: Way, inTable: boolean): Deed | undefined {
    const here = this.lesson.bench.value;
    return this.deeds[way].value
      .filter(({ bench, back }) => bench === here && (!inTable || back !== undefined))
      .pop();
  }

  private push(way: Way, deed: Deed): void {
    this.deeds[way].value = [...this.deeds[way].peek(), deed].slice(-MOST_DEEDS);
  }

  private drop(way: Way, deed?: Deed): void {
    this.deeds[way].value = this.deeds[way].peek().filter((each) => each !== deed);
  }
}
