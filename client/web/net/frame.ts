import type { Attempt, Instant } from "../proto/messages_pb";
import type { Hand, Readings } from "../proto/readings_pb";
import type { Scene } from "../proto/scene_pb";
import type { Snapshot } from "../proto/snapshot_pb";

export const STEPS_PER_SECOND = 240;

/** One frame from the server, made whole. */
export interface BenchFrame {
  /** The bench's time in seconds. */
  readonly time: number;
  readonly bench: number;
  /** Rises at every reset. */
  readonly run: number;
  readonly playing: boolean;
  /** Bench seconds per real second while playing. */
  readonly speed: number;
  /** The server's steady clock. */
  readonly sentMs: number;
  /** False if the snapshot is the previous frame's. */
  readonly moved: boolean;
  /** The frames before it were not sent, or could not be saved. */
  readonly afterGap?: boolean;
  /** The same object for as long as the scene is unchanged. */
  readonly scene: Scene;
  readonly snapshot: Snapshot;
  readonly readings: Readings;
  readonly hands: readonly Hand[];
  /** The steps of a quick event since the frame before, and then this frame's own. */
  readonly instants?: readonly Instant[];
  /** In a puzzle. */
  readonly attempt?: Attempt;
}

/** Each bench counts its own runs. */
export const sameRun = (a: Pick<BenchFrame, "bench" | "run">, b: BenchFrame): boolean =>
  a.bench === b.bench && a.run === b.run;
