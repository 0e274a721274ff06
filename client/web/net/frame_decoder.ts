import { create, equals } from "@bufbuild/protobuf";
import { type BenchFrame, STEPS_PER_SECOND } from "../model/frame";
import type { Frame } from "../proto/messages_pb";
import { ReadingsSchema } from "../proto/readings_pb";
import { SceneSchema } from "../proto/scene_pb";
import { DeltaReader } from "./delta";

/** Makes each frame whole, from what it holds and what earlier ones held. */
export class FrameDecoder {
  private readonly deltas = new DeltaReader();
  private last?: BenchFrame;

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
    this.last = {
      time: Number(frame.step) / STEPS_PER_SECOND,
      bench: this.bench,
      run: frame.run,
      playing: frame.playing,
      speed: frame.speed ?? 1,
      sentMs: Number(frame.sentMs),
      moved: fresh !== undefined,
      scene: sameScene ? last.scene : snapshot.scene,
      snapshot,
      readings: frame.readings ?? last?.readings ?? create(ReadingsSchema),
      hands: frame.hands,
    };
    return this.last;
  }
}
