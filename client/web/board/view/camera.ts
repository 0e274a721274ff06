import { signal } from "@preact/signals";
import {
  type Box,
  type Point,
  add,
  boundsOf,
  clamp,
  middleOf,
  nearestIn,
  subtract,
  union,
} from "../../base/geometry";
import { LEAST_SCALE, MOST_SCALE, View } from "../../drawing/view";

export const ZOOM_STEP = 1.4;
/** Left free below what is framed, for the hint and the selected part's buttons. */
const FOOT_PX = 64;
/** Where things can be placed. */
export const BENCH: Box = { left: -10, right: 10, bottom: 0, top: 20 };

/** In metres: a little more than the whole bench, on which a part is still a speck that can be found. */
const WIDEST_SIGHT = 30;

export const fitsInSight = ({ left, right, bottom, top }: Box): boolean =>
  Math.max(right - left, top - bottom) <= WIDEST_SIGHT;

export class Camera {
  readonly view = signal(new View({ x: 0, y: 0.6 }, 400, 800, 600));
  /** The id of the piece that it keeps in sight. */
  readonly follows = signal<string | undefined>(undefined);
  /** Kept in sight when the canvas changes size, until somebody pans or zooms. */
  private framed?: Box;
  /** The middle of the view stays within the bench, or between it and what has run off it. */
  private range = BENCH;

  follow(id: string | undefined): void {
    this.follows.value = id;
  }

  /** Lets the view go as far as these places. */
  allow(places: readonly Point[]): void {
    this.range = union(BENCH, boundsOf([{ points: places, radius: 0 }]) ?? BENCH);
  }

  /** Shows this as well as what is in sight, unless that would make it too small to see. */
  widen(box: Box): void {
    const both = union(this.framed ?? this.view.peek().box, box);
    if (fitsInSight(both)) this.frame({ ...both, bottom: Math.max(both.bottom, 0) });
    else this.look(middleOf(box), this.view.peek().scale);
  }

  resize(width: number, height: number): void {
    const { centre, scale } = this.view.peek();
    this.view.value = new View(centre, scale, width, height);
    if (this.framed) this.frame(this.framed);
  }

  frame(box: Box): void {
    const { width, height } = this.view.peek();
    this.framed = box;
    const margin = clamp(Math.min(width, height) * 0.08, 16, 64);
    const foot = Math.max(FOOT_PX - margin, 0);
    const { centre, scale } = View.fitting(box, width, height - foot, margin);
    // Spare height goes to the air above, not to the ground below.
    const lowest = box.bottom <= 0 ? (height / 2 - foot - margin) / scale : -Infinity;
    const y = Math.max(centre.y - foot / 2 / scale, lowest);
    this.view.value = new View({ x: centre.x, y }, scale, width, height);
  }

  /** Moves the bench by a distance on the screen. */
  pan(pixels: Point): void {
    const { centre, scale } = this.view.peek();
    this.look({ x: centre.x - pixels.x / scale, y: centre.y + pixels.y / scale }, scale);
  }

  /** Keeps the bench still under a point of the screen, which is the middle unless given. */
  zoom(factor: number, about?: Point): void {
    const view = this.view.peek();
    const pivot = about ?? view.toScreen(view.centre);
    const zoomed = new View(
      view.centre,
      clamp(view.scale * factor, LEAST_SCALE, MOST_SCALE),
      view.width,
      view.height,
    );
    this.look(add(view.centre, subtract(view.toBench(pivot), zoomed.toBench(pivot))), zoomed.scale);
  }

  /** Pans just enough to bring a point of the bench into sight. */
  reveal(point: Point, marginPx = 48): void {
    const view = this.view.peek();
    const { x, y } = view.toScreen(point);
    const shift = {
      x: clamp(x, marginPx, view.width - marginPx) - x,
      y: clamp(y, marginPx, view.height - marginPx) - y,
    };
    if (shift.x !== 0 || shift.y !== 0) this.pan(shift);
  }

  /** The nearest place that the view can go to. */
  within(point: Point): Point {
    return nearestIn(this.range, point);
  }

  private look(centre: Point, scale: number): void {
    const { width, height } = this.view.peek();
    this.framed = undefined;
    this.view.value = new View(this.within(centre), scale, width, height);
  }
}

/** The nearest place at which something of this size round it lies wholly on the bench. */
export const onBench = (at: Point, size: Box): Point =>
  nearestIn(
    {
      left: BENCH.left - size.left,
      right: BENCH.right - size.right,
      bottom: BENCH.bottom - size.bottom,
      top: BENCH.top - size.top,
    },
    at,
  );
