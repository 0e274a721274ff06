import { t } from "../base/text";
import type { Lesson } from "../model/lesson";
import type { Recording } from "../proto/archive_pb";
import type { Frame } from "../proto/messages_pb";
import type { Scene } from "../proto/scene_pb";
import { OpenChunk, type Shot, type StoredChunk, rested } from "./chunk";

/** Chunks are kept as they came, and only the last few used are also kept as frames, which are far larger. */
export const MOST_CHUNKS = 120;
const MOST_BYTES = 4_000_000;
export const MOST_DECODED = 3;

/** Asks the server, and throws its refusal. */
type Read = (request: { fromMs?: bigint; after?: bigint; mostChunks: number }) => Promise<Recording>;

/** Marks an entry as the last used, since a map keeps its order. */
function touch<Value>(map: Map<number, Value>, key: number, value: Value): Value {
  map.delete(key);
  map.set(key, value);
  return value;
}

/** A window on one bench's recording: what has been used lately, and never more than a bounded amount. */
export class Tape {
  /** Both by where a chunk starts. */
  private readonly stored = new Map<number, StoredChunk>();
  private readonly decoded = new Map<number, OpenChunk>();
  /** The last seen, which the next chunk to be opened is likely to share. */
  private scene?: Scene;

  constructor(
    private readonly bench: number,
    private readonly read: Read,
  ) {}

  get held(): { chunks: number; bytes: number; decoded: number } {
    const bytes = [...this.stored.values()].reduce((sum, chunk) => sum + chunk.bytes.length, 0);
    return { chunks: this.stored.size, bytes, decoded: this.decoded.size };
  }

  /** What a place shows, or else the place that must be fetched first. Throws if it is damaged. */
  at(ms: number): Shot | number {
    const chunk = this.chunkAt(ms);
    if (!chunk) return ms;
    const { rest, shot } = this.decode(chunk, ms);
    if (ms >= shot.ms || !rest) return shot;
    const before = this.at(chunk.startMs - 1);
    if (typeof before === "number") return before;
    return { ms: chunk.startMs, nextMs: shot.ms, frame: rested(before.frame, rest) };
  }

  /** The first place from this one on that is not held. */
  heldUntil(ms: number): number {
    const chunk = this.chunkAt(ms);
    return chunk && ms < Infinity ? this.heldUntil(chunk.endMs) : ms;
  }

  /** The frames just before a place, back to the start of a chunk. The last of them must be at hand. */
  shotsBefore(ms: number): Shot[] {
    const chunk = this.chunkAt(ms - 1);
    const last = this.at(ms - 1);
    if (!chunk || typeof last === "number" || last.ms >= ms) return [];
    return [...this.decode(chunk, ms - 1).shots.filter((shot) => shot.ms < last.ms), last];
  }

  /** Gets the chunk that holds a place, and up to `count` in all. */
  async fetch(ms: number, count: number): Promise<void> {
    // A chunk ends where the next starts, so the last one read only serves to say that.
    let batch = await this.read({ fromMs: BigInt(Math.floor(ms)), mostChunks: count + 1 });
    const [chunks, starts] = [[...batch.chunks], [...batch.startsMs]];
    if (chunks.length === 0) throw new Error(t("replay.recording.empty"));
    if (chunks.length === 1 && batch.more) {
      batch = await this.read({ after: batch.last, mostChunks: 1 });
      chunks.push(...batch.chunks);
      starts.push(...batch.startsMs);
    }
    if (batch.more) chunks.pop();
    // The one that was asked for goes in last, so that it is the last to be dropped.
    for (const [index, bytes] of [...chunks.entries()].reverse()) {
      const [startMs, endMs] = [Number(starts[index]), Number(starts[index + 1] ?? Infinity)];
      // A copy, since a view would keep the whole message alive.
      this.keep({ startMs, endMs, bytes: bytes.slice() });
    }
    if (!this.chunkAt(ms)) throw new Error(t("replay.recording.missing"));
  }

  /** The recording has grown, so what was its last chunk now has an end. */
  forgetEnd(): void {
    for (const { startMs, endMs } of this.stored.values()) if (endMs === Infinity) this.drop(startMs);
  }

  private chunkAt(ms: number): StoredChunk | undefined {
    return [...this.stored.values()].find(({ startMs, endMs }) => startMs <= ms && ms < endMs);
  }

  private keep(chunk: StoredChunk): void {
    if (this.stored.get(chunk.startMs)?.endMs !== chunk.endMs) this.decoded.delete(chunk.startMs);
    touch(this.stored, chunk.startMs, chunk);
    for (const oldest of this.stored.keys()) {
      const { chunks, bytes } = this.held;
      if (chunks <= MOST_DECODED || (chunks <= MOST_CHUNKS && bytes <= MOST_BYTES)) break;
      this.drop(oldest);
    }
  }

  private drop(startMs: number): void {
    this.stored.delete(startMs);
    this.decoded.delete(startMs);
  }

  private decode(chunk: StoredChunk, ms: number): { rest?: Frame; shots: readonly Shot[]; shot: Shot } {
    const { startMs } = touch(this.stored, chunk.startMs, chunk);
    try {
      const open = this.decoded.get(startMs) ?? new OpenChunk(chunk, this.bench, this.scene);
      touch(this.decoded, startMs, open);
      for (const oldest of [...this.decoded.keys()].slice(0, -MOST_DECODED)) this.decoded.delete(oldest);
      const shots = open.shotsUpTo(ms);
      const shot = shots[shots.length - 1];
      this.scene = shot?.frame.scene;
      if (shot) return { rest: open.rest, shots, shot };
    } catch {
      // What the decoders say would mean nothing to a class.
    }
    throw new Error(t("replay.recording.damaged"));
  }
}

export const tapeOf = (lesson: Lesson, bench: number): Tape =>
  new Tape(bench, async (request) => {
    if (!lesson.online.peek()) throw new Error(t("replay.recording.offline"));
    const answer = await lesson.ask({ case: "readRecording", value: { bench, ...request } });
    if (!answer.recording) throw new Error(answer.refusal || t("replay.recording.notArrived"));
    return answer.recording;
  });
