import { type ReadonlySignal, computed, signal } from "@preact/signals";
import type { Point } from "../base/geometry";
import type { BenchFrame } from "../net/frame";
import { FrameDecoder } from "../net/frame_decoder";
import type { Link } from "../net/link";
import type { Place } from "../proto/classroom_pb";
import type { Frame, Welcome } from "../proto/messages_pb";
import { BenchSource, type Seating } from "./bench_source";
import { Player } from "./player";

const TEXT_REFRESH_MS = 125;

interface LiveSeating extends Seating {
  readonly link: Link;
  readonly welcome: ReadonlySignal<Welcome | undefined>;
  readonly place: ReadonlySignal<Place | undefined>;
}

/** The bench that a seat is at, as the server sends it. */
export class LiveBench extends BenchSource {
  readonly frame = signal<BenchFrame | undefined>(undefined);
  readonly calmFrame = signal<BenchFrame | undefined>(undefined);
  readonly player = new Player(() => this.lesson.link.activity);
  readonly place = computed(() => this.lesson.place.value);
  readonly ownSeat = computed(() => this.lesson.welcome.value?.seat);
  readonly mayTouch = computed(() => this.place.value?.mayTouch ?? true);

  private decoder = new FrameDecoder();
  private readonly frameListeners = new Set<(frame: BenchFrame) => void>();
  private readonly breakListeners = new Set<() => void>();
  private calmTimer?: ReturnType<typeof setTimeout>;

  constructor(private readonly lesson: LiveSeating) {
    super(lesson);
  }

  onFrame(listener: (frame: BenchFrame) => void): () => void {
    this.frameListeners.add(listener);
    return () => this.frameListeners.delete(listener);
  }

  onBreak(listener: () => void): void {
    this.breakListeners.add(listener);
  }

  point(at: Point | undefined, ms?: number): void {
    this.lesson.link.point(at, this.run.peek(), this.place.peek()?.bench, ms);
  }

  /** The next frames come on a new connection. */
  reconnect(): void {
    this.player.restart();
    for (const listener of this.breakListeners) listener();
  }

  /** The next frames are another bench's. */
  moveTo(bench: number): void {
    this.decoder = new FrameDecoder(bench);
    this.player.clear();
    this.frame.value = this.calmFrame.value = undefined;
  }

  receive(sent: Frame): void {
    const frame = this.decoder.decode(sent);
    if (!frame) return;
    const sceneChanged = frame.scene !== this.frame.peek()?.scene;
    this.player.push(frame, performance.now());
    this.frame.value = frame;
    if (sceneChanged) this.calmFrame.value = frame;
    this.calmTimer ??= setTimeout(() => {
      this.calmTimer = undefined;
      this.calmFrame.value = this.frame.peek();
    }, TEXT_REFRESH_MS);
    for (const listener of this.frameListeners) listener(frame);
  }
}
