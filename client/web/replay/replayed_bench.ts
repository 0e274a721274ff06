import { signal } from "@preact/signals";
import { BenchSource, type Seating } from "../model/bench_source";
import type { BenchFrame } from "../net/frame";
import type { Playback } from "./playback";

/** A recording as a bench. Nobody is at it, so one's own recorded hand is drawn like any other. */
export class ReplayedBench extends BenchSource {
  readonly frame = this.player.frame;
  readonly calmFrame = this.player.calmFrame;
  readonly place = signal(undefined);
  readonly ownSeat = signal(undefined);
  readonly mayTouch = signal(false);

  constructor(
    seating: Seating,
    readonly player: Playback,
  ) {
    super(seating);
  }

  onFrame(listener: (frame: BenchFrame) => void): () => void {
    return this.player.onFrame(listener);
  }

  onBreak(): void {
    // A recording marks its gaps in its frames.
  }

  point(): void {
    // Nobody else is here to see it.
  }
}
