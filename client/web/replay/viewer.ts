import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { t } from "../base/text";
import type { Lesson } from "../model/lesson";
import type { ShowReplay, Timeline } from "../proto/archive_pb";
import { Role } from "../proto/messages_pb";
import { CarryingOn } from "./carrying_on";
import { lastRunOf, runAround, wholeOf } from "./marks";
import { type Clock, Playback } from "./playback";
import { tapeOf } from "./tape";

const AGAIN_SPEED = 0.25;

/** Which recording this seat watches instead of its live bench, by choice or because the class is shown it. */
export class Viewer {
  readonly playback: Playback;
  readonly carrying: CarryingOn;
  readonly open = signal<{ readonly bench: number; readonly timeline: Timeline } | undefined>(undefined);
  /** The whole class is watching. */
  readonly shown = signal(false);
  /** The teacher has the controls. */
  readonly led = computed(() => this.shown.value && !this.lesson.isTeacher.value);
  /** The playhead keeps to one run, and not to the whole recording. */
  readonly narrowed = signal(false);

  /** Rises whenever the wish changes, so that an answer to an earlier one is dropped. */
  private wish = 0;
  /** Only one ShowReplay is on its way at a time, and the newest follows it. */
  private telling: "no" | "yes" | "again" = "no";
  private lastShow?: { show: ShowReplay; atMs: number };

  constructor(
    readonly lesson: Lesson,
    private readonly clock?: Clock,
  ) {
    this.playback = new Playback(clock);
    this.carrying = new CarryingOn(lesson, () => this.close());
    this.playback.head.onCue = () => this.shown.peek() && lesson.isTeacher.peek() && void this.tell();
    this.shown.subscribe((shown) => (this.playback.inStep = shown));
    lesson.classroom.subscribe((classroom) => {
      if (lesson.role.peek() !== Role.GUEST && this.telling === "no") this.hear(classroom?.replay);
    });
    this.yieldToTeacher();
    this.growWithTeacher();
    this.letBenchWait();
  }

  /** Plays the last run on this seat's bench slowly. */
  async watchAgain(): Promise<void> {
    const timeline = await this.load(this.lesson.bench.peek(), t("replay.watchAgain.nothingMoved"));
    if (!timeline) return;
    const span = lastRunOf(timeline);
    this.keepTo(span, true);
    this.playback.head.cue(span[0], true, AGAIN_SPEED);
  }

  /** Opens a bench's whole recording, still at a place. */
  async watch(bench: number, ms = 0): Promise<void> {
    const timeline = await this.load(bench);
    if (!timeline) return;
    this.keepTo(wholeOf(timeline), false);
    this.playback.head.cue(ms, false, 1);
  }

  /** Opens the recording in which most happened. In a lesson in groups, the demonstration bench has little. */
  async watchBusiest(): Promise<void> {
    const wish = ++this.wish;
    const lengths = Object.entries((await this.timelineOf(0))?.lengthsMs ?? {});
    const [busiest] = lengths.sort(([, a], [, b]) => Number(b - a));
    if (wish === this.wish) await this.watch(Number(busiest?.[0] ?? 0));
  }

  narrow(narrowed: boolean): void {
    const { head } = this.playback;
    const timeline = this.open.peek()?.timeline;
    if (!timeline) return;
    const ms = head.advance();
    this.keepTo(narrowed ? runAround(timeline, ms) : wholeOf(timeline), narrowed);
  }

  /** Back to the live bench, and so is the class if this seat was showing it. */
  close(): void {
    if (this.lesson.isTeacher.peek()) this.show(false);
    this.leave();
  }

  /** Lets go of the recording on this page alone. */
  leave(): void {
    this.wish++;
    this.open.value = undefined;
    this.playback.load(undefined);
    this.playback.head.follow(0, 0, 0);
  }

  show(on: boolean): void {
    if (on === this.shown.peek()) return;
    this.shown.value = on;
    void this.tell();
  }

  /** After saves have been renamed or deleted. */
  async refreshMarks(bench: number): Promise<void> {
    const marks = (await this.timelineOf(bench))?.marks;
    const open = this.open.peek();
    if (marks && open?.bench === bench) this.open.value = { bench, timeline: { ...open.timeline, marks } };
  }

