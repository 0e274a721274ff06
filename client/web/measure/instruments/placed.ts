import { signal } from "@preact/signals";
import type { Point } from "../../base/geometry";
import type { Gesture, Instrument, Touch } from "../../board/bench_feature";
import type { BenchSession } from "../../board/bench_session";
import type { Pen } from "../../drawing/pen";
import { type Format, accuracyOf, dialOf, formatShown } from "../../model/accuracy";
import type { Moment } from "../../model/moment";
import { type Part, partOf } from "../../model/part";

/** What dragging a handle to a place makes of the instrument. */
export type Drag<State> = (to: Point) => Partial<State>;

export const HANDLE_PX = 10;

/** An instrument that lies on the bench, is moved by its handles, and can follow a part. */
export abstract class Placed<State extends { readonly follows?: string }> implements Instrument {
  /** Undefined while it is put away. */
  readonly state = signal<State | undefined>(undefined);

  /** `source` names it in a table's column. */
  constructor(
    protected readonly bench: BenchSession,
    private readonly source: string,
  ) {}

  show(shown: boolean): void {
    this.state.value = shown ? this.placeBy(this.bench.part(this.bench.selection.peek())) : undefined;
  }

  set(change: Partial<State>): void {
    const state = this.state.peek();
    if (state) this.state.value = { ...state, ...change };
  }

  /** From the newest frame. Whatever shows it is refreshed at a pace that can be read. */
  reading(): number | undefined {
    const state = this.state.value;
    return state && this.misread(this.measure(this.asItLies(state), this.followed(state)));
  }

  /** A reading, with its unit. */
  abstract format(value: number): string;

  readonly draw = (pen: Pen, { parts }: Moment): void => {
    const state = this.state.value;
    const part = parts.find(({ id }) => id === state?.follows);
    if (state) this.paint(pen, this.asItLies(state), part);
  };

  press(touch: Touch): Gesture | undefined {
    const before = this.state.peek();
    const drag = before && this.handleAt(touch, this.asItLies(before));
    if (!drag) return undefined;
    let moved = false;
    const move = ({ at }: Touch): void => {
      moved ||= at.x !== touch.at.x || at.y !== touch.at.y;
      if (moved) this.set(drag(at));
    };
    return { move, end: move, cancel: () => this.set(before) };
  }

  cursor(touch: Touch): string | undefined {
    const state = this.state.peek();
    return state && this.handleAt(touch, this.asItLies(state)) && "move";
  }

  /** Each place on the scale has its own error, until the next reset. Its zero is where it was put. */
  protected misread(exact: number): number {
    const { scene, run, frame } = this.bench.source;
    const { resolution = 0, scatter = 0 } = accuracyOf(scene.value, this.source) ?? {};
    const dial = dialOf({ scene: scene.value, run: run.value, bench: frame.peek()?.bench }, this.source);
    // The odd offset keeps round values, which are the usual ones, off the edge between two places.
    const place = Math.floor(exact / Math.max(resolution, scatter) + 0.37);
    return dial && Math.abs(exact) > 1e-6 ? dial(exact, place) : exact;
  }

  protected inDigits(value: number, unit: string, usual: Format): string {
    return formatShown(this.bench.source.scene.value, this.source, value, unit, usual);
  }

  /** One screen pixel, in metres. */
  protected get px(): number {
    return 1 / this.bench.camera.view.peek().scale;
  }

  protected followed({ follows }: Pick<State, "follows">): Part | undefined {
    const { calmFrame, frame } = this.bench.source;
    const newest = follows === undefined ? undefined : calmFrame.value && frame.peek();
    const index = newest?.scene.equipment.findIndex(({ id }) => id === follows) ?? -1;
    const piece = newest?.scene.equipment[index];
    return piece && partOf(piece, newest.snapshot.pieces[index]?.bodies);
  }

  /** For one that goes with what it lies on. */
  protected asItLies(state: State): State {
    return state;
  }

  /** Where it first lies: ready to measure the selected part, if there is one. */
  protected abstract placeBy(part: Part | undefined): State;
  protected abstract measure(state: State, followed: Part | undefined): number;
  protected abstract paint(pen: Pen, state: State, followed: Part | undefined): void;
  protected abstract handleAt(touch: Touch, state: State): Drag<State> | undefined;
}

export function drawHandle(pen: Pen, at: Point): void {
  pen.disc(at, HANDLE_PX * pen.px, pen.colours.surface, pen.colours.accent, 2);
  pen.disc(at, 3.5 * pen.px, pen.colours.accent);
}

/** Within a degree and a half of level or upright, a direction becomes exactly that. */
export function squared(angle: number): number {
  const square = Math.round(angle / (Math.PI / 2)) * (Math.PI / 2);
  return Math.abs(angle - square) < Math.PI / 120 ? square : angle;
}
