import { type Box, type Point, clamp, middleOf } from "../base/geometry";

/** Of a fitted view, in pixels per metre. */
const LEAST_SCALE = 1e-4;
const MOST_SCALE = 5000;

/** One fixed mapping between the bench and a canvas. */
export class View {
  /** `scale` is in CSS pixels per metre, and the size in CSS pixels. */
  constructor(
    readonly centre: Point,
    readonly scale: number,
    readonly width: number,
    readonly height: number,
  ) {}

  static fitting(box: Box, width: number, height: number, marginPx: number): View {
    const scale = Math.min(
      (width - 2 * marginPx) / (box.right - box.left),
      (height - 2 * marginPx) / (box.top - box.bottom),
    );
    return new View(middleOf(box), clamp(scale, LEAST_SCALE, MOST_SCALE), width, height);
  }

  toScreen({ x, y }: Point): Point {
    return {
      x: this.width / 2 + (x - this.centre.x) * this.scale,
      y: this.height / 2 - (y - this.centre.y) * this.scale,
    };
  }

  toBench({ x, y }: Point): Point {
    return {
      x: this.centre.x + (x - this.width / 2) / this.scale,
      y: this.centre.y - (y - this.height / 2) / this.scale,
    };
  }

  get box(): Box {
    const { x: left, y: top } = this.toBench({ x: 0, y: 0 });
    const { x: right, y: bottom } = this.toBench({ x: this.width, y: this.height });
    return { left, right, bottom, top };
  }
}

/** More than two device pixels to a CSS pixel cost much and show little. */
export const pixelDensity = (): number => Math.min(devicePixelRatio, 2);
