import { signal } from "@preact/signals";
import {
  type Box,
  ORIGIN,
  type Point,
  add,
  between,
  boundsOf,
  clamp,
  contains,
  middleOf,
  nearestIn,
  spanOf,
  union,
} from "../../base/geometry";
import { View } from "../../drawing/view";
import type { Scene } from "../../proto/scene_pb";
import { extentOf, isFromAbove } from "./extent";
import { type Mover, Widening } from "./widening";

export const ZOOM_STEP = 1.4;
/** In pixels per metre: the grid then has squares of a millimetre. */
const CLOSEST_SCALE = 20_000;
/** And then of a kilometre. The view goes wider still for what has flown further. */
const WIDEST_SCALE = 0.06;
/** Left free below what is framed, for the hint and the selected part's buttons. */
const FOOT_PX = 60;
/** And above it, for a tag or the beam that things hang from. */
const HEAD_PX = 30;
/** The share of spare height that goes to the ground, where arrows of weight need it. The rest is air. */
const GROUND_SHARE = 0.3;
/** To get out from under the cards, a view may shrink to this share of its scale. */
const LEAST_SHARE = 0.45;
/** In metres: the widest view in which classroom apparatus can still be told apart. */
const CLOSE_SIGHT = 30;
/** A followed part moves freely within this share of the view, about its middle. */
const FREE_SHARE = 0.4;
/** The view widens until a followed part would take this long to cross it, or the grid would be a blur. */
const CROSSING_SECONDS = 0.8;
/** The least share of its scale that it keeps from one picture to the next. */
const WIDENING = 0.95;

export const isClose = (box: Box): boolean => spanOf(box) <= CLOSE_SIGHT;

/** How far a view from `low` to `high` must move for a part that has gone from `before` to `now`. */
function shiftFor(low: number, high: number, before: number, now: number): number {
  const offset = now - (low + high) / 2;
  if (before < low || before > high) return offset;
  // The view gains on a part that is near its edge, to show what lies ahead.
  const outward = Math.max(Math.sign(offset) * (now - before), 0);
  return Math.sign(offset) * clamp(Math.abs(offset) - (FREE_SHARE * (high - low)) / 2, 0, 1.5 * outward);
}

export class Camera {
  readonly view = signal(new View({ x: 0, y: 0.6 }, 400, 800, 600));
  /** The id of the piece that it keeps in sight. */
  readonly follows = signal<string | undefined>(undefined);
  /** Kept in sight when the canvas changes size, until the view moves. */
  private framed?: Box;
  /** Of what is framed, in this run. */
  private widening?: Widening;
  /** The middle of the view stays within the bench, or between it and what has run off it. */
  private range = extentOf();
  private hasFloor = true;
  /** The width and height of the cards in the top right corner. */
  private cardsPx = ORIGIN;
  /** What is left to them, at the right or at the top. */
  private sparedPx = ORIGIN;
  /** From the foot of the view up to what is framed, or to the floor. */
  private footPx = FOOT_PX;
  /** Where the followed piece was in the last picture. */
  private followed?: { id?: string; at: Point };
  /** The view that following has led away from. */
  private home?: { view: View; framed?: Box };
  /** Somebody has zoomed while following, and the scale is then left to them. */
  private holdsScale = false;

  follow(id: string | undefined): void {
    this.follows.value = id;
    this.holdsScale = false;
  }

  /** Lets the view go over all of a scene's bench, and as far as these places. */
  allow(scene: Scene, places: readonly Point[]): void {
    const bench = extentOf(scene);
    this.hasFloor = !isFromAbove(scene);
    this.range = union(bench, boundsOf([{ points: places, radius: 0 }]) ?? bench);
  }

  /** Shows this as well as what is in sight, unless that would make it too small to see. */
  widen(box: Box): void {
    const both = union(this.framed ?? this.view.peek().box, box);
    if (!isClose(both)) this.look(middleOf(box), this.view.peek().scale);
    else this.frame(this.hasFloor ? { ...both, bottom: Math.max(both.bottom, 0) } : both);
  }

  resize(width: number, height: number, cardsPx = ORIGIN): void {
    const { centre, scale } = this.view.peek();
    this.cardsPx = cardsPx;
    this.view.value = new View(centre, scale, width, height);
    this.makeRoomFor(this.framed);
    if (this.framed) this.fit(this.widening?.sight ?? this.framed);
  }

  frame(box: Box): void {
    this.framed = box;
    this.home = this.widening = undefined;
    this.makeRoomFor(box);
    this.fit(box);
  }

  /** Whether the view is still as it was fitted, and is then its own to change. */
  get isLeftAlone(): boolean {
    return this.framed !== undefined && this.followed === undefined;
  }

  /** For each picture, while it is left alone. Gives whether the view has changed. */
  keepInSight(movers: readonly Mover[], seconds: number, inCuts = false): boolean {
    const widening = this.widening ?? new Widening(this.withinMargins);
    if (!widening.advance(movers, seconds, inCuts)) return false;
    this.widening = widening;
    this.fit(widening.sight);
    return true;
  }

  /** Whether it has been fitted to a wide sight, and all of this box is still in view. */
  framesFromAfar({ left, right, bottom, top }: Box): boolean {
    const { box } = this.view.peek();
    const inView = contains(box, { x: left, y: bottom }) && contains(box, { x: right, y: top });
    return inView && this.framed !== undefined && !isClose(this.framed);
  }

  /** Moves the bench by a distance on the screen. */
  pan(pixels: Point): void {
    const { centre, scale } = this.view.peek();
    this.look({ x: centre.x - pixels.x / scale, y: centre.y + pixels.y / scale }, scale);
  }

