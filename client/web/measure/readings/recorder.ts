import { computed, signal } from "@preact/signals";
import { t } from "../../base/text";
import { type Format, formatShown } from "../../model/accuracy";
import type { BenchSource } from "../../model/bench_source";
import { type BenchFrame, sameRun } from "../../net/frame";
import { formatReading } from "../numbers/format";
import {
  type Reading,
  type Seen,
  energyReadings,
  isCounter,
  pieceReadings,
  speedOf,
  totalReadings,
} from "./catalogue";
import { sizeOf } from "./forces";
import { History, type Sample, meterOf, zeroOf } from "./history";
import { carryOn, lacksForces, seenAt, timeOf } from "./instants";
import { portReadings } from "./ports";

const FRAME_SECONDS = 1 / 30;
const STILL = 1e-3;
const HEIGHT_ENERGY = ".gravitational";

export const canZero = ({ source }: Reading): boolean => source === HEIGHT_ENERGY || isCounter(source);

/** By source, what each zeroed reading had come to. They hold for one run. */
export interface Zeros extends Pick<BenchFrame, "bench" | "run"> {
  readonly values: Partial<Record<string, number>>;
}

const isResting = ({ playing, moved, snapshot }: BenchFrame): boolean =>
  playing &&
  (!moved ||
    snapshot.pieces.every(({ bodies }) =>
      bodies.every((body) => speedOf(body) + Math.abs(body.omega) < STILL),
    ));

type FrameFeed = Pick<BenchSource, "frame" | "calmFrame" | "rules" | "nicknameOf" | "onFrame" | "onBreak">;

/** Takes every reading from every frame. */
export class Recorder {
  readonly history = new History();
  /** Changes only when a reading comes, goes or is renamed, as it is by another language. */
  readonly readings = computed(() => this.listing.value());
  readonly zeros = signal<Zeros | undefined>(undefined);
  /** Rises when the history changes without a frame. */
  private readonly revision = signal(0);
  /** Changes at a pace that can be read, while there is a bench to read. */
  readonly calm = computed(() => this.feed.calmFrame.value && { revision: this.revision.value });

  private readonly bySource = computed(() => new Map(this.readings.value.map((each) => [each.source, each])));
  /** By seat. The work stays readable after letting go, when the hand is free to write it down. */
  private readonly pulls = new Map<number, { force: number; work: number }>();
  private readonly listing = signal<() => readonly Reading[]>(() => []);
  private listedFor = "";
  private places = new Map<string, number>();
  private last?: { frame: BenchFrame; sample: Sample };
  private interrupted = false;

  constructor(
    private readonly feed: FrameFeed,
    zeros?: Zeros,
  ) {
    this.zeros.value = zeros;
    const first = feed.frame.peek();
    if (first) this.take(first);
    feed.onFrame((frame) => this.take(frame));
    feed.onBreak(() => (this.interrupted = true));
  }

  /** The gravitational energy that counts as none. */
  get heightZero(): number {
    return this.zeros.value?.values[HEIGHT_ENERGY] ?? 0;
  }

  reading(source: string): Reading | undefined {
    return this.bySource.value.get(source);
  }

  /** The newest value. Whatever shows it is refreshed at a pace that can be read. */
  now(source: string): number | undefined {
    const value = this.exact(source);
    return value === undefined
      ? value
      : this.last && meterOf(this.history.newest, source)(this.last.sample, value);
  }

  /** A value of a source, with the digits that its resolution has, or else in the usual way. */
  format(
    source: string,
    value: number | null | undefined,
    unit: string,
    usual: Format = formatReading,
  ): string {
    if (typeof value !== "number") return formatReading(value, unit);
    return formatShown(this.last?.frame.scene, source, value, unit, usual);
  }

  zero(source: string): void {
    if (!this.last) return;
    const { bench, run } = this.last.frame;
    // The energies take their zero themselves, since the total must follow.
    const before = source === HEIGHT_ENERGY ? this.heightZero : zeroOf(this.history.newest, source);
    const values = { ...this.zeros.peek()?.values, [source]: before + (this.exact(source) ?? 0) };
    this.zeros.value = { bench, run, values };
    this.zeroCounters();
    this.revision.value++;
  }

  /** Takes samples from before this page came to the bench. False once it needs no more. */
  refill(run: number, earlier: readonly Sample[]): boolean {
    const hasRoom = this.history.refill(run, earlier);
    this.revision.value++;
    return hasRoom;
  }

  /** The next frame is an earlier one of the same run, from before work that the hands have done since. */
  rewindTo({ time }: BenchFrame): void {
    this.history.forgetAfter(time);
    this.pulls.clear();
  }

  /** The next frame does not follow from the last, as after a jump in a replay. */
  jumpTo(frame: BenchFrame): void {
    if (this.last && sameRun(this.last.frame, frame)) this.history.forgetAfter(-Infinity);
    else this.history.clear();
    this.pulls.clear();
    this.last = undefined;
  }

