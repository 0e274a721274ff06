import { type Point, boundsOf, distance, middleOf } from "../../base/geometry";
import { type Pen, prefersStillness } from "../../drawing/pen";
import { hookPortsOf, outlineOf } from "../../equipment/catalogue";
import type { Moment } from "../../model/moment";
import { type Part, titleOf } from "../../model/part";
import type { Overlay } from "../bench_feature";
import type { BenchSession } from "../bench_session";

const FLASH_MS = 900;
const GLOW_REACH_PX = 90;

function lightUp(pen: Pen, part: Part, colour: string, opacity: number): void {
  pen.faded(opacity, () => pen.halo(outlineOf(part), colour, part.cord ? 4 : 6));
}

/** Lights up what is selected, and what the tool would take. */
export function selection(bench: BenchSession): Overlay {
  return (pen, { parts }) => {
    const selected = new Set(bench.selectedPieces.value.map(({ id }) => id));
    for (const part of bench.asDrafted(parts))
      if (selected.has(part.id)) lightUp(pen, part, pen.colours.accent, 0.35);
    const touch = bench.gesture.value ? undefined : bench.pointer.value;
    const hovered = touch && bench.tool.value?.cursor?.(touch) === "grab" ? bench.partAt(touch) : undefined;
    if (!hovered) return;
    pen.faded(0.15, () => pen.halo(outlineOf(hovered), pen.colours.accent, hovered.cord ? 6 : 9));
    pen.faded(0.7, () => pen.halo(outlineOf(hovered), pen.colours.accent, 2.5));
  };
}

export const jams: Overlay = (pen, { readings, parts }) => {
  if (readings.jams.length === 0) return;
  const steady = prefersStillness();
  const opacity = steady ? 0.6 : 0.5 + 0.25 * Math.sin((2 * Math.PI * pen.nowMs) / FLASH_MS);
  pen.animating ||= !steady;
  for (const { conflict } of readings.jams) {
    const culprits = parts.filter(({ id }) => conflict.includes(id));
    for (const part of culprits) {
      const box = boundsOf([outlineOf(part)]);
      lightUp(pen, part, pen.colours.danger, opacity);
      if (box)
        pen.tag(titleOf(part.piece), middleOf(box), {
          background: pen.colours.danger,
          colour: pen.colours.onAccent,
        });
    }
  }
};

/** The hooks, eyes and ends that nothing is connected to. */
export function freePorts({ parts, scene }: Moment, except?: string): Point[] {
  const used = new Set(scene.connections.flatMap(({ a, b }) => [a, b]));
  return parts
    .filter(({ id }) => id !== except)
    .flatMap((part) => hookPortsOf(part).filter(([name]) => !used.has(`${part.id}.${name}`)))
    .map(([, at]) => at);
}

/** Each glows more as one of the held part's own comes nearer. */
export function drawFreePorts(pen: Pen, moment: Moment, held?: Part): void {
  const own = held ? hookPortsOf(held) : [];
  for (const at of freePorts(moment, held?.id)) {
    const gapPx = Math.min(...own.map(([, port]) => distance(port, at))) / pen.px;
    const near = 1 - gapPx / GLOW_REACH_PX;
    if (near > 0) pen.faded(0.45 * near, () => pen.disc(at, (7 + 11 * near) * pen.px, pen.colours.accent));
    pen.disc(at, 3.5 * pen.px, pen.colours.surface, pen.colours.accent, 1.5);
  }
}
