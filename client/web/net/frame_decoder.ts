import { create, equals } from "@bufbuild/protobuf";
import type { Frame } from "../proto/messages_pb";
import { ReadingsSchema } from "../proto/readings_pb";
import { SceneSchema } from "../proto/scene_pb";
import { DeltaReader } from "./delta";
import { type BenchFrame, STEPS_PER_SECOND } from "./frame";

/** A delta promises another frame soon. A whole one after this long is a catching up. */
const LONGEST_WAIT_SECONDS = 0.09;

/** Makes each frame whole, from what it holds and what earlier ones held. */
export class FrameDecoder {
  private readonly deltas = new DeltaReader();
  private last?: BenchFrame;
  private lastWasDelta = false;

  constructor(private readonly bench = 0) {}

  /** Gives nothing until a snapshot has arrived, and throws if a frame was missed. */
  decode(received: Frame): BenchFrame | undefined {
    const frame = this.deltas.expand(received);
    const { last } = this;
    const fresh = frame.state.case === "snapshot" ? frame.state.value : undefined;
    const snapshot = fresh ?? last?.snapshot;
    if (!snapshot?.scene) return undefined;
    const sameScene =
      last && (snapshot.scene === last.snapshot.scene || equals(SceneSchema, last.scene, snapshot.scene));
    const [time, speed] = [Number(frame.step) / STEPS_PER_SECOND, frame.speed ?? 1];
    const waited = last ? (time - last.time) / Math.max(speed, last.speed) : 0;
    const afterGap =
      this.lastWasDelta &&
      frame.playing &&
      received.state.case === "snapshot" &&
      waited > LONGEST_WAIT_SECONDS;
    this.lastWasDelta = received.state.case === "delta";
    this.last = {
      time,
      bench: this.bench,
      run: frame.run,
      playing: frame.playing,
      speed,
      sentMs: Number(frame.sentMs),
      moved: fresh !== undefined,
      afterGap,
      scene: sameScene ? last.scene : snapshot.scene,
      snapshot,
      readings: frame.readings ?? last?.readings ?? create(ReadingsSchema),
      hands: frame.hands,
      instants: frame.instants,
      attempt: frame.attempt,
    };
    return this.last;
  }
}
