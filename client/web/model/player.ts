import { clamp, mix } from "../base/geometry";
import type { BenchFrame } from "../net/frame";
import type { Activity } from "../net/link";
import type { FramePlayer } from "./bench_source";
import { type Moment, momentBlend, momentOf } from "./moment";

const FRAME_MS = 34;
/** A longer gap between frames was a rest, not slow movement. */
const LONGEST_BLEND_MS = 250;
const MOST_JITTER_MS = 200;
const LAGS_KEPT = 60;
const FRAMES_KEPT = 30;
/** The delay changes by at most this share of the passing time, which the eye does not notice. */
const SLEW = 0.1;
/** A resting bench sends its clock about once a second. */
const LONGEST_COAST_MS = 1500;
/** While a seat only watches, the server sends three frames at a time. */
const BATCH_FRAMES = 3;
const BATCH_WAIT_MS = 67;
/** It starts to do so 2 s after the seat last acted, which leaves a second to build up the delay. */
const ACTING_MS = 1000;
/** After that seat acts, batches may be on their way for this long. */
const LAST_BATCH_MS = 400;

/** Plays frames a little late, so that there is always a later one to move towards. */
export class Player implements FramePlayer {
  private frames: BenchFrame[] = [];
  /** Our clock on each arrival minus the server's on sending. */
  private lags: number[] = [];
  /** The same for the last few, of which one did not wait for a batch. */
  private latestLags: number[] = [];
  private watchedMs = -Infinity;
  /** The part of the delay that is for batches. */
  private slack = BATCH_WAIT_MS;
  private wantedDelay = 0;
  private delay = 0;
  private lastMs = -Infinity;
  private playhead = 0;
  private blend?: { from: BenchFrame; to: BenchFrame; at: (share: number) => Moment };
  private still?: Moment;

  constructor(private readonly activity: () => Activity) {}

  push(frame: BenchFrame, nowMs: number): void {
    const last = this.frames[this.frames.length - 1];
    if (last && (last.run !== frame.run || last.sentMs > frame.sentMs)) this.restart();
    this.frames = [...this.frames.slice(1 - FRAMES_KEPT), frame];
    this.lags = [...this.lags.slice(1 - LAGS_KEPT), this.networkLag(nowMs - frame.sentMs, nowMs)];
    const sorted = [...this.lags].sort((a, b) => a - b);
    const usual = sorted[Math.floor((sorted.length - 1) * 0.95)] ?? 0;
    this.wantedDelay = Math.min(usual, (sorted[0] ?? 0) + MOST_JITTER_MS) + FRAME_MS;
  }

  /** Forgets the frames and the server's clock, which a new connection may not share. */
  restart(): void {
    this.frames = [];
    this.lags = [];
    this.latestLags = [];
    this.lastMs = -Infinity;
  }

  /** Forgets the last picture too. */
  clear(): void {
    this.restart();
    this.still = this.blend = undefined;
  }

  get moving(): boolean {
    return this.frames.length > 1;
  }

  moment(nowMs: number): Moment | undefined {
    this.advance(nowMs);
    const [from, to] = this.frames;
    if (!from) return this.still;
    const share = to ? this.shareOf(from, to) : 0;
    if (!to || share === 0) {
      if (this.still?.to !== from) this.still = momentOf(from);
      return this.still;
    }
    if (this.blend?.from !== from || this.blend.to !== to)
      this.blend = { from, to, at: momentBlend(from, to) };
    return this.blend.at(share);
  }

  /** The bench's time as shown, which runs on between the rare frames of a resting bench. */
  time(nowMs: number): number {
    this.advance(nowMs);
    const [from, to] = this.frames;
    if (!from) return this.still?.to.time ?? 0;
    const passedMs = Math.max(0, this.playhead - from.sentMs);
    if (!from.playing) return to ? mix(from.time, to.time, this.shareOf(from, to)) : from.time;
    const coasted = from.time + (Math.min(passedMs, LONGEST_COAST_MS) * from.speed) / 1000;
    return to ? Math.min(coasted, to.time) : coasted;
  }

  private doing(nowMs: number): "handling" | "pointing" | "watching" {
    const { holding, commandMs, pointerMs } = this.activity();
    if (holding || nowMs - commandMs < ACTING_MS) return "handling";
    return nowMs - pointerMs < ACTING_MS ? "pointing" : "watching";
  }

  private networkLag(lag: number, nowMs: number): number {
    this.latestLags = [...this.latestLags.slice(1 - BATCH_FRAMES), lag];
    if (this.doing(nowMs) === "watching") this.watchedMs = nowMs;
    return nowMs - this.watchedMs < LAST_BATCH_MS ? Math.min(...this.latestLags) : lag;
  }

  /** A hand must answer at once, even if the picture skips for it. */
  private slackAfter(most: number, nowMs: number): number {
    const doing = this.doing(nowMs);
    if (doing === "handling") return 0;
    return clamp(this.slack + (doing === "watching" ? most : -most), 0, BATCH_WAIT_MS);
  }

  private advance(nowMs: number): void {
    if (this.frames.length === 0 || nowMs <= this.lastMs) return;
    const most = SLEW * (nowMs - this.lastMs);
    const change = this.wantedDelay - this.delay;
    this.delay += Math.abs(change) > 2 * MOST_JITTER_MS ? change : clamp(change, -most, most);
    this.slack = this.slackAfter(most, nowMs);
    this.lastMs = nowMs;
    this.playhead = nowMs - this.delay - this.slack;
    while ((this.frames[1]?.sentMs ?? Infinity) <= this.playhead) this.frames.shift();
  }

  private shareOf(from: BenchFrame, to: BenchFrame): number {
    const gap = to.sentMs - from.sentMs;
    const span = gap > LONGEST_BLEND_MS || !from.moved ? Math.min(gap, FRAME_MS) : gap;
    return clamp(1 - (to.sentMs - this.playhead) / Math.max(span, 1), 0, 1);
  }
}
