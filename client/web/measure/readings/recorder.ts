import { computed, signal } from "@preact/signals";
import { type BenchFrame, sameRun } from "../../model/frame";
import type { Lesson } from "../../model/lesson";
import { type Reading, energyReadings, pieceReadings, speedOf } from "./catalogue";
import { sizeOf } from "./forces";
import { History, type Sample } from "./history";

const FRAME_SECONDS = 1 / 30;
const STILL = 1e-3;
const HEIGHT_ENERGY = ".gravitational";

export const canZero = ({ source }: Reading): boolean =>
  source === HEIGHT_ENERGY || source.endsWith(".turns");

const isResting = ({ playing, moved, snapshot }: BenchFrame): boolean =>
  playing &&
  (!moved ||
    snapshot.pieces.every(({ bodies }) =>
      bodies.every((body) => speedOf(body) + Math.abs(body.omega) < STILL),
    ));

/** Takes every reading from every frame. */
export class Recorder {
  readonly history = new History();
  /** Changes only when a reading comes, goes or is renamed. */
  readonly readings = signal<readonly Reading[]>([]);

  private readonly bySource = computed(() => new Map(this.readings.value.map((each) => [each.source, each])));
  /** What each zeroed reading showed when it was zeroed. A reset forgets them. */
  private readonly zeros = signal<ReadonlyMap<string, number>>(new Map());
  /** By seat. The work stays readable after letting go, when the hand is free to write it down. */
  private readonly pulls = new Map<number, { force: number; work: number }>();
  private listedFor = "";
  private places = new Map<string, number>();
  private last?: { frame: BenchFrame; sample: Sample };
  private interrupted = false;

  constructor(private readonly lesson: Lesson) {
    const first = lesson.frame.peek();
    if (first) this.take(first);
    lesson.onFrame((frame) => this.take(frame));
    lesson.onMessage((message) => (this.interrupted ||= message.case === "welcome"));
  }

  /** The gravitational energy that counts as none. */
  get heightZero(): number {
    return this.zeros.value.get(HEIGHT_ENERGY) ?? 0;
  }

  reading(source: string): Reading | undefined {
    return this.bySource.value.get(source);
  }

  /** The newest value. Whatever shows it is refreshed at a pace that can be read. */
  now(source: string): number | undefined {
    const frame = this.lesson.calmFrame.value && this.last?.frame;
    const reading = this.reading(source);
    return frame && reading && this.read(reading, frame);
  }

  zero(source: string): void {
    const zeros = this.zeros.peek();
    this.zeros.value = new Map(zeros).set(source, (zeros.get(source) ?? 0) + (this.now(source) ?? 0));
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
    if (this.last && !sameRun(this.last.frame, frame)) this.zeros.value = new Map();
    this.pulls.clear();
    this.last = undefined;
  }

  private read(reading: Reading, frame: BenchFrame): number | undefined {
    const value = reading.read(frame);
    const zero = this.zeros.value.get(reading.source) ?? 0;
    if (Number.isNaN(value)) return undefined;
    // The energies take their zero themselves, since the total must follow.
    return value === undefined || reading.source === HEIGHT_ENERGY ? value : value - zero;
  }

  private take(frame: BenchFrame): void {
    const { last } = this;
    const afterGap = this.interrupted || frame.afterGap === true;
    if (last && last.frame.bench !== frame.bench) this.history.clear();
    if (last && !sameRun(last.frame, frame)) {
      this.pulls.clear();
      this.zeros.value = new Map();
    }
    for (const pull of this.pulls.values()) pull.force = 0;
    for (const { seat, piece, carrying, force, work } of frame.hands) {
      if (piece && !carrying) this.pulls.set(seat, { force: sizeOf(force), work });
    }
    this.list(frame);
    const readings = this.readings.peek();
    const values = new Float32Array(readings.length);
    readings.forEach((reading, place) => (values[place] = this.read(reading, frame) ?? NaN));
    const sample = { time: frame.time, places: this.places, values };

    // A resting bench sends a frame a second. Its readings held until just before it moved again.
    const woke = frame.time - FRAME_SECONDS * frame.speed;
    const waited = last && sameRun(last.frame, frame) && woke > last.sample.time + FRAME_SECONDS;
    if (waited && frame.moved && !afterGap && isResting(last.frame)) {
      this.history.add(frame.run, { ...last.sample, time: woke });
    }
    this.history.add(frame.run, { ...sample, afterGap });
    this.last = { frame, sample };
    this.interrupted = false;
  }

  private list(frame: BenchFrame): void {
    const routes = frame.snapshot.pieces.map(({ rope }) => rope?.route.map(({ piece }) => piece));
    const seats = [...this.pulls.keys()];
    const hasLedger = frame.readings.energy?.thermal !== undefined;
    const key = JSON.stringify([
      routes,
      hasLedger,
      seats.map((seat) => [seat, this.lesson.nicknameOf(seat)]),
    ]);
    if (frame.scene === this.last?.frame.scene && key === this.listedFor) return;
    const rules = this.lesson.rules.peek();
    const readings = [
      ...pieceReadings(frame, rules),
      ...seats.flatMap((seat) => this.handReadings(seat)),
      ...(rules.keepsSecrets && !frame.readings.energy
        ? []
        : energyReadings(() => this.heightZero, hasLedger)),
    ];
    this.listedFor = key;
    this.places = new Map(readings.map(({ source }, place) => [source, place]));
    this.readings.value = readings;
  }

  private handReadings(seat: number): Reading[] {
    const group = `${this.lesson.nicknameOf(seat)}’s hand`;
    const names = { force: { name: "force", unit: "N" }, work: { name: "work done", unit: "J" } };
    return (["force", "work"] as const)
      .filter((key) => !this.lesson.rules.peek().hidesOfHands(key))
      .map((key) => ({
        source: `.hand${seat}_${key}`,
        group,
        ...names[key],
        read: () => this.pulls.get(seat)?.[key],
      }));
  }
}
