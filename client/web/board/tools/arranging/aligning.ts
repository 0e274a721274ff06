// Lines the selected parts up. Those that are joined move as one, and ropes follow their ends.
import { type Box, boundsOf, middleOf, mix, union } from "../../../base/geometry";
import { outlineOf } from "../../../equipment/catalogue";
import type { Part } from "../../../model/part";
import { Trait, is } from "../../../model/schema";
import type { BenchSession } from "../../bench_session";
import { assemblyOf, movable } from "./moving";

/** Frames round a place by less than this. */
const IN_PLACE = 1e-4;

type Axis = "x" | "y";

interface Unit {
  readonly pieces: string[];
  readonly box: Box;
  /** Of a single part, its own centre, which a hook or a strap would otherwise put off. */
  readonly centre: Record<Axis, number>;
}

/** Where each unit is along the axis, and where it is to be. */
export type Alignment = (units: readonly Unit[], axis: Axis) => [from: number, to: number][];

export function unitsOf(bench: BenchSession): Unit[] {
  const scene = bench.source.scene.value;
  const units: Unit[] = [];
  let left: Part[] = movable(bench).filter(({ piece }) => !is(piece, Trait.FLEXIBLE));
  for (let first; scene && (first = left[0]);) {
    const members = assemblyOf(scene, first.id);
    const parts = left.filter(({ id }) => members.has(id));
    left = left.filter(({ id }) => !members.has(id));
    const box = boundsOf(parts.map(outlineOf));
    if (box)
      units.push({ pieces: parts.map(({ id }) => id), box, centre: parts[1] ? middleOf(box) : first.pose });
  }
  return units;
}

export const byEdge =
  (edge: keyof Box): Alignment =>
  (units) => {
    const outmost = units.map(({ box }) => box).reduce(union)[edge];
    return units.map(({ box }) => [box[edge], outmost]);
  };

export const byCentre: Alignment = (units, axis) => {
  const places = units.map(({ centre }) => centre[axis]);
  return places.map((place) => [place, mix(Math.min(...places), Math.max(...places), 0.5)]);
};

/** The outer two stay, and the centres between them are equally far apart. */
export const evenly: Alignment = (units, axis) => {
  const places = units.map(({ centre }) => centre[axis]);
  const order = [...places.entries()].sort(([, a], [, b]) => a - b).map(([index]) => index);
  return places.map((place, index) => [
    place,
    mix(Math.min(...places), Math.max(...places), order.indexOf(index) / (places.length - 1)),
  ]);
};

export async function align(bench: BenchSession, axis: Axis, alignment: Alignment): Promise<void> {
  const units = unitsOf(bench);
  const edits = (units.length > 1 ? alignment(units, axis) : []).flatMap(([from, to], index) => {
    const value = { pieces: units[index]?.pieces, by: { [axis]: to - from } };
    return Math.abs(to - from) < IN_PLACE ? [] : { edit: { case: "moveTogether" as const, value } };
  });
  if (edits.length > 0) await bench.lesson.edit({ case: "several", value: { edits } });
}
