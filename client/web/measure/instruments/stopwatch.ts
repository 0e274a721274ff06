import { batch, signal } from "@preact/signals";
import { sameRun } from "../../model/frame";
import type { Lesson } from "../../model/lesson";

/** Counts the bench's time, so it waits during a pause and is right in slow motion. */
export class Stopwatch {
  readonly shown = signal(false);
  private readonly startedAt = signal<number | undefined>(undefined);
  private readonly banked = signal(0);
  /** The latest time looked at, which on a resting bench is later than its last frame. */
  private seen = 0;

  constructor(private readonly lesson: Lesson) {
    let last = lesson.frame.peek();
    // A reset takes the time back to zero. The watch stops, and keeps what it had counted.
    lesson.onFrame((frame) => {
      if (last && !sameRun(last, frame)) this.stop(Math.max(last.time, this.seen));
      last = frame;
    });
  }

  get running(): boolean {
    return this.startedAt.value !== undefined;
  }

  seconds(now = this.now()): number {
    return this.banked.value + Math.max(now - (this.startedAt.value ?? now), 0);
  }

  start(): void {
    this.startedAt.value ??= this.now();
  }

  stop(now = this.now()): void {
    batch(() => {
      this.banked.value = this.seconds(now);
      this.startedAt.value = undefined;
    });
  }

  zero(): void {
    batch(() => {
      this.banked.value = 0;
      if (this.running) this.startedAt.value = this.now();
    });
  }

  /** The time of the picture on the screen, which is what somebody times. */
  private now(): number {
    return (this.seen = this.lesson.player.time(performance.now()));
  }
}
