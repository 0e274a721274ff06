import {
  type Box,
  type Outline,
  type Point,
  type Pose,
  TURN,
  clamp,
  contains,
  heading,
  polar,
} from "../base/geometry";
import type { Palette } from "./palette";
import type { View } from "./view";

export interface TagStyle {
  readonly colour?: string;
  readonly background?: string;
  /** The side of the point on which the tag sits, `gapPx` away. It is centred on it otherwise. */
  readonly side?: "above" | "below" | "left" | "right";
  readonly gapPx?: number;
  /** For a tag that would mislead if it drifted: a second place to try, after which it is left out. */
  readonly otherwiseAbove?: Point;
}

type Frame = Readonly<Record<"a" | "b" | "c" | "d" | "e" | "f", number>>;
type Plate = Point & { readonly width: number };

const SIDES = { above: [0, -1], below: [0, 1], left: [-1, 0], right: [1, 0], on: [0, 0] } as const;
/** Canvas text is unreliable at a size of millimetres, so it is set at this size and scaled. */
const TYPESET_PX = 16;

/** Measuring text is slow, and most labels stay the same from picture to picture. */
const textWidths = new Map<string, number>();
const MOST_TEXTS_KEPT = 2000;

/** Moves a plate out from under a box, the shortest way that leads into the picture. */
function clearOf({ left, right, bottom, top }: Box, plate: Plate, height: number): Plate {
  const { x, y, width } = plate;
  const [leftward, downward] = [x + width / 2 - left, y + height / 2 - bottom];
  if (leftward <= 0 || downward <= 0 || x - width / 2 >= right || y - height / 2 >= top) return plate;
  return leftward < downward ? { ...plate, x: x - leftward } : { ...plate, y: y - downward };
}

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

  constructor(
    readonly ctx: CanvasRenderingContext2D,
    readonly view: View,
    readonly colours: Palette,
    readonly nowMs = 0,
  ) {
    this.px = 1 / view.scale;
    this.textPx = clamp(view.height / 48, 13, 20);
    this.sight = view.box;
    const density = ctx.canvas.width / view.width;
    const origin = view.toScreen({ x: 0, y: 0 });
    const zoom = density * view.scale;
    this.enter({ a: zoom, b: 0, c: 0, d: -zoom, e: density * origin.x, f: density * origin.y });
    ctx.lineCap = ctx.lineJoin = "round";
    ctx.textAlign = "center";
    ctx.textBaseline = "middle";
    ctx.font = `600 ${TYPESET_PX}px ${colours.font}`;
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

  /** Centred text, drawn at once and turning with the current frame. */
  text(text: string, at: Point, colour: string, sizePx = this.textPx): void {
    this.ctx.fillStyle = colour;
    this.inPixels(at, () => this.ctx.fillText(text, 0, 1), sizePx / TYPESET_PX);
  }

  /** Upright text on a plate, drawn above everything else and moved clear of earlier tags. */
  tag(text: string, at: Point, style: TagStyle = {}): void {
    this.tags.push({ text, at, style });
  }

  /** `covered` are the places where the page floats something over the canvas. */
  drawTags(covered: readonly Box[] = []): void {
    const taken: Plate[] = [];
    const height = (this.textPx + 7) * this.px;
    const inTheWay = (plate: Plate): Plate | undefined =>
      taken.find(
        ({ x, y, width }) =>
          Math.abs(x - plate.x) < (width + plate.width) / 2 && Math.abs(y - plate.y) < height,
      );
    for (const { text, at, style } of this.tags.splice(0)) {
      if (!contains(this.sight, at)) continue;
      let plate = this.plateFor(text, at, style, height);
      if (style.otherwiseAbove && inTheWay(plate)) {
        plate = this.plateFor(text, style.otherwiseAbove, { side: "above" }, height);
        if (inTheWay(plate)) continue;
      }
      const clear = covered.reduce((moved, box) => clearOf(box, moved, height), plate);
      const way = style.side === "above" && clear === plate ? 1 : -1;
      plate = clear;
      for (let tries = 0, other; tries < 3 && (other = inTheWay(plate)); tries++) {
        plate = { ...plate, y: other.y + way * (height + this.px) };
      }
      taken.push(plate);
      this.faded(style.background ? 1 : 0.88, () =>
        this.slab(plate, plate.width, height, 6 * this.px, style.background ?? this.colours.surface),
      );
      this.text(text, plate, style.colour ?? this.colours.ink);
    }
  }

  private enter(frame: Frame): void {
    this.frame = frame;
    this.ctx.setTransform(frame.a, frame.b, frame.c, frame.d, frame.e, frame.f);
  }

  private plateFor(text: string, at: Point, { side, gapPx = 6 }: TagStyle, height: number): Plate {
    const { sight, px } = this;
    const width = (this.textWidthPx(text) + 10) * px;
    const [right, down] = SIDES[side ?? "on"];
    return {
      x: clamp(at.x + right * (gapPx * px + width / 2), sight.left + width / 2, sight.right - width / 2),
      y: clamp(at.y - down * (gapPx * px + height / 2), sight.bottom + height / 2, sight.top - height / 2),
      width,
    };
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
