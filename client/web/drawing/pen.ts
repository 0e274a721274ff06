import { signal } from "@preact/signals";
import {
  type Box,
  type Outline,
  type Point,
  type Pose,
  TURN,
  clamp,
  contains,
  grown,
  heading,
  middleOf,
  nearestIn,
  polar,
} from "../base/geometry";
import { Crowding, TAKEN_BY } from "./crowding";
import { type Form, gradientsOf } from "./lighting";
import type { Palette } from "./palette";
import { type TagPlace, placeTag } from "./tag_places";
import type { View } from "./view";

export interface TagStyle extends TagPlace {
  readonly colour?: string;
  /** With one it is a sign that may cover parts, as a name beside a hand does. */
  readonly background?: string;
  /** Outlined in its colour, to be matched with an arrow. */
  readonly edged?: boolean;
  /** A note, which must not outshine its part. */
  readonly small?: boolean;
  /** It is written straight on a part instead, unless an arrow crosses it there. */
  readonly onFace?: { readonly box: Box; write(): void };
}

type Frame = Readonly<Record<"a" | "b" | "c" | "d" | "e" | "f", number>>;

/** Canvas text is unreliable at a size of millimetres, so it is set at this size and scaled. */
const TYPESET_PX = 16;

/** Measuring text is slow, and most labels stay the same from picture to picture. */
const textWidths = new Map<string, number>();
const MOST_TEXTS_KEPT = 2000;

/** The browser's font size, as a multiple of the usual. The stage keeps it up to date. */
export const textScale = signal(1);
export const readTextScale = (): number =>
  parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;

/** Whether the user has asked their device for less motion. */
export const prefersStillness = (): boolean => matchMedia("(prefers-reduced-motion: reduce)").matches;

/**
 * Draws one picture of the bench. `ctx` is in metres with y up; widths named `Px` are in screen
 * pixels at any zoom.
 */
export class Pen {
  /** One screen pixel, in metres. */
  readonly px: number;
  /** Larger in a large window, which may be a projector's. */
  readonly textPx: number;
  readonly sight: Box;
  /** Set by whatever is in mid-animation, to be drawn again at once. */
  animating = false;

  /** Kept here, since the canvas's own save() copies every style too, and is slow. */
  private frame!: Frame;
  private readonly tags: { text: string; at: Point; style: TagStyle }[] = [];
  private readonly reserved: [Outline, number][] = [];

  constructor(
    readonly ctx: CanvasRenderingContext2D,
    readonly view: View,
    readonly colours: Palette,
    readonly nowMs = 0,
  ) {
    this.px = 1 / view.scale;
    this.textPx = Math.max(clamp(Math.min(view.height / 36, view.width / 40), 13, 20), 13 * textScale.value);
    this.sight = view.box;
    const density = ctx.canvas.width / view.width;
    const origin = view.toScreen({ x: 0, y: 0 });
    const zoom = density * view.scale;
    this.enter({ a: zoom, b: 0, c: 0, d: -zoom, e: density * origin.x, f: density * origin.y });
    ctx.lineCap = ctx.lineJoin = "round";
    ctx.textAlign = "center";
    // Setting a font is slow. Only a resize clears it, along with the baseline.
    if (ctx.textBaseline !== "middle") ctx.font = `600 ${TYPESET_PX}px ${colours.font}`;
    ctx.textBaseline = "middle";
  }

  /** Draws in a body's own frame, whose units may be other than metres. */
  at(pose: Point | Pose, draw: () => void, unitX = 1, unitY = unitX): void {
    const outer = this.frame;
    const { a, b, c, d, e, f } = outer;
    const angle = "angle" in pose ? pose.angle : 0;
    const cos = Math.cos(angle);
    const sin = Math.sin(angle);
    this.enter({
      a: unitX * (a * cos + c * sin),
      b: unitX * (b * cos + d * sin),
      c: unitY * (c * cos - a * sin),
      d: unitY * (d * cos - b * sin),
      e: e + a * pose.x + c * pose.y,
      f: f + b * pose.x + d * pose.y,
    });
    draw();
    this.enter(outer);
  }

