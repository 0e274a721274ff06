import { clamp } from "../../base/geometry";

export interface Place {
  readonly row: number;
  readonly column: number;
}

const PAGE_ROWS = 8;

/** Where a key leads in a grid whose last cell is `last`, or nothing if it is not one of the grid's. */
export function placeAfter(
  { key, ctrlKey }: Pick<KeyboardEvent, "key" | "ctrlKey">,
  { row, column }: Place,
  last: Place,
): Place | undefined {
  const moves: Partial<Record<string, [number, number]>> = {
    ArrowUp: [row - 1, column],
    ArrowDown: [row + 1, column],
    ArrowLeft: [row, column - 1],
    ArrowRight: [row, column + 1],
    PageUp: [row - PAGE_ROWS, column],
    PageDown: [row + PAGE_ROWS, column],
    Home: [ctrlKey ? 0 : row, 0],
    End: [ctrlKey ? last.row : row, last.column],
  };
  const to = moves[key];
  return to && { row: clamp(to[0], 0, last.row), column: clamp(to[1], 0, last.column) };
}
