export type Way = "undo" | "redo";

/** Takes back what this person did last, or does it again. */
export interface Undo {
  can(way: Way): boolean;
  go(way: Way): Promise<void>;
}