  /** Draws in screen pixels, or a multiple of them, y down, with the origin at a point of the bench. */
  inPixels({ x, y }: Point, draw: () => void, unitPx = 1): void {
    this.at({ x, y }, draw, unitPx * this.px, -unitPx * this.px);
  }

  /** Draws in the canvas's own pixels. */
  onCanvas(draw: () => void): void {
    this.ctx.resetTransform();
    draw();
    this.enter(this.frame);
  }

  faded(opacity: number, draw: () => void): void {
    const before = this.ctx.globalAlpha;
    this.ctx.globalAlpha = before * opacity;
    draw();
    this.ctx.globalAlpha = before;
  }

  dashed(draw: () => void): void {
    this.ctx.setLineDash([5 * this.px, 6 * this.px]);
    draw();
    this.ctx.setLineDash([]);
  }

  /** Fills and edges the current path. */
  paint(fill?: string, edge?: string, edgePx = 1.25): void {
    if (fill) {
      this.ctx.fillStyle = fill;
      this.ctx.fill();
    }
    if (edge) {
      this.ctx.strokeStyle = edge;
      this.ctx.lineWidth = edgePx * this.px;
      this.ctx.stroke();
    }
  }

  /** Lays light and shade over the current path, as on a form of that size. On a small one it would cost more than it shows. */
  light(form: Form, { x, y }: Point, width: number, height = width): void {
    if (Math.min(width, height) < 6 * this.px || Math.max(width, height) < 20 * this.px) return;
    this.ctx.fillStyle = gradientsOf(this.ctx, this.colours)[form];
    this.at({ x, y }, () => this.ctx.fill(), width / 2, height / 2);
  }

  trace(points: readonly Point[]): void {
    this.ctx.beginPath();
    for (const { x, y } of points) this.ctx.lineTo(x, y);
  }

  line(points: readonly Point[], colour: string, widthPx: number): void {
    this.trace(points);
    this.paint(undefined, colour, widthPx);
  }

  polygon(points: readonly Point[], fill?: string, edge?: string): void {
    this.trace(points);
    this.ctx.closePath();
    this.paint(fill, edge);
  }

  disc(centre: Point, radius: number, fill?: string, edge?: string, edgePx?: number): void {
    this.ctx.beginPath();
    this.ctx.arc(centre.x, centre.y, Math.max(radius, 0), 0, TURN);
    this.paint(fill, edge, edgePx);
  }

  /** Anticlockwise from one direction to another. */
  arc(centre: Point, radius: number, from: number, to: number, colour: string, widthPx: number): void {
    this.ctx.beginPath();
    this.ctx.arc(centre.x, centre.y, Math.max(radius, 0), from, to);
    this.paint(undefined, colour, widthPx);
  }

  /** A rectangle with round corners. */
  slab(centre: Point, width: number, height: number, corner: number, fill?: string, edge?: string): void {
    this.traceSlab(centre, width, height, Math.min(corner, width / 2, height / 2));
    this.paint(fill, edge);
  }

  arrow(from: Point, to: Point, colour: string, widthPx = 2.5): void {
    const direction = heading(to, from);
    const head = Math.min((5 + 2.4 * widthPx) * this.px, Math.hypot(to.x - from.x, to.y - from.y));
    this.line([from, polar(to, 0.8 * head, direction)], colour, widthPx);
    this.polygon([to, polar(to, head, direction - 0.45), polar(to, head, direction + 0.45)], colour);
  }

  /** A glow that reaches `reachPx` beyond an outline. */
  halo({ points, radius, solid }: Outline, colour: string, reachPx: number): void {
    const [first] = points;
    if (first && points.length === 1) return this.disc(first, radius + reachPx * this.px, colour);
    this.trace(points);
    if (solid) this.ctx.closePath();
    this.paint(undefined, colour, 2 * (radius / this.px + reachPx));
  }

