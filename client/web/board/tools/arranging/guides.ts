// A dragged part lines up, level or plumb, with another's centre or port.
import { ORIGIN, type Point, contains, distance } from "../../../base/geometry";
import type { Pen } from "../../../drawing/pen";
import { hookPortsOf, outlineOf, pitchRadiusOf } from "../../../equipment/catalogue";
import type { Moment } from "../../../model/moment";
import type { Part } from "../../../model/part";
import { Trait, is } from "../../../model/schema";
import type { BenchSession } from "../../bench_session";
import { isNearPort, likelyLatch } from "../latching";
import { selectedIds } from "../piece_actions";
import { nearest } from "../touches";
import { assemblyOf } from "./moving";

const CATCH_PX = 5;
/** Frames round a place by less than this. */
const IN_LINE = 3e-4;
const OVERSHOOT_PX = 16;

type Axis = "x" | "y";

/** A plain wheel's rim counts too, since a rope leaves it there. */
function marksOf(part: Part, axis: Axis): Point[] {
  const { piece, pose } = part;
  if (is(piece, Trait.FLEXIBLE)) return [];
  const isSheave = is(piece, Trait.WHEEL) && is(piece, Trait.MOUNTED) && pitchRadiusOf(piece) === undefined;
  const { radius } = outlineOf(part);
  const rim = isSheave ? [-radius, radius].map((side) => ({ ...pose, [axis]: pose[axis] + side })) : [];
  return [pose, ...hookPortsOf(part).map(([, at]) => at), ...rim];
}

/** Those in sight that do not move with it. */
function othersThan({ parts, scene }: Moment, bench: BenchSession, moving: readonly string[]): Part[] {
  const own = new Set([...moving, ...assemblyOf(scene, moving[0] ?? "")]);
  const { box } = bench.camera.view.peek();
  return parts.filter(({ id, pose }) => !own.has(id) && contains(box, pose));
}

/** A mark of its own and another's, which are within reach of the same `axis`. */
function matches(part: Part, others: readonly Part[], axis: Axis, reach: number): [Point, Point][] {
  const own = marksOf(part, axis);
  return others
    .flatMap((other) => marksOf(other, axis))
    .flatMap((mark) =>
      own.filter((at) => Math.abs(mark[axis] - at[axis]) < reach).map((at): [Point, Point] => [at, mark]),
    );
}

export function lineUp(bench: BenchSession, part: Part, along: readonly string[] = []): Point {
  const { moment, camera } = bench;
  if (!moment) return ORIGIN;
  const parts = othersThan(moment, bench, [part.id, ...along]);
  // A latch has a place of its own for it.
  if (isNearPort(part, ORIGIN, { ...moment, parts }) || likelyLatch(part, { ...moment, parts }))
    return ORIGIN;
  const shift = (axis: Axis): number => {
    const found = matches(part, parts, axis, CATCH_PX / camera.view.peek().scale);
    const gaps = found.map(([own, mark]) => mark[axis] - own[axis]);
    return nearest(gaps, Math.abs, Infinity) ?? 0;
  };
  return { x: shift("x"), y: shift("y") };
}

/** The part that this seat carries, or brings from the tray. */
export function partInHand({ hands }: Moment, bench: BenchSession): Part | undefined {
  const own = hands.find(({ seat, carrying }) => carrying && seat === bench.source.ownSeat.value);
  return bench.placing.value ?? (own && bench.part(own.piece));
}

export function drawGuides(pen: Pen, moment: Moment, bench: BenchSession): void {
  const part = partInHand(moment, bench);
  if (!part) return;
  const others = othersThan(moment, bench, [part.id, ...(part.id ? selectedIds(bench) : [])]);
  const { accent } = pen.colours;
  for (const axis of ["x", "y"] as const) {
    const match = nearest(matches(part, others, axis, IN_LINE), (pair) => distance(...pair), Infinity);
    if (!match) continue;
    const along = axis === "x" ? "y" : "x";
    const places = match.map((at) => at[along]);
    const ends = [Math.min(...places) - OVERSHOOT_PX * pen.px, Math.max(...places) + OVERSHOOT_PX * pen.px];
    pen.dashed(() =>
      pen.line(
        ends.map((end) => ({ ...match[1], [along]: end })),
        accent,
        1.5,
      ),
    );
    for (const at of match) pen.disc(at, 3 * pen.px, accent);
  }
}
