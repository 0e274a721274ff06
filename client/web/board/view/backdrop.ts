import { formatLength } from "../../base/units";
import type { Pen } from "../../drawing/pen";

const LEAST_CELL_PX = 10;

/** The side of the grid's small squares: a power of ten, in metres. */
const cellSize = (px: number): number => 10 ** Math.ceil(Math.log10(LEAST_CELL_PX * px));

/** On whole device pixels, where lines are sharp and need no smoothing. */
function drawGrid({ ctx, sight, view }: Pen, cell: number, colour: string): void {
  const { width, height } = ctx.canvas;
  const density = width / view.width;
  const thickness = Math.round(density) || 1;
  const pixels = (metres: number): number => Math.floor(metres * view.scale * density);
  ctx.fillStyle = colour;
  for (let column = Math.ceil(sight.left / cell); column * cell <= sight.right; column++) {
    ctx.fillRect(pixels(column * cell - sight.left), 0, thickness, height);
  }
  for (let row = Math.ceil(sight.bottom / cell); row * cell <= sight.top; row++) {
    ctx.fillRect(0, pixels(sight.top - row * cell), width, thickness);
  }
}

export function drawBoard(pen: Pen): void {
  const { ctx, sight, colours } = pen;
  const width = sight.right - sight.left;
  ctx.fillStyle = colours.board;
  ctx.fillRect(sight.left, sight.bottom, width, sight.top - sight.bottom);
  pen.onCanvas(() => {
    drawGrid(pen, cellSize(pen.px), colours.grid);
    drawGrid(pen, 10 * cellSize(pen.px), colours.gridBold);
  });
  if (sight.bottom >= 0) return;
  ctx.fillStyle = colours.floor;
  ctx.fillRect(sight.left, sight.bottom, width, -sight.bottom);
  ctx.fillStyle = colours.steelEdge;
  ctx.fillRect(sight.left, -1.5 * pen.px, width, 1.5 * pen.px);
}

/** Says in a corner how large a square of the grid is. */
export function drawScale(pen: Pen): void {
  const { sight, px, colours } = pen;
  const cell = cellSize(px);
  const [x, y] = [sight.left + 16 * px, sight.bottom + 16 * px];
  const text = formatLength(cell);
  const bracket = [
    { x, y: y + 4 * px },
    { x, y },
    { x: x + cell, y },
    { x: x + cell, y: y + 4 * px },
  ];
  pen.line(bracket, colours.muted, 1.25);
  pen.text(
    text,
    { x: x + cell + (8 + pen.textWidthPx(text, 12) / 2) * px, y: y + 2 * px },
    colours.muted,
    12,
  );
}
