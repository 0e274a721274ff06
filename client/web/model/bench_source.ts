import { type ReadonlySignal, computed } from "@preact/signals";
import type { Point } from "../base/geometry";
import type { BenchFrame } from "../net/frame";
import type { Place } from "../proto/classroom_pb";
import type { Scene } from "../proto/scene_pb";
import type { Moment } from "./moment";
import { Rulebook, rulesIn } from "./rules";

/** What a bench needs to know of the lesson that it is in. */
export interface Seating {
  readonly isTeacher: ReadonlySignal<boolean>;
  nicknameOf(seat: number): string;
}

/** Turns frames into a picture for each refresh of the screen. */
export interface FramePlayer {
  /** True while later calls of `moment` would show something else without a new frame. */
  readonly moving: boolean;
  moment(nowMs: number): Moment | undefined;
  /** The bench's time as shown. */
  time(nowMs: number): number;
}

/** What binds a seat: the scene's rules, unless it is a teacher's. */
export const rulesFor = ({ isTeacher }: Seating, scene?: Scene): Rulebook =>
  new Rulebook(isTeacher.value ? undefined : scene && rulesIn(scene));

/** A bench to draw and to measure: the live one, or a replay. The board and the instruments know only this. */
export abstract class BenchSource {
  /** The newest frame. It changes 30 times a second, so text should follow `calmFrame`. */
  abstract readonly frame: ReadonlySignal<BenchFrame | undefined>;
  /** The newest frame, at a pace that can be read. */
  abstract readonly calmFrame: ReadonlySignal<BenchFrame | undefined>;
  abstract readonly player: FramePlayer;
  /** How this seat stands at the bench, if it is there and not only watching a recording. */
  abstract readonly place: ReadonlySignal<Place | undefined>;
  /** Whose hand is drawn at the pointer. */
  abstract readonly ownSeat: ReadonlySignal<number | undefined>;
  abstract readonly mayTouch: ReadonlySignal<boolean>;

  readonly scene = computed(() => this.frame.value?.scene);
  readonly playing = computed(() => this.frame.value?.playing ?? false);
  readonly atStart = computed(() => (this.frame.value?.time ?? 0) === 0);
  readonly run = computed(() => this.frame.value?.run ?? 0);
  readonly rules = computed(() => rulesFor(this.seating, this.scene.value));

  constructor(private readonly seating: Seating) {}

  /** Of a hand in the frames. */
  nicknameOf(seat: number): string {
    return this.seating.nicknameOf(seat);
  }

  /** Calls the listener with every frame, in a hidden tab too. Returns the way to stop. */
  abstract onFrame(listener: (frame: BenchFrame) => void): () => void;

  /** Calls the listener when frames may have been missed, which the next one does not say itself. */
  abstract onBreak(listener: () => void): void;

  /** Shows the others where this seat's hand is. */
  abstract point(at: Point | undefined, ms?: number): void;
}
