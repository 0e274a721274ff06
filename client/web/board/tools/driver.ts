import { type Point, distance } from "../../base/geometry";
import type { Instrument, Touch } from "../bench_feature";
import type { BenchSession } from "../bench_session";

/** Stands in for the tool of somebody who may only watch, who can still pick a part to read it. */
const looking = (bench: BenchSession): Instrument => ({
  press(touch) {
    bench.selection.value = bench.partAt(touch)?.id;
    return undefined;
  },
  cursor: (touch) => bench.partAt(touch) && "pointer",
});

/** Passes the presses of a mouse, a finger or the keyboard to the instruments and the tool in use. */
export class Driver {
  readonly close: () => void;

  constructor(private readonly bench: BenchSession) {
    const { lesson, source, tool } = bench;
    const interruptions = [source.run, lesson.bench, source.mayTouch, lesson.online, tool].map((cause) =>
      cause.subscribe(() => this.cancel()),
    );
    this.close = () => interruptions.forEach((stop) => stop());
  }

  get pressing(): boolean {
    return this.bench.gesture.peek() !== undefined;
  }

  /** False if nothing took the press. */
  press(touch: Touch): boolean {
    this.cancel();
    this.move(touch);
    for (const instrument of this.inOrder()) {
      this.bench.gesture.value = instrument.press(touch);
      if (this.pressing) return true;
    }
    return false;
  }

  move(touch: Touch | undefined): void {
    this.bench.pointer.value = touch;
    // The gesture goes first: a grab that it sends must come before the move that it starts.
    const gesture = this.bench.gesture.peek();
    if (touch) gesture?.move(touch);
    this.bench.source.point(touch && (gesture?.aim?.(touch) ?? touch.at), touch?.ms);
  }

  release(touch: Touch): void {
    this.move(touch);
    const gesture = this.bench.gesture.peek();
    this.bench.gesture.value = undefined;
    gesture?.end(touch);
  }

  cancel(): void {
    const gesture = this.bench.gesture.peek();
    this.bench.gesture.value = undefined;
    gesture?.cancel();
  }

  cursor(touch: Touch): string {
    const wanted = this.inOrder().map((instrument) => instrument.cursor?.(touch));
    return wanted.find((cursor) => cursor !== undefined) ?? "default";
  }

  stops(apart: number): Point[] {
    const all = this.inOrder().flatMap((instrument) => instrument.stops?.() ?? []);
    // Joined ports lie on each other, and the hand would never get past them.
    return all.filter((stop, index) => all.findIndex((other) => distance(other, stop) < apart) === index);
  }

  /** False if nothing was half made. */
  escape(): boolean {
    return this.inOrder().some((instrument) => instrument.escape?.());
  }

  /** Those drawn last are in front, and so are asked first. */
  private inOrder(): Instrument[] {
    const instruments = this.bench.all("instruments").slice().reverse();
    const tool =
      (this.bench.source.mayTouch.peek() ? this.bench.tool.peek() : undefined) ?? looking(this.bench);
    return this.bench.lesson.online.peek() ? [...instruments, tool] : instruments;
  }
}
