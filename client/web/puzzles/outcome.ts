import { computed, signal } from "@preact/signals";
import type { BenchSource } from "../model/bench_source";
import { type BenchFrame, sameRun } from "../net/frame";
import type { Score } from "../proto/scene_pb";

/** How long the machines have the stage before the page says "Solved!". */
export const FINALE_MS = 1700;

/** The server's verdict on a run, at the pace at which the player is told of it. */
export class Outcome {
  readonly phase = signal<"unsolved" | "finale" | "solved">("unsolved");
  /** Of the last solution at this bench and step, which outlasts a reset. */
  readonly lastScore = computed(() => {
    const { bench, step } = this.source.place.value ?? {};
    const last = this.solution.value;
    return last && last.bench === bench && last.step === step ? last.score : undefined;
  });

  private readonly solution = signal<{ bench?: number; step?: number; score?: Score } | undefined>(undefined);
  private finaleFromMs = 0;
  private last?: BenchFrame;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(private readonly source: BenchSource) {
    source.frame.subscribe((frame) => this.follow(frame));
  }

  /** How far the finale has got, from 0 to 1. Undefined while the puzzle is unsolved. */
  finale(nowMs: number): number | undefined {
    const phase = this.phase.value;
    if (phase !== "finale") return phase === "solved" ? 1 : undefined;
    return Math.min(Math.max(nowMs - this.finaleFromMs, 0) / FINALE_MS, 1);
  }

  private follow(frame: BenchFrame | undefined): void {
    const before = this.last;
    this.last = frame;
    const goesOn = before && frame && sameRun(before, frame);
    if (goesOn && before.attempt?.solved === frame.attempt?.solved) return;
    clearTimeout(this.timer);
    if (!frame?.attempt?.solved) return void (this.phase.value = "unsolved");

    const { bench, step } = this.source.place.peek() ?? {};
    this.solution.value = { bench, step, score: frame.attempt.score };
    // Somebody who comes to a solved puzzle has nothing to wait for.
    if (!goesOn) return void (this.phase.value = "solved");
    this.finaleFromMs = performance.now();
    this.phase.value = "finale";
    this.timer = setTimeout(() => (this.phase.value = "solved"), FINALE_MS);
  }
}
