// Position, velocity and acceleration, which are graphed one above the other.
import type { Quantity } from "../readings/catalogue";

/** Each reading's key, and then that of its rate of change. */
const FAMILIES = [
  ["x", "vx", "ax"],
  ["y", "vy", "ay"],
  ["angle_deg", "omega"],
  ["turns", "omega"],
];

/** Those of a reading's family that the bench offers. None if it would stand alone. */
export function stackOf(source: string, find: (source: string) => Quantity | undefined): Quantity[] {
  const keyAt = source.lastIndexOf(".") + 1;
  const stacks = FAMILIES.filter((keys) => keys.includes(source.slice(keyAt))).map((keys) =>
    keys.flatMap((key) => find(source.slice(0, keyAt) + key) ?? []),
  );
  return stacks.find(({ length }) => length > 1) ?? [];
}
