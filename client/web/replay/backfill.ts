import { computed, signal } from "@preact/signals";
import type { PanelId } from "../board/bench_feature";
import type { Sample } from "../measure/readings/history";
import { Recorder, type Zeros } from "../measure/readings/recorder";
import { type Seating, rulesFor } from "../model/bench_source";
import type { Lesson } from "../model/lesson";
import { type BenchFrame, sameRun } from "../net/frame";
import type { Shot } from "./chunk";
import type { Playback } from "./playback";
import type { Tape } from "./tape";

/** A scrub is left alone until it has rested this long. */
const SETTLE_MS = 150;
/** About three chunks are fetched at a time. */
const BATCH_MS = 12_000;
const BATCH_CHUNKS = 4;

const sleep = (ms: number): Promise<void> => new Promise((done) => setTimeout(done, ms));

/** A graph does, and so do a counter, which starts with its run, and a row that is of an earlier run. */
export const needsThePast = (panel?: PanelId): boolean =>
  panel === "read" || panel === "graph" || panel === "table";

/** The frames just before a place, back to the start of a chunk. */
export async function fetchShotsBefore(tape: Tape, endMs: number): Promise<Shot[]> {
  const ms = endMs - 1;
  const missing = (): boolean => tape.heldUntil(ms) === ms;
  if (missing()) await tape.fetch(Math.max(ms - BATCH_MS, 0), BATCH_CHUNKS);
  if (missing()) await tape.fetch(ms, 1);
  const found = tape.at(ms);
  if (typeof found === "number") await tape.fetch(found, 1);
  return tape.shotsBefore(endMs);
}

/** Of one run's frames. */
export function samplesOf(seating: Seating, frames: readonly BenchFrame[], zeros?: Zeros): readonly Sample[] {
  const frame = signal<BenchFrame | undefined>(undefined);
  const feed = {
    frame,
    calmFrame: frame,
    rules: computed(() => rulesFor(seating, frame.value?.scene)),
    nicknameOf: (seat: number) => seating.nicknameOf(seat),
    onBreak: () => undefined,
    onFrame(take: (next: BenchFrame) => void) {
      for (const next of frames) take((frame.value = next));
      return () => undefined;
    },
  };
  return new Recorder(feed, zeros).history.shown?.samples ?? [];
}

/** After a seek, reads the run backwards a chunk at a time, until the graph is as it was on the live bench. */
export class Backfill {
  /** The earliest frame that the graph has, while there may be more before it. */
  private earliest?: Shot;
  private wanted = false;
  private running = false;
  private seeks = 0;

  constructor(
    private readonly lesson: Lesson,
    private readonly playback: Playback,
    private readonly recorder: Recorder,
  ) {
    playback.onSeek = (to, jumped) => {
      if (jumped) recorder.jumpTo(to.frame);
      else recorder.rewindTo(to.frame);
      if (jumped || to.ms < (this.earliest?.ms ?? Infinity)) this.earliest = to;
      this.seeks++;
      void this.run();
    };
    // From a reset on the graph misses nothing, and the run before is no longer the one to fill.
    playback.onFrame((frame) => {
      if (this.earliest && !sameRun(this.earliest.frame, frame)) this.earliest = undefined;
    });
  }

  /** It costs downloads, so it waits until somebody looks at the graph. */
  want(wanted: boolean): void {
    this.wanted = wanted;
    void this.run();
  }

  private async run(): Promise<void> {
    if (this.running) return;
    this.running = true;
    for (let seen = -1; this.wanted && this.earliest;) {
      const settled = seen === this.seeks;
      seen = this.seeks;
      await sleep(settled ? 0 : SETTLE_MS);
      const { tape } = this.playback;
      if (!tape) this.earliest = undefined;
      // After a failure, the next seek or look at the graph tries again.
      else if (seen === this.seeks && !(await this.goBack(tape).catch(() => false))) break;
    }
    this.running = false;
  }

  private async goBack(tape: Tape): Promise<boolean> {
    const { earliest: end, playback } = this;
    if (!end || end.ms === 0) return false;
    const shots = await fetchShotsBefore(tape, end.ms);
    if (end !== this.earliest || tape !== playback.tape) return true;

    const own = shots.filter(({ frame }) => sameRun(frame, end.frame));
    const frames = [...own, end].map(({ frame }) => frame);
    const hasRoom = this.recorder.history.prepend(samplesOf(this.lesson, frames));
    this.earliest = hasRoom && own.length === shots.length ? own[0] : undefined;
    playback.refreshText();
    return true;
  }
}
