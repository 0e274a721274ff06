import { batch, signal } from "@preact/signals";
import { messageOf } from "../base/errors";
import { clamp, mix } from "../base/geometry";
import type { FramePlayer } from "../model/bench_source";
import { type Moment, momentBlend, momentOf } from "../model/moment";
import { type BenchFrame, sameRun } from "../net/frame";
import type { Shot } from "./chunk";
import { Playhead } from "./playhead";
import type { Tape } from "./tape";

const TEXT_REFRESH_MS = 125;
/** Real time's worth of recording to have in hand. */
const AHEAD_MS = 2000;
/** A seek asks for little, to be answered quickly. */
const SEEK_CHUNKS = 1;
const AHEAD_CHUNKS = 3;
/** Going further than this at once is a jump, and the frames between are left out. */
const LONGEST_STRIDE_MS = 1500;
const LONGEST_BLEND_SECONDS = 0.25;
const RETRY_MS = 1500;
const UNSEEN_REFRESH_MS = 250;

export interface Clock {
  now(): number;
  /** Calls back before the screen's next refresh. */
  soon(act: () => void): void;
}

const SCREEN: Clock = {
  now: () => performance.now(),
  soon(act) {
    const once = (): void => {
      cancelAnimationFrame(request);
      clearTimeout(timer);
      act();
    };
    // A teacher's window that lies behind the projector's has no refreshes, but must stop the class at the end.
    const [request, timer] = [requestAnimationFrame(once), setTimeout(once, UNSEEN_REFRESH_MS)];
  },
};

/** Hands out a tape's frames as the playhead passes them, just as the live bench hands out its own. */
export class Playback implements FramePlayer {
  readonly head: Playhead;
  readonly frame = signal<BenchFrame | undefined>(undefined);
  readonly calmFrame = signal<BenchFrame | undefined>(undefined);
  /** Why the playhead's place cannot be shown. */
  readonly problem = signal("");
  /** While the class watches together, the playhead does not wait for a slow network. */
  inStep = false;
  /** Called before a frame that is earlier than the last, or that jumps over others. */
  onSeek?: (to: Shot, jumped: boolean) => void;

  tape?: Tape;
  shot?: Shot;
  /** Drawn until the first frame arrives, so that the board neither flashes nor loses its view. */
  standIn?: Moment;

  private readonly listeners = new Set<(frame: BenchFrame) => void>();
  private picture?: { from: Shot; to?: Shot; at: (share: number) => Moment };
  private fetching?: Tape;
  private retryAtMs = 0;
  private calmAtMs = -Infinity;
  private textIsStale = false;
  private stalled = false;
  private scheduled = false;

  constructor(private readonly clock = SCREEN) {
    this.head = new Playhead(() => clock.now());
    this.head.ms.subscribe(() => this.schedule());
    this.head.playing.subscribe(() => {
      // In slow motion the next frame is far off, and whoever draws must start before it.
      if (this.shot) this.announce(this.shot.frame);
      this.schedule();
    });
  }

  load(tape: Tape | undefined): void {
    this.tape = tape;
    this.shot = this.picture = this.standIn = undefined;
    this.retryAtMs = 0;
    batch(() => {
      this.frame.value = this.calmFrame.value = undefined;
      this.problem.value = "";
    });
    this.schedule();
  }