  async timelineOf(bench: number): Promise<Timeline | undefined> {
    return (await this.lesson.command({ case: "readTimeline", value: { bench } }))?.timeline;
  }

  private keepTo(span: readonly [number, number], narrowed: boolean): void {
    batch(() => {
      this.playback.head.span.value = span;
      this.narrowed.value = narrowed;
    });
    this.playback.schedule();
  }

  /** Gives nothing if it was refused, or is no longer wanted. `ifEmpty` is said instead of opening that. */
  private async load(bench: number, ifEmpty?: string): Promise<Timeline | undefined> {
    const wish = ++this.wish;
    const timeline = await this.timelineOf(bench);
    if (!timeline || wish !== this.wish) return undefined;
    if (ifEmpty && timeline.lengthMs === 0n) {
      this.lesson.notices.tell(ifEmpty);
      return undefined;
    }
    if (bench === this.open.peek()?.bench) this.playback.tape?.forgetEnd();
    else this.playback.load(tapeOf(this.lesson, bench));
    this.open.value = { bench, timeline };
    return timeline;
  }

  private async tell(): Promise<void> {
    const underWay = this.telling !== "no";
    this.telling = "again";
    if (underWay) return;
    const { head } = this.playback;
    let applied;
    do {
      const ms = BigInt(Math.floor(head.advance()));
      this.telling = "yes";
      const value = { on: this.shown.peek(), bench: this.open.peek()?.bench, ms, speed: head.rate };
      applied = await this.lesson.command({ case: "showReplay", value });
    } while ((this.telling as string) === "again");
    this.telling = "no";
    if (!applied) this.shown.value = this.lesson.classroom.peek()?.replay?.on ?? false;
  }

  private hear(show: ShowReplay | undefined): void {
    const wasShown = this.shown.peek();
    this.shown.value = show?.on ?? false;
    this.lastShow = show?.on ? { show, atMs: (this.clock ?? performance).now() } : undefined;
    if (!show?.on) {
      if (wasShown) this.close();
      return;
    }
    const open = this.open.peek();
    if (wasShown && open?.bench === show.bench && show.ms <= open.timeline.lengthMs) this.keepInStep();
    else void this.join(show.bench);
  }

  private async join(bench: number): Promise<void> {
    const timeline = await this.load(bench);
    if (!timeline) return;
    this.keepTo(wholeOf(timeline), false);
    this.keepInStep();
  }

  private keepInStep(): void {
    if (!this.lastShow) return;
    const { show, atMs } = this.lastShow;
    this.playback.head.follow(Number(show.ms), show.speed, atMs);
    if (this.lesson.isTeacher.peek()) this.playback.head.lead();
  }

  /** A student's own replay must not hide that the teacher has frozen the class, moved it on or asked it something. */
  private yieldToTeacher(): void {
    const { lesson } = this;
    const scene = computed(() =>
      [lesson.bench.value, lesson.place.value?.step, lesson.classroom.value?.frozen].join(),
    );
    const question = computed(() => lesson.quickPoll.value?.question?.id);
    const comeBack = (): unknown => lesson.role.peek() === Role.STUDENT && !this.shown.peek() && this.close();
    scene.subscribe(comeBack);
    question.subscribe((id) => id !== undefined && comeBack());
  }

  /** The server forgets with each connection, and may then get an older message again. */
  private letBenchWait(): void {
    const watching = computed(() => this.open.value !== undefined);
    let hasWatched = false;
    effect(() => {
      const on = watching.value;
      hasWatched ||= on;
      if (hasWatched && this.lesson.online.value)
        untracked(() => void this.lesson.command({ case: "watchReplay", value: { on } }));
    });
  }

  /** The teacher may have read the timeline later, and be playing on past the end of ours. */
  private growWithTeacher(): void {
    const { head } = this.playback;
    const atEnd = computed(() => this.led.value && head.playing.value && head.ms.value >= head.span.value[1]);
    effect(() => {
      if (atEnd.value) untracked(() => void this.join(this.open.peek()?.bench ?? 0));
    });
  }
}

const viewers = new WeakMap<Lesson, Viewer>();

export function viewerOf(lesson: Lesson): Viewer {
  const viewer = viewers.get(lesson) ?? new Viewer(lesson);
  viewers.set(lesson, viewer);
  return viewer;
}

export interface ViewerProps {
  readonly viewer: Viewer;
}
