// What can be done to the selected pieces, for buttons and keys alike.
import { ORIGIN, type Point, add, boundsOf, contains, middleOf, scale } from "../../base/geometry";
import { outlineOf } from "../../equipment/catalogue";
import { type Part, partsOf, pieceOfPort } from "../../model/part";
import { Trait, is } from "../../model/schema";
import type { Answer } from "../../proto/messages_pb";
import type { Connection, Scene } from "../../proto/scene_pb";
import type { BenchSession } from "../bench_session";

const TURN_STEP_DEG = 15;

export const connectionsOf = (scene: Scene | undefined, id: string): Connection[] =>
  scene?.connections.filter(({ a, b }) => pieceOfPort(a) === id || pieceOfPort(b) === id) ?? [];

export function selectMade({ selection }: BenchSession, answer: Answer | undefined): void {
  if (answer?.pieces[0]) selection.value = answer.pieces[0];
}

/** Selects all that an edit has made, and widens the view if that is out of it. */
export function showMade(bench: BenchSession, answer: Answer | undefined): void {
  if (!answer) return;
  const { lesson, camera } = bench;
  bench.select(answer.pieces);
  const stop = lesson.live.onFrame(({ snapshot }) => {
    stop();
    const made = partsOf(snapshot).filter(({ id }) => answer.pieces.includes(id));
    const box = boundsOf(made.map(outlineOf));
    if (box && !contains(camera.view.peek().box, middleOf(box))) camera.widen(box);
  });
}

export const selectedIds = ({ selectedPieces }: BenchSession): string[] =>
  selectedPieces.value.map(({ id }) => id);

/** With the ropes and springs that are on nothing else, which nobody means to leave out of a copy. */
export function idsToCopy(bench: BenchSession): string[] {
  const ids = selectedIds(bench);
  const between = (bench.moment?.parts ?? []).filter(({ id, piece, cord }) => {
    if (!is(piece, Trait.FLEXIBLE)) return false;
    const ties = connectionsOf(bench.moment?.scene, id).flatMap(({ a, b }) => [a, b].map(pieceOfPort));
    const holders = [...ties, ...(cord?.route.map((wrap) => wrap.piece) ?? [])].filter(
      (on) => on && on !== id,
    );
    return new Set(holders).size > 1 && holders.every((on) => ids.includes(on));
  });
  return [...new Set([...ids, ...between.map(({ id }) => id)])];
}

/** What several parts turn about. It stays in place as they do, which the middle of their bounds would not. */
export function pivotOf(parts: readonly Part[]): Point {
  const places = parts.map(({ pose, cord }) => cord?.points[0] ?? pose);
  return scale(places.reduce(add, ORIGIN), 1 / Math.max(places.length, 1));
}

export async function duplicate(bench: BenchSession): Promise<void> {
  const pieces = idsToCopy(bench);
  const answer = await bench.lesson.edit({ case: "duplicate", value: { pieces } });
  (pieces.length > 1 ? showMade : selectMade)(bench, answer);
}

export async function remove(bench: BenchSession, pieces = selectedIds(bench)): Promise<void> {
  await bench.lesson.edit({ case: "remove", value: { pieces } });
}

export async function unhook({ lesson }: BenchSession, pieceOrPort: string): Promise<void> {
  await lesson.edit({ case: "disconnect", value: pieceOrPort });
}

/** Anticlockwise. One part goes to the next whole step. */
export async function turn(bench: BenchSession, steps: number): Promise<void> {
  const { lesson } = bench;
  const [pieces, frame] = [selectedIds(bench), lesson.live.frame.peek()];
  const parts = frame ? partsOf(frame.snapshot, frame.scene).filter(({ id }) => pieces.includes(id)) : [];
  const [first, second] = parts;
  if (!first) return;
  const angleDeg = TURN_STEP_DEG * (Math.round((first.pose.angle * 180) / Math.PI / TURN_STEP_DEG) + steps);
  await lesson.edit(
    second
      ? { case: "moveTogether", value: { pieces, turnDeg: TURN_STEP_DEG * steps, about: pivotOf(parts) } }
      : { case: "move", value: { piece: first.id, angleDeg } },
  );
}

/** The part after, or before, another, and the place to take hold of it. */
export function partAfter(
  { moment }: BenchSession,
  other: string | undefined,
  step: 1 | -1,
): { id: string; at?: Point } | undefined {
  const parts = moment?.parts ?? [];
  const index = parts.findIndex(({ id }) => id === other);
  const part =
    parts[(index < 0 ? Math.min(step, 0) + parts.length : index + step + parts.length) % parts.length];
  if (!part) return undefined;
  const box = boundsOf([outlineOf(part)]);
  return { id: part.id, at: part.cord?.points[part.cord.points.length - 1] ?? (box && middleOf(box)) };
}