  textWidthPx(text: string, sizePx = this.textPx): number {
    if (textWidths.size > MOST_TEXTS_KEPT) textWidths.clear();
    const width = textWidths.get(text) ?? this.ctx.measureText(text).width;
    textWidths.set(text, width);
    return (width * sizePx) / TYPESET_PX;
  }

  /** Centred text, drawn at once and turning with the current frame. It is narrowed to `mostPx`. */
  text(text: string, at: Point, colour: string, sizePx = this.textPx, mostPx = 1e5): void {
    const unit = sizePx / TYPESET_PX;
    this.ctx.fillStyle = colour;
    this.inPixels(at, () => this.ctx.fillText(text, 0, 1, mostPx / unit), unit);
  }

  /** Upright text on a plate, drawn above everything else and moved clear of parts, arrows and earlier tags. */
  tag(text: string, at: Point, style: TagStyle = {}): void {
    this.tags.push({ text, at, style });
  }

  /** Tags keep off it. */
  reserve(outline: Outline, by: keyof typeof TAKEN_BY): void {
    this.reserved.push([outline, TAKEN_BY[by]]);
  }

  /** For a picture that has no tags. */
  writeOnFaces(): void {
    for (const { style } of this.tags.splice(0)) style.onFace?.write();
  }

  /** `covered` are the places where the page floats something over the canvas. */
  drawTags(covered: readonly Box[] = []): void {
    const { sight, px, colours } = this;
    const tags = this.tags
      .splice(0)
      .filter(({ at }) => contains(sight, at) && !covered.some((box) => contains(box, at)));
    if (tags.length === 0) return;
    const crowding = new Crowding(this.view);
    for (const [outline, by] of this.reserved) crowding.take(outline, by);
    for (const box of covered) crowding.takeBox(box, TAKEN_BY.tag);
    const plated = tags.filter(({ style: { onFace } }) => {
      if (!onFace || crowding.cost(onFace.box, TAKEN_BY.arrow) > 0) return true;
      onFace.write();
      crowding.takeBox(onFace.box, TAKEN_BY.tag);
      return false;
    });
    for (const { text, at, style } of plated) {
      const { background, colour = colours.ink, side, edged, small, about } = style;
      const sizePx = small ? Math.max(0.8 * this.textPx, 11) : this.textPx;
      const size = { x: (this.textWidthPx(text, sizePx) + 10) * px, y: (sizePx + 7) * px };
      const minded = !side ? TAKEN_BY.tag | TAKEN_BY.arrow : background ? TAKEN_BY.tag : ~0;
      const plate = placeTag(crowding, sight, px, at, size, style, minded);
      if (!plate) continue;
      crowding.takeBox(grown(plate, px), TAKEN_BY.tag);
      const middle = middleOf(plate);
      if (plate.isAway)
        this.line([about ? nearestIn(about, middle) : at, nearestIn(plate, at)], background ?? colour, 1);
      this.slab(middle, size.x, size.y, 6 * px, background ?? colours.surface, edged ? colour : undefined);
      this.text(text, middle, colour, sizePx);
    }
  }

  private enter(frame: Frame): void {
    this.frame = frame;
    this.ctx.setTransform(frame.a, frame.b, frame.c, frame.d, frame.e, frame.f);
  }

  private traceSlab({ x, y }: Point, width: number, height: number, corner: number): void {
    const [right, up] = [width / 2 - corner, height / 2 - corner];
    this.ctx.beginPath();
    if (corner < this.px) return this.ctx.rect(x - width / 2, y - height / 2, width, height);
    this.ctx.arc(x + right, y + up, corner, 0, TURN / 4);
    this.ctx.arc(x - right, y + up, corner, TURN / 4, TURN / 2);
    this.ctx.arc(x - right, y - up, corner, TURN / 2, (3 * TURN) / 4);
    this.ctx.arc(x + right, y - up, corner, (3 * TURN) / 4, TURN);
    this.ctx.closePath();
  }
}
