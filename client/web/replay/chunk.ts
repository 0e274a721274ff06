import { type MessageInitShape, create, fromBinary } from "@bufbuild/protobuf";
import { type BenchFrame, STEPS_PER_SECOND } from "../net/frame";
import { FrameDecoder } from "../net/frame_decoder";
import { ChunkSchema, type Frame, FrameSchema } from "../proto/messages_pb";
import type { Scene } from "../proto/scene_pb";
import type { SnapshotSchema } from "../proto/snapshot_pb";

/** The rule for a frame's place, which archive.proto states. */
const LONGEST_STEP_MS = 250;
const SKIP_MS = 33;

/** A recorded frame, which is shown from its place until the next frame's. */
export interface Shot {
  readonly ms: number;
  /** Infinite at the end of the recording. */
  readonly nextMs: number;
  readonly frame: BenchFrame;
}

export interface StoredChunk {
  readonly startMs: number;
  /** Where the next one starts. */
  readonly endMs: number;
  readonly bytes: Uint8Array;
}

function placesOf(frames: readonly Frame[], startMs: number): number[] {
  let ms = startMs;
  return frames.map(({ sentMs }, index) => {
    const before = frames[index - 1];
    if (!before) return ms;
    const passedMs = Number(sentMs - before.sentMs);
    return (ms += passedMs >= 1 && passedMs <= LONGEST_STEP_MS ? passedMs : SKIP_MS);
  });
}

const frameOf = (snapshot: MessageInitShape<typeof SnapshotSchema>): Frame =>
  create(FrameSchema, { state: { case: "snapshot", value: snapshot } });

/** Decodes a chunk only as far as it is asked for, so that playing into one does not stutter. */
export class OpenChunk {
  /** A chunk may open by saying how long the state before it rested. */
  readonly rest?: Frame;
  /** Of the frames after that. */
  private readonly shots: Shot[] = [];
  private readonly frames: readonly Frame[];
  private readonly places: readonly number[];
  private readonly afterGap: boolean;
  private readonly decoder: FrameDecoder;
  private damaged = false;

  /** If its scene equals `known`, its frames get that very object. Throws if it is damaged. */
  constructor({ startMs, endMs, bytes }: StoredChunk, bench: number, known?: Scene) {
    const { start, afterGap, frames } = fromBinary(ChunkSchema, bytes);
    const first = frames.findIndex(({ state }) => state.case !== undefined);
    if (!start && frames[first]?.state.case !== "snapshot")
      throw new RangeError("A chunk holds no snapshot.");
    this.rest = afterGap || startMs === 0 ? undefined : frames[first - 1];
    this.frames = frames.slice(first);
    this.places = [...placesOf(frames, startMs).slice(first), endMs];
    this.afterGap = afterGap;
    this.decoder = new FrameDecoder(bench);
    if (known) this.decoder.decode(frameOf({ scene: known }));
    if (start) this.decoder.decode(frameOf(start));
  }

  /** From the first to the one that a place shows. Throws if it is damaged. */
  shotsUpTo(ms: number): readonly Shot[] {
    while ((this.shots[this.shots.length - 1]?.nextMs ?? -Infinity) <= ms) this.decodeNext();
    return this.shots.slice(0, this.shots.findIndex(({ nextMs }) => ms < nextMs) + 1);
  }

  private decodeNext(): void {
    const index = this.shots.length;
    const [recorded, ms, nextMs] = [this.frames[index], this.places[index], this.places[index + 1]];
    // Each frame builds on the one before, so after one that throws there is no going on.
    const wasDamaged = this.damaged;
    this.damaged = true;
    const frame = recorded && !wasDamaged && this.decoder.decode(recorded);
    if (!frame || ms === undefined || nextMs === undefined)
      throw new RangeError("A frame cannot be decoded.");
    this.damaged = false;
    this.shots.push({
      ms,
      nextMs,
      frame: index === 0 && this.afterGap ? { ...frame, afterGap: true } : frame,
    });
  }
}

/** The frame that says that `before` has rested, made whole. */
export function rested(before: BenchFrame, { step, playing, speed = 1, sentMs, hands }: Frame): BenchFrame {
  const time = Number(step) / STEPS_PER_SECOND;
  return {
    ...before,
    time,
    playing,
    speed,
    sentMs: Number(sentMs),
    moved: false,
    afterGap: false,
    hands,
    instants: [],
  };
}