  onFrame(listener: (frame: BenchFrame) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** Pauses, and goes to the next frame or the one before. */
  step(direction: 1 | -1): void {
    const { shot, head } = this;
    if (shot) head.cue(direction > 0 ? shot.nextMs : shot.ms - 1, false);
    this.update();
  }

  get moving(): boolean {
    return this.head.playing.peek();
  }

  /** Between two frames only while it plays. At rest it is a recorded frame, exactly. */
  moment(): Moment | undefined {
    const { shot: from } = this;
    if (!from) return this.problem.peek() ? undefined : this.standIn;
    const to = this.moving ? this.blendsInto(from) : undefined;
    if (this.picture?.from.frame !== from.frame || this.picture.to?.frame !== to?.frame) {
      const still = momentOf(from.frame);
      this.picture = { from, to, at: to ? momentBlend(from.frame, to.frame) : () => still };
    }
    return this.picture.at(this.share(from));
  }

  time(): number {
    const { shot } = this;
    if (!shot) return 0;
    const to = this.moving ? this.blendsInto(shot) : undefined;
    return to ? mix(shot.frame.time, to.frame.time, this.share(shot)) : shot.frame.time;
  }

  /** Has what follows `calmFrame` drawn again soon, though the frame is the same. */
  refreshText(): void {
    this.textIsStale = true;
    this.schedule();
  }

  schedule(): void {
    if (this.scheduled || !this.tape) return;
    this.scheduled = true;
    this.clock.soon(() => {
      this.scheduled = false;
      this.update();
    });
  }

  private update(): void {
    const { tape, head } = this;
    if (!tape) return;
    if (this.stalled && !this.inStep) head.wait();
    const ms = head.advance();
    const found = this.find(ms);
    this.stalled = typeof found === "number";
    if (typeof found === "number") {
      this.fetch(tape, found, SEEK_CHUNKS);
    } else if (found) {
      batch(() => this.show(found));
      const heldUntil = tape.heldUntil(ms);
      const wantedMs = AHEAD_MS * Math.max(head.rate, 0.25);
      if (heldUntil <= Math.min(ms + wantedMs, head.span.peek()[1]))
        this.fetch(tape, heldUntil, AHEAD_CHUNKS);
    }
    if (this.moving || this.stalled || (found && this.textIsStale)) this.schedule();
  }

  /** Gives nothing for a damaged place, which a playing head passes over. */
  private find(ms: number): Shot | number | undefined {
    try {
      return this.tape?.at(ms);
    } catch (error) {
      this.problem.value = messageOf(error);
      return undefined;
    }
  }

  /** What a place shows, if that is at hand and whole. */
  private held(ms: number): Shot | undefined {
    try {
      const found = this.tape?.at(ms);
      return typeof found === "object" ? found : undefined;
    } catch {
      return undefined;
    }
  }

  /** One at a time. The playhead may be elsewhere by the time of the answer, and then asks again. */
  private fetch(tape: Tape, ms: number, count: number): void {
    if (this.fetching === tape || this.clock.now() < this.retryAtMs) return;
    this.fetching = tape;
    void tape
      .fetch(ms, count)
      .catch((error: unknown) => {
        if (tape !== this.tape) return;
        this.retryAtMs = this.clock.now() + RETRY_MS;
        if (!this.held(this.head.ms.peek())) this.problem.value = messageOf(error);
      })
      .then(() => {
        if (this.fetching === tape) this.fetching = undefined;
        this.update();
      });
  }

  private show(shot: Shot): void {
    const before = this.shot;
    this.problem.value = "";
    this.shot = shot;
    if (shot.ms !== before?.ms) {
      const jumped = !before || !this.travel(before, shot);
      if (jumped || shot.ms < before.ms) this.onSeek?.(shot, jumped);
      this.announce(shot.frame);
    }
    this.showText(shot.frame);
  }

  private showText(frame: BenchFrame): void {
    const calm = this.calmFrame.peek();
    const due = this.clock.now() >= this.calmAtMs + TEXT_REFRESH_MS;
    const changed = frame.sentMs !== calm?.sentMs || frame.time !== calm.time;
    const urgent = frame.scene !== calm?.scene || (changed && !this.moving);
    if (!urgent && !(due && (changed || this.textIsStale))) return;
    this.calmAtMs = this.clock.now();
    this.calmFrame.value = this.textIsStale ? { ...frame } : frame;
    this.textIsStale = false;
  }

  /** Announces the frames between two, so that a graph misses none at any speed. False for a jump. */
  private travel(from: Shot, to: Shot): boolean {
    if (to.ms < from.ms) return sameRun(from.frame, to.frame);
    if (to.ms - from.ms > LONGEST_STRIDE_MS) return false;
    for (let ms = from.nextMs; ms < to.ms;) {
      const between = this.held(ms);
      if (!between) return false;
      this.announce(between.frame);
      ms = between.nextMs;
    }
    return from.nextMs < Infinity;
  }

  private announce(frame: BenchFrame): void {
    this.frame.value = frame;
    for (const listener of this.listeners) listener(frame);
  }

  private blendsInto({ frame, nextMs }: Shot): Shot | undefined {
    const next = this.held(nextMs);
    if (!next || !sameRun(frame, next.frame) || next.frame.afterGap) return undefined;
    return Math.abs(next.frame.time - frame.time) <= LONGEST_BLEND_SECONDS ? next : undefined;
  }

  private share({ ms, nextMs }: Shot): number {
    return clamp((this.head.ms.peek() - ms) / (nextMs - ms), 0, 1);
  }
}