  /** Keeps the followed part still, or else the bench under a point of the screen, or else the middle. */
  zoom(factor: number, about?: Point): void {
    const view = this.view.peek();
    const pivot = this.followed?.at ?? (about ? view.toBench(about) : view.centre);
    const widest = Math.min(Math.min(view.width, view.height) / (1.5 * spanOf(this.range)), WIDEST_SCALE);
    const scale = clamp(view.scale * factor, Math.min(widest, view.scale), CLOSEST_SCALE);
    this.holdsScale = this.followed !== undefined;
    this.look(between(pivot, view.centre, view.scale / scale), scale);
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
    const { x, y } = this.view.peek().centre;
    // A fitted trail may reach further than anything does now.
    return nearestIn(union(this.range, { left: x, right: x, bottom: y, top: y }), point);
  }

  /** For each picture: where the followed part is, if anywhere, and its metres for a second of play. */
  keepUp(at: Point | undefined, speed = 0): void {
    const id = this.follows.peek();
    const before = this.followed?.id === id ? this.followed?.at : undefined;
    this.followed = at && { id, at };
    if (!at) return;
    const view = this.view.peek();
    const { left, right, bottom, top } = this.clearSight;
    const shifted = add(view.centre, {
      x: shiftFor(left, right, (before ?? at).x, at.x),
      y: shiftFor(bottom, top, (before ?? at).y, at.y),
    });
    const y = Math.max(shifted.y, Math.min(this.lowest(view.scale), view.centre.y));
    if (shifted.x === view.centre.x && y === view.centre.y) return;
    const calm = this.holdsScale ? Infinity : Math.min(view.width, view.height) / (CROSSING_SECONDS * speed);
    const scale = clamp(calm, WIDENING * view.scale, view.scale);
    const centre = between(at, { x: shifted.x, y }, view.scale / scale);
    this.home ??= { view, framed: this.framed };
    this.framed = undefined;
    this.show({ x: centre.x, y: Math.max(centre.y, this.lowest(scale)) }, scale);
  }

  /** For a new run: goes back to where following or widening began to move the view. */
  goHome(): void {
    const { view, framed = this.widening && this.framed } = this.home ?? {};
    this.home = this.followed = undefined;
    if (framed) this.frame(framed);
    else if (view) this.show(view.centre, view.scale);
  }

  private get marginPx(): number {
    return clamp(0.035 * this.view.peek().width, 14, 48);
  }

  /** What is in view, and not left to the cards. */
  private get clearSight(): Box {
    const { box, scale } = this.view.peek();
    return { ...box, right: box.right - this.sparedPx.x / scale, top: box.top - this.sparedPx.y / scale };
  }

  /** The box that fits the view as it is. */
  private get withinMargins(): Box {
    const { left, right, bottom, top } = this.clearSight;
    const { scale } = this.view.peek();
    const margin = this.marginPx / scale;
    return {
      left: left + margin,
      right: right - margin,
      bottom: bottom + this.footPx / scale,
      top: top - HEAD_PX / scale,
    };
  }

  /** Settled once for what is framed, so that nothing jumps while the view widens. */
  private makeRoomFor(box?: Box): void {
    this.footPx = FOOT_PX;
    this.sparedPx = ORIGIN;
    if (!box) return;
    const settleFoot = (): void => {
      this.footPx = FOOT_PX;
      const { height, scale } = this.fitted(box, this.sparedPx);
      const sparePx = height - FOOT_PX - HEAD_PX - this.sparedPx.y - box.top * scale;
      if (this.hasFloor) this.footPx += GROUND_SHARE * Math.max(sparePx, 0);
    };
    settleFoot();
    if (this.toSpareFor(box) === ORIGIN) return;
    this.footPx = FOOT_PX;
    this.sparedPx = this.toSpareFor(box);
    if (this.sparedPx !== ORIGIN) settleFoot();
  }

  /** Nothing if the cards would not cover the box, and else the side on which they cost least. */
  private toSpareFor(box: Box): Point {
    const { x, y } = this.cardsPx;
    const whole = this.fitted(box, ORIGIN);
    const corner = whole.toScreen({ x: box.right, y: box.top });
    if (corner.x < whole.width - x || corner.y > y) return ORIGIN;
    const [aside, under] = [
      { x, y: 0 },
      { x: 0, y },
    ];
    const share = (spared: Point): number => this.fitted(box, spared).scale / whole.scale;
    const better = share(aside) >= share(under) ? aside : under;
    return share(better) < LEAST_SHARE ? ORIGIN : better;
  }

  private fitted(box: Box, spared: Point): View {
    const { width, height } = this.view.peek();
    const head = HEAD_PX + spared.y;
    const { centre, scale } = View.fitting(
      box,
      width - spared.x - 2 * this.marginPx,
      height - head - this.footPx,
      0,
    );
    const y = Math.max(centre.y + (head - this.footPx) / 2 / scale, this.lowest(scale));
    return new View({ x: centre.x + spared.x / 2 / scale, y }, scale, width, height);
  }

  private fit(box: Box): void {
    this.view.value = this.fitted(box, this.sparedPx);
  }

  /** The height of the middle when the floor is at the foot of the view. */
  private lowest(scale: number): number {
    return this.hasFloor ? (this.view.peek().height / 2 - this.footPx) / scale : -Infinity;
  }

  private show(centre: Point, scale: number): void {
    const { width, height } = this.view.peek();
    this.view.value = new View(centre, scale, width, height);
  }

  /** By somebody's choice. Looking away from the followed part lets it go. */
  private look(centre: Point, scale: number): void {
    this.framed = this.home = this.widening = undefined;
    this.show(this.within(centre), scale);
    if (this.followed && !contains(this.clearSight, this.followed.at)) this.follow(undefined);
  }
}
