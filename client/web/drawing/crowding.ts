// What is in each small square of a picture, so that a label can find a clear place whatever the number of parts.
import { type Box, type Outline, type Point, clamp, mix } from "../base/geometry";
import type { View } from "./view";

/** Each is a bit, and its value is how bad it is to cover it. */
export const TAKEN_BY = { cord: 1, part: 2, arrow: 8, tag: 32 } as const;

const CELL_PX = 4;

let cells = new Uint8Array();

/** One at a time: they share their memory. */
export class Crowding {
  private readonly columns: number;
  private readonly rows: number;
  private readonly sight: Box;
  /** In metres. */
  private readonly cell: number;

  constructor({ width, height, box, scale }: View) {
    this.columns = Math.ceil(width / CELL_PX);
    this.rows = Math.ceil(height / CELL_PX);
    this.sight = box;
    this.cell = CELL_PX / scale;
    if (cells.length < this.columns * this.rows) cells = new Uint8Array(this.columns * this.rows);
    cells.fill(0);
  }

  /** A solid outline is taken from side to side, with its hollows. */
  take({ points, radius, solid }: Outline, by: number): void {
    if (solid) return this.takeAcross([...points, ...points.slice(0, 1)], radius, by);
    points.forEach((point, index) => {
      if (index || points.length === 1) this.takeAcross([points[index - 1] ?? point, point], radius, by);
    });
  }

  takeBox({ left, right, bottom, top }: Box, by: number): void {
    for (let row = this.row(bottom), end = this.row(top); row < end; row++)
      this.takeRow(row, left, right, by);
  }

  /** Of covering a box, counting only the bits in `minded`. */
  cost({ left, right, bottom, top }: Box, minded: number): number {
    let sum = 0;
    const [from, to] = [this.column(left), this.column(right)];
    for (let row = this.row(bottom), end = this.row(top); row < end; row++)
      for (let column = from; column < to; column++)
        sum += (cells[row * this.columns + column] ?? 0) & minded;
    return sum;
  }

  private column(x: number): number {
    return clamp(Math.round((x - this.sight.left) / this.cell), 0, this.columns);
  }

  private row(y: number): number {
    return clamp(Math.round((y - this.sight.bottom) / this.cell), 0, this.rows);
  }

  private takeRow(row: number, left: number, right: number, by: number): void {
    const start = row * this.columns;
    for (let at = start + this.column(left), end = start + this.column(right); at < end; at++)
      cells[at] = (cells[at] ?? 0) | by;
  }

  /** In each row, from the first to the last place that is within `radius` of a line. */
  private takeAcross(line: readonly Point[], radius: number, by: number): void {
    const reach = Math.max(radius, this.cell / 2);
    let [low, high] = [Infinity, -Infinity];
    for (const { y } of line) {
      low = Math.min(low, y);
      high = Math.max(high, y);
    }
    for (let row = this.row(low - reach), end = this.row(high + reach); row < end; row++) {
      const y = this.sight.bottom + (row + 0.5) * this.cell;
      let left = Infinity;
      let right = -Infinity;
      for (let index = 1; index < line.length; index++) {
        const a = line[index - 1] as Point;
        const b = line[index] as Point;
        const beyond = Math.max(Math.min(a.y, b.y) - y, y - Math.max(a.y, b.y), 0);
        if (beyond > reach) continue;
        const half = Math.sqrt(reach ** 2 - beyond ** 2);
        const rise = b.y - a.y;
        const one = rise ? mix(a.x, b.x, clamp((y - reach - a.y) / rise, 0, 1)) : a.x;
        const other = rise ? mix(a.x, b.x, clamp((y + reach - a.y) / rise, 0, 1)) : b.x;
        left = Math.min(left, one - half, other - half);
        right = Math.max(right, one + half, other + half);
      }
      this.takeRow(row, left, right, by);
    }
  }
}
