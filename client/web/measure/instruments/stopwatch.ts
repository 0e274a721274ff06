import { type ReadonlySignal, signal } from "@preact/signals";
import { dialOf, drawAt } from "../../model/accuracy";
import type { BenchSource } from "../../model/bench_source";
import type { BenchFrame } from "../../net/frame";
import type { Step } from "../../proto/plan_pb";

/** What was timed in one run, in the bench's seconds. */
interface Timing {
  readonly run: number;
  readonly step?: number;
  /** The first start, and the last stop or, while it is running, the last start. */
  readonly from: number;
  readonly to: number;
  /** Up to `to`. */
  readonly seconds: number;
  readonly running: boolean;
}

/** Counts the bench's time, so it waits during a pause and is right in slow motion. Each run starts at zero. */
export class Stopwatch {
  readonly shown = signal(false);
  readonly timing = signal<Timing | undefined>(undefined);
  /** The latest time looked at, which on a resting bench is later than its last frame. */
  private seen = 0;

  constructor(
    private readonly source: BenchSource,
    private readonly step: ReadonlySignal<Step | undefined>,
  ) {
    let last = source.frame.peek();
    source.onFrame((frame) => {
      this.follow(frame, last);
      last = frame;
    });
  }

  get running(): boolean {
    return this.timing.value?.running === true;
  }

  /** The part of a run that it has timed, if any. */
  get span(): { run: number; from: number; to: number } | undefined {
    const timing = this.shown.value ? this.timing.value : undefined;
    return timing && this.counted() > 0
      ? { ...timing, to: timing.running ? this.now() : timing.to }
      : undefined;
  }

  /** What it shows. A timing has one error from its start, so the figures do not jump when it is stopped. */
  seconds(now = this.now()): number {
    const [counted, { run, from = 0 } = {}] = [this.counted(now), this.timing.value];
    const dial = dialOf({ ...this.source.frame.peek(), run }, ".stopwatch");
    return dial && counted > 0 ? Math.max(dial(counted, drawAt(from)), 0) : counted;
  }

  start(): void {
    if (this.running) return;
    const [run, now, before] = [this.source.run.peek(), this.now(), this.timing.peek()];
    const { from, seconds } = before?.run === run ? before : { from: now, seconds: 0 };
    this.timing.value = { run, step: this.step.peek()?.id, from, to: now, seconds, running: true };
  }

  stop(now = this.now()): void {
    const timing = this.timing.peek();
    if (timing?.running)
      this.timing.value = { ...timing, to: now, seconds: this.counted(now), running: false };
  }

  zero(): void {
    const { running } = this;
    this.timing.value = undefined;
    if (running) this.start();
  }

  private counted(now = this.now()): number {
    const { seconds = 0, running = false, to = 0 } = this.timing.value ?? {};
    return seconds + (running ? Math.max(now - to, 0) : 0);
  }

  /** A reset stops the watch. What it had counted can be written down until the bench moves again. */
  private follow(frame: BenchFrame, last?: BenchFrame): void {
    const timing = this.timing.peek();
    if (!timing || timing.run === frame.run) return;
    if (last?.bench === frame.bench && last.run === timing.run) this.stop(Math.max(last.time, this.seen));
    const step = this.step.peek();
    if (this.running || frame.time > 0 || (step && step.id !== timing.step)) this.timing.value = undefined;
  }

  /** The time of the picture on the screen, which is what somebody times. */
  private now(): number {
    return (this.seen = this.source.player.time(performance.now()));
  }
}