  private exact(source: string): number | undefined {
    const frame = this.calm.value && this.last?.frame;
    const reading = this.reading(source);
    const value = frame && reading?.read(frame);
    if (value === undefined || Number.isNaN(value)) return undefined;
    return isCounter(source) ? Math.fround(value) - zeroOf(this.history.newest, source) : value;
  }

  private zeroCounters(): void {
    const run = this.history.newest;
    if (run) run.zeros = this.zeros.peek()?.values;
  }

  private take(frame: BenchFrame): void {
    const { last } = this;
    const afterGap = this.interrupted || frame.afterGap === true;
    if (last && last.frame.bench !== frame.bench) this.history.clear();
    if (last && !sameRun(last.frame, frame)) this.pulls.clear();
    const zeros = this.zeros.peek();
    if (zeros && !sameRun(zeros, frame)) this.zeros.value = undefined;
    for (const pull of this.pulls.values()) pull.force = 0;
    for (const { seat, piece, carrying, force, work } of frame.hands) {
      if (piece && !carrying) this.pulls.set(seat, { force: sizeOf(force), work });
    }
    this.list(frame);

    // A resting bench sends a frame a second. Its readings held until just before it moved again.
    const woke = frame.time - FRAME_SECONDS * frame.speed;
    const waited = last && sameRun(last.frame, frame) && woke > last.sample.time + FRAME_SECONDS;
    if (waited && frame.moved && !afterGap && isResting(last.frame)) {
      this.history.add(frame.run, { ...last.sample, time: woke });
    }
    const before = last && sameRun(last.frame, frame) && !afterGap ? last.frame : undefined;
    const sample = this.addInstants(frame, before, afterGap) ?? this.addFrame(frame, afterGap);
    this.last = { frame, sample };
    this.zeroCounters();
    this.interrupted = false;
  }

  private sampleOf(time: number, seen: Seen, { bench }: BenchFrame): Sample {
    const readings = this.readings.peek();
    const values = new Float32Array(readings.length);
    readings.forEach((reading, place) => (values[place] = reading.read(seen) ?? NaN));
    return { time, places: this.places, values, scene: seen.scene, bench };
  }

  private addFrame(frame: BenchFrame, afterGap: boolean): Sample {
    const sample = this.sampleOf(frame.time, frame, frame);
    this.history.add(frame.run, { ...sample, afterGap });
    return sample;
  }

  /** They stand for the frame too, whose forces hold the same impacts again. Returns the last. */
  private addInstants(
    frame: BenchFrame,
    before: BenchFrame | undefined,
    afterGap: boolean,
  ): Sample | undefined {
    const instants = (frame.instants ?? []).filter((instant) => before ?? !lacksForces(instant));
    const samples = instants.map((instant) =>
      this.sampleOf(timeOf(instant), seenAt(instant, frame, before), frame),
    );
    samples.forEach((sample, index) => {
      const [instant, next] = [instants[index], samples[index + 1]];
      if (instant && next && lacksForces(instant)) {
        const earlier = this.history.newest?.samples.filter(({ time }) => time < sample.time);
        carryOn(sample, earlier ?? [], next);
      }
      this.history.add(frame.run, { ...sample, afterGap: afterGap && index === 0 });
    });
    return samples.pop();
  }

  private list(frame: BenchFrame): void {
    const routes = frame.snapshot.pieces.map(({ rope }) => rope?.route.map(({ piece }) => piece));
    const seats = [...this.pulls.keys()];
    const hasLedger = frame.readings.energy?.thermal !== undefined;
    const key = JSON.stringify([routes, hasLedger, seats.map((seat) => [seat, this.feed.nicknameOf(seat)])]);
    if (frame.scene === this.last?.frame.scene && key === this.listedFor) return;
    const rules = this.feed.rules.peek();
    this.listing.value = () => [
      ...pieceReadings(frame, rules),
      ...seats.flatMap((seat) => this.handReadings(seat)),
      ...(rules.keepsSecrets && !frame.readings.energy
        ? []
        : energyReadings(() => this.heightZero, hasLedger)),
      ...totalReadings(frame, rules),
      ...portReadings(frame.scene, rules),
    ];
    this.listedFor = key;
    this.places = new Map(this.readings.peek().map(({ source }, place) => [source, place]));
  }

  private handReadings(seat: number): Reading[] {
    const group = t("measure.reading.hand", { nickname: this.feed.nicknameOf(seat) });
    const names = {
      force: { name: t("measure.reading.force"), unit: "N" },
      work: { name: t("measure.reading.work"), unit: "J" },
    };
    return (["force", "work"] as const)
      .filter((key) => !this.feed.rules.peek().hidesOfHands(key))
      .map((key) => ({
        source: `.hand${seat}_${key}`,
        group,
        ...names[key],
        read: () => this.pulls.get(seat)?.[key],
      }));
  }
}
