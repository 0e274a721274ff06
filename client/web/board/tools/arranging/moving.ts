// Moves that are shown at once, and are one edit when they end.
import { ORIGIN, type Point, type Pose, add, place, scale } from "../../../base/geometry";
import type { Lesson } from "../../../model/lesson";
import { type Part, pieceOfPort } from "../../../model/part";
import { Trait, is } from "../../../model/schema";
import { Rules_Tool, type Scene } from "../../../proto/scene_pb";
import type { Builder } from "../../bench_feature";
import type { BenchSession } from "../../bench_session";
import { may } from "../../rules/may";
import { untilShown } from "../drafts";
import { selectedIds } from "../piece_actions";

/** A nudge is the power of ten of a metre that looks most like this. */
const NUDGE_PX = 6;
const NUDGE_ENDS = ["keyup", "blur", "pointerdown"];

export type Change = Parameters<Lesson["edit"]>[0];

/** As they are shown. None unless all of them may be moved. */
export function movable(bench: BenchSession): Part[] {
  const ids = new Set(selectedIds(bench));
  const parts = bench.asDrafted(bench.moment?.parts ?? []).filter(({ id }) => ids.has(id));
  return parts.every(({ id }) => may(bench.lesson, Rules_Tool.MOVE, id)) ? parts : [];
}

/** It and all that joints join it to. Ropes, springs and teeth do not. */
export function assemblyOf({ equipment, connections }: Scene, id: string): Set<string> {
  const flexible = new Set(equipment.filter((piece) => is(piece, Trait.FLEXIBLE)).map((piece) => piece.id));
  const joints = connections
    .filter(({ a }) => !a.endsWith(".teeth"))
    .map(({ a, b }) => [pieceOfPort(a), pieceOfPort(b)])
    .filter((pair) => !pair.some((each) => flexible.has(each)));
  const members = new Set([id]);
  for (const member of members)
    for (const pair of joints) if (pair.includes(member)) pair.forEach((each) => members.add(each));
  return members;
}

/** Turned about a point, and then shifted. */
export function movedPart(part: Part, by: Point, turn = 0, about = ORIGIN): Part {
  const frame = { ...add(about, by), angle: turn };
  const point = <Of extends Point>(of: Of): Of => ({
    ...of,
    ...place(frame, of.x - about.x, of.y - about.y),
  });
  const pose = (of: Pose): Pose => ({ ...point(of), angle: of.angle + turn });
  const cord = part.cord && {
    points: part.cord.points.map(point),
    route: part.cord.route.map((wrap) => ({ ...point(wrap), arrive: wrap.arrive + turn })),
  };
  return { ...part, pose: pose(part.pose), bodies: part.bodies.map(pose), cord };
}

/** Sends what `bench.moved` shows, which stays until the picture has caught up. */
export async function sendMove(bench: BenchSession, change: Change): Promise<void> {
  const shown = bench.moved.peek();
  const id = shown[0]?.id ?? "";
  const was = bench.part(id)?.piece;
  if (await bench.lesson.edit(change)) await untilShown(bench, id, was);
  if (bench.moved.peek() === shown) bench.moved.value = [];
}

/** However long an arrow key is held, that is one edit. */
export function nudging(bench: BenchSession): Builder["nudge"] {
  let held: { pieces: string[]; by: Point } | undefined;
  const finish = (): void => {
    for (const type of NUDGE_ENDS) removeEventListener(type, finish, true);
    if (held) void sendMove(bench, { case: "moveTogether", value: held });
    held = undefined;
  };
  return (way, finely) => {
    const parts = movable(bench);
    if (parts.length === 0 || !bench.lesson.online.peek()) return false;
    const power = Math.round(Math.log10(NUDGE_PX / bench.camera.view.peek().scale));
    const step = scale(way, 10 ** (finely ? power - 1 : power));
    held = { pieces: parts.map(({ id }) => id), by: add(held?.by ?? ORIGIN, step) };
    bench.moved.value = parts.map((part) => movedPart(part, step));
    for (const type of NUDGE_ENDS) addEventListener(type, finish, true);
    return true;
  };
}
