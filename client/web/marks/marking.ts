// What a teacher types on papers, from each key until it is on the server's disk.
//
// Every text is filed under its student, question and field as it is typed, so nothing that is sent later depends
// on what is open by then.
import { create } from "@bufbuild/protobuf";
import { batch, computed, signal, untracked } from "@preact/signals";
import { Draft } from "../base/drafts";
import { capitalised, t } from "../base/text";
import { parseQuantity } from "../base/units";
import { MOST_CHARACTERS, charactersIn } from "../classroom/paper/writing";
import type { Lesson } from "../model/lesson";
import type { Spot } from "../model/opened";
import type { Action } from "../net/link";
import { lessonsDraft } from "../plans/draft_names";
import { CommandSchema } from "../proto/messages_pb";

/** The server's limit. */
const MARK_CHARACTERS = 16;
/** From the first unsaved key, so that somebody who never pauses is saved too. */
const SAVE_MS = 700;

export interface Field extends Spot {
  readonly name: "points" | "comment" | "mark";
}

export interface Typed extends Field {
  readonly text: string;
  /** Without them, the answer has its automatic points again. */
  readonly points?: number;
  /** Why it cannot be saved as it is. */
  readonly problem?: string;
}

const keyOf = ({ seat, question, name }: Field): string => `${seat}.${question}.${name}`;

/** `most` is what the question is worth. */
export function understood(field: Field, text: string, most = 0): Typed {
  const typed = { seat: field.seat, question: field.question, name: field.name, text };
  if (field.name !== "points") {
    const limit = field.name === "mark" ? MARK_CHARACTERS : MOST_CHARACTERS;
    return charactersIn(text) > limit ? { ...typed, problem: t("marks.field.tooLong", { limit }) } : typed;
  }
  if (text.trim() === "") return typed;
  const parsed = parseQuantity(text, "");
  return "value" in parsed && parsed.value >= 0 && parsed.value <= most
    ? { ...typed, points: parsed.value }
    : { ...typed, problem: t("marks.field.pointsRange", { most }) };
}

function actionFor({ seat, question, name, text, points }: Typed): Action {
  if (question === 0) return { case: "markPaper", value: { seat, [name]: text } };
  if (name === "comment") return { case: "markAnswer", value: { seat, question, comment: text } };
  const award =
    points === undefined
      ? ({ case: "automatic", value: true } as const)
      : ({ case: "points", value: points } as const);
  return { case: "markAnswer", value: { seat, question, award } };
}

export class Marking {
  /** Oldest first. */
  readonly unsaved = computed(() => Object.values(this.drafts.value ?? {}));
  /** How many texts have been saved. A report that is asked for now has them all. */
  readonly saves = signal(0);

  private readonly drafts: Draft<Record<string, Typed>>;
  /** Each stands in for the report's until one has come that has it. */
  private readonly saved = signal<ReadonlyMap<string, Typed & { count: number }>>(new Map());
  private readonly onTheirWay = new Set<Typed>();
  private timer?: ReturnType<typeof setTimeout>;

  constructor(private readonly lesson: Lesson) {
    this.drafts = new Draft(() => lessonsDraft(lesson, "marks"));
    // A page that was reloaded finds its drafts once it knows the lesson.
    computed(() => lesson.online.value && lesson.classroom.value !== undefined).subscribe(() => this.save());
  }

  at(field: Field): Typed | undefined {
    return this.drafts.value?.[keyOf(field)] ?? this.saved.value.get(keyOf(field));
  }

  hasPoints(spot: Spot): boolean {
    return this.at({ ...spot, name: "points" })?.points !== undefined;
  }

  type(typed: Typed): void {
    this.keep(typed, typed);
    this.timer ??= setTimeout(() => this.save(), SAVE_MS);
  }

  discard(field: Field): void {
    this.keep(field, undefined);
  }

  /** Sends all that can go, so that any later command comes after it. */
  save(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (!this.lesson.online.peek()) return;
    for (const typed of this.unsaved.peek())
      if (!typed.problem && !this.onTheirWay.has(typed)) void this.send(typed);
  }

  /** A student's report has come, which was asked for when `saves` was that. */
  hearReport(seat: number, saves: number): void {
    this.saved.value = new Map(
      [...this.saved.peek()].filter(([, each]) => each.seat !== seat || each.count > saves),
    );
  }

  private async send(typed: Typed): Promise<void> {
    this.onTheirWay.add(typed);
    const command = create(CommandSchema, { action: actionFor(typed) });
    const { number, refusal } = await this.lesson.link.outbox.add(command, undefined, true);
    this.onTheirWay.delete(typed);
    // The connection was lost, and the next one sends whatever is the newest by then.
    if (number === 0n) return;
    const isNewest = this.drafts.value?.[keyOf(typed)] === typed;
    batch(() => {
      if (isNewest) this.keep(typed, refusal ? { ...typed, problem: capitalised(refusal) } : undefined);
      if (refusal) return;
      this.saved.value = new Map(this.saved.peek()).set(keyOf(typed), {
        ...typed,
        count: ++this.saves.value,
      });
    });
  }

  private keep(field: Field, typed: Typed | undefined): void {
    const all = [
      ...this.unsaved.peek().filter((each) => keyOf(each) !== keyOf(field)),
      ...(typed ? [typed] : []),
    ];
    this.drafts.set(Object.fromEntries(all.map((each) => [keyOf(each), each])), all.length > 0);
  }
}

const markings = new WeakMap<Lesson, Marking>();

export function markingOf(lesson: Lesson): Marking {
  const marking = markings.get(lesson) ?? untracked(() => new Marking(lesson));
  markings.set(lesson, marking);
  return marking;
}
