import { create } from "@bufbuild/protobuf";
import type { Point } from "../base/geometry";
import { type Pointer, PointerSchema, TimedPlaceSchema } from "../proto/messages_pb";

/** One step of the bench. Places that are closer in time would add nothing. */
const LEAST_GAP_MS = 4;
const MOST_PLACES = 64;

/** A place has a time only while the hand holds something, since only then does its path matter. */
export function pointerAfter(
  unsent: Pointer | undefined,
  { at, run, bench, ms }: { at?: Point; run: number; bench?: number; ms?: number },
): Pointer {
  const pointer = create(PointerSchema, { at: at && { x: at.x, y: at.y }, run, bench });
  if (ms === undefined) return pointer;
  pointer.ms = Math.round(ms) >>> 0;
  if (!unsent?.at || unsent.ms === undefined) return pointer;
  const { trail } = unsent;
  const last = trail[trail.length - 1];
  const adds = !last || (unsent.ms - last.ms) >>> 0 >= LEAST_GAP_MS;
  const all = adds ? [...trail, create(TimedPlaceSchema, { at: unsent.at, ms: unsent.ms })] : trail;
  pointer.trail = all.length > MOST_PLACES ? all.filter((_, index) => index % 2 === 0) : all;
  return pointer;
}
