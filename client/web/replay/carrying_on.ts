import { signal } from "@preact/signals";
import { groupAt } from "../model/groups";
import type { Lesson } from "../model/lesson";
import type { Action } from "../net/link";

/** A recorded moment or a save, and whose it is. */
export interface Origin {
  readonly bench: number;
  readonly from: { readonly case: "ms" | "save"; readonly value: bigint };
}

/** The bench that was named is meant, whichever run it is in. Its frames may not have come yet. */
const ANY_RUN = 2 ** 32 - 1;
/** After any other command, Undo might take back something else. */
const LEAVES_UNDO_ALONE: readonly Action["case"][] = [
  "play",
  "pause",
  "singleStep",
  "setSpeed",
  "freeze",
  "gather",
  "spotlight",
  "readTimeline",
  "readRecording",
  "showReplay",
  "watchReplay",
  "watchOverview",
];

/** How a teacher makes a recorded moment the live bench. */
export class CarryingOn {
  /** While the teacher is asked which bench it replaces. */
  readonly asking = signal<Origin | undefined>(undefined);
  /** The bench that was replaced, for as long as Undo would bring it back. */
  readonly replaced = signal<number | undefined>(undefined);

  private busy = false;

  constructor(
    private readonly lesson: Lesson,
    private readonly backToLive: () => void,
  ) {
    lesson.link.onCommand.add(({ action }) => {
      if (!LEAVES_UNDO_ALONE.includes(action.case)) this.replaced.value = undefined;
    });
  }

  /** The recording's own bench first, unless its group has been broken up. */
  targetsFor({ bench }: Origin): number[] {
    return groupAt(this.lesson, bench) ? [bench, 0] : [0];
  }

  /** It asks first, unless only the demonstration bench can be meant. */
  async start(origin: Origin): Promise<void> {
    if (origin.bench === 0 && this.lesson.bench.peek() === 0) await this.replace(0, origin);
    else this.asking.value = origin;
  }

  async replace(bench: number, origin: Origin): Promise<void> {
    if (this.busy) return;
    this.busy = true;
    const { link, notices } = this.lesson;
    let { refusal } = await link.command({ case: "visit", value: { bench } });
    refusal ||= (await link.command({ case: "carryOn", value: origin }, ANY_RUN, bench)).refusal;
    this.busy = false;
    this.asking.value = undefined;
    if (refusal) {
      notices.tell(refusal, "refusal");
    } else {
      this.backToLive();
      this.replaced.value = bench;
    }
  }
}
