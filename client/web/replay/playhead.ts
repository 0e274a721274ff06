import { batch, signal } from "@preact/signals";
import { clamp } from "../base/geometry";

export const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8] as const;

/** Followers trail the teacher by this, so that a stop reaches them before they have run past it. */
const TRAIL_MS = 120;
/** News of the teacher's place comes with the network's jitter, which is not worth a jump. */
const JITTER_MS = 300;

export type Span = readonly [fromMs: number, toMs: number];

/** A place in a recording, which moves with the clock while it plays. */
export class Playhead {
  readonly ms = signal(0);
  readonly playing = signal(false);
  readonly speed = signal(1);
  /** The part of the recording that it keeps to. */
  readonly span = signal<Span>([0, 0]);
  /** Called when it is told to go elsewhere or at another pace, and when it stops at the end. */
  onCue?: () => void;

  private anchor = { ms: 0, atMs: 0 };
  /** Whoever is followed says when to stop. */
  private following = false;

  constructor(private readonly now: () => number) {}

  /** Recorded time per real time. */
  get rate(): number {
    return this.playing.peek() ? this.speed.peek() : 0;
  }

  /** Brings `ms` up to the present. */
  advance(): number {
    const [from, to] = this.span.peek();
    const ms = clamp(this.anchor.ms + Math.max(this.now() - this.anchor.atMs, 0) * this.rate, from, to);
    if (ms === to && this.playing.peek() && !this.following) this.cue(to, false);
    return (this.ms.value = ms);
  }

  /** Takes no account of the time since the last `advance`, for which there was nothing to show. */
  wait(): void {
    this.anchor = { ms: this.ms.peek(), atMs: this.now() };
  }

  play(): void {
    const [from, to] = this.span.peek();
    const ms = this.advance();
    this.cue(ms < to ? ms : from, true);
  }

  pause(): void {
    this.cue(this.ms.peek(), false);
  }

  toggle(): void {
    if (this.playing.peek()) this.pause();
    else this.play();
  }

  seek(ms: number): void {
    this.cue(ms, this.playing.peek());
  }

  setSpeed(speed: number): void {
    this.cue(this.advance(), this.playing.peek(), speed);
  }

  cue(ms: number, playing: boolean, speed = this.speed.peek()): void {
    this.following = false;
    this.set(clamp(ms, ...this.span.peek()), this.now(), playing, speed);
    this.onCue?.();
  }

  /** Keeps to somebody else's place, as it was at `atMs` on our clock. A rate of 0 holds it still. */
  follow(ms: number, rate: number, atMs: number): void {
    const expected = this.anchor.ms + (atMs - this.anchor.atMs) * rate;
    if (rate > 0 && rate === this.rate && Math.abs(expected - ms) <= JITTER_MS * rate) return;
    this.following = true;
    this.set(ms, atMs + TRAIL_MS, rate > 0, rate || this.speed.peek());
  }

  /** From now on it stops at the end by itself. */
  lead(): void {
    this.following = false;
  }

  private set(ms: number, atMs: number, playing: boolean, speed: number): void {
    this.anchor = { ms, atMs };
    batch(() => {
      this.ms.value = clamp(ms, ...this.span.peek());
      this.playing.value = playing;
      this.speed.value = speed;
    });
  }
}
