import { t } from "../../base/text";
import { formatLength, formatSetting, withUnit } from "../../base/units";
import { type Pen, textScale } from "../../drawing/pen";
import type { Part } from "../../model/part";
import { drawSupports } from "./supports";

const LEAST_CELL_PX = 10;
const LEAST_HOLE_GAP_PX = 28;
const LEAST_NUMBER_GAP_PX = 100;
/** Within this many metres of the origin, the apparatus itself tells where one is looking. */
const NEAR_HOME = 10;
const TEXT_PX = 12;
const FLOOR_EDGE_PX = 10;

/** The side of the grid's small squares: a power of ten, in metres. */
const cellSize = (px: number): number => 10 ** Math.ceil(Math.log10(LEAST_CELL_PX * px));

/** The least round number of squares that is so many pixels wide, in metres. */
function roundGap(px: number, leastPx: number): number {
  const cell = cellSize(px);
  return cell * ([1, 2, 5].find((count) => count * cell >= leastPx * px) ?? 10);
}

function multiples(step: number, from: number, to: number): number[] {
  const first = Math.ceil(from / step);
  return Array.from({ length: Math.floor(to / step) - first + 1 }, (_, index) => (first + index) * step);
}

/** On whole device pixels, where lines are sharp and need no smoothing, and stay so far from the origin. */
export function drawBoard(pen: Pen, fromAbove: boolean, parts: readonly Part[] = []): void {
  const { ctx, sight, view, colours, px } = pen;
  const { width, height } = ctx.canvas;
  const density = width / view.width;
  const thin = Math.round(density) || 1;
  const across = (x: number): number => Math.floor((x - sight.left) * view.scale * density);
  const down = (y: number): number => Math.floor((sight.top - y) * view.scale * density);
  const columns = (step: number): number[] => multiples(step, sight.left, sight.right).map(across);
  const rows = (step: number): number[] => multiples(step, sight.bottom, sight.top).map(down);
  const fill = (colour: string, top: number, depth: number): void => {
    ctx.fillStyle = colour;
    ctx.fillRect(0, top, width, depth);
  };
  const grid = (colour: string, step: number): void => {
    ctx.fillStyle = colour;
    for (const x of columns(step)) ctx.fillRect(x, 0, thin, height);
    for (const y of rows(step)) ctx.fillRect(0, y, width, thin);
  };
  const cell = cellSize(px);

  const airTable = (): void => {
    fill(colours.airTable, 0, height);
    grid(colours.airGrid, cell);
    fill(colours.airHole, down(0), thin);
    ctx.fillRect(across(0), 0, thin, height);
    const gap = roundGap(px, LEAST_HOLE_GAP_PX);
    const xs = columns(gap);
    for (const y of rows(gap)) for (const x of xs) ctx.fillRect(x - thin, y - thin, 3 * thin, 3 * thin);
  };
  const wall = (): void => {
    fill(colours.wall, 0, height);
    grid(colours.tile, cell);
    grid(colours.tileBold, 10 * cell);
  };
  const floor = (): void => {
    const top = Math.max(down(0), -FLOOR_EDGE_PX * density - thin);
    const edge = Math.round(FLOOR_EDGE_PX * density);
    fill(colours.floor, top, height - top);
    fill(colours.floorEdge, top, edge);
    pen.faded(0.4, () => fill(colours.shine, top + thin, 2 * thin));
    pen.faded(0.4, () => fill(colours.shade, top + edge, 3 * thin));
  };
  pen.onCanvas(fromAbove ? airTable : wall);
  if (fromAbove) return;
  drawSupports(pen, parts);
  if (sight.bottom < 0) pen.onCanvas(floor);
}

/** From "1 mm" to "1 km". */
export function formatScale(metres: number): string {
  if (metres >= 1000) return withUnit(formatSetting(metres / 1000), "km");
  return metres < 0.009 ? withUnit(formatSetting(metres * 1000), "mm") : formatLength(metres);
}

function write(pen: Pen, text: string, left: number, y: number): void {
  const x = left + (pen.textWidthPx(text, TEXT_PX * textScale.value) / 2) * pen.px;
  pen.text(text, { x, y }, pen.colours.muted, TEXT_PX * textScale.value);
}

/** The places of some of the grid's lines, along the top and the left of the view. */
export function drawPlaces(pen: Pen, fromAbove: boolean): void {
  const { sight, px } = pen;
  if (Math.max(-sight.left, sight.right, -sight.bottom, sight.top) < NEAR_HOME) return;
  const gap = roundGap(px, LEAST_NUMBER_GAP_PX);
  const label = (metres: number): string => withUnit(formatSetting(metres).replace("-", "−"), "m");
  for (const x of multiples(gap, sight.left + 64 * px, sight.right))
    write(pen, label(x), x + 4 * px, sight.top - 11 * px);
  const lowest = Math.max(sight.bottom + 44 * px, fromAbove ? -Infinity : gap / 2);
  for (const y of multiples(gap, lowest, sight.top - 16 * px))
    write(pen, label(y), sight.left + 6 * px, y + 8 * px);
}

/** Says in a corner how large a square of the grid is. */
export function drawScale(pen: Pen, fromAbove: boolean): void {
  const { sight, px, colours } = pen;
  const cell = cellSize(px);
  const [x, y] = [sight.left + 16 * px, sight.bottom + 16 * px];
  const bracket = [
    { x: 0, y: -4 },
    { x: 0, y: 0 },
    { x: cell / px, y: 0 },
    { x: cell / px, y: -4 },
  ];
  // From close up it may lie on a part.
  const width = cell + (pen.textWidthPx(formatScale(cell), TEXT_PX * textScale.value) + 20) * px;
  pen.faded(0.7, () =>
    pen.slab(
      { x: x - 6 * px + width / 2, y: y + 2 * px },
      width,
      18 * textScale.value * px,
      6 * px,
      colours.board,
    ),
  );
  pen.inPixels({ x, y }, () => pen.line(bracket, colours.muted, 1.25 / px));
  write(pen, formatScale(cell), x + cell + 8 * px, y + 2 * px);
  if (fromAbove) write(pen, t("board.view.fromAbove"), x, y + 20 * textScale.value * px);
}
