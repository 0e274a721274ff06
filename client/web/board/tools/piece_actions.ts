// What can be done to the selected piece, for buttons and keys alike.
import { boundsOf, middleOf } from "../../base/geometry";
import { outlineOf } from "../../equipment/catalogue";
import { pieceOfPort } from "../../model/part";
import type { Answer } from "../../proto/messages_pb";
import type { Connection, Scene } from "../../proto/scene_pb";
import type { BenchSession } from "../bench_session";

const TURN_STEP_DEG = 15;

export const connectionsOf = (scene: Scene | undefined, id: string): Connection[] =>
  scene?.connections.filter(({ a, b }) => pieceOfPort(a) === id || pieceOfPort(b) === id) ?? [];

export function selectMade({ selection }: BenchSession, answer: Answer | undefined): void {
  if (answer?.pieces[0]) selection.value = answer.pieces[0];
}

export async function duplicate(bench: BenchSession, id: string): Promise<void> {
  selectMade(bench, await bench.lesson.edit({ case: "duplicate", value: { pieces: [id] } }));
}

export async function remove({ lesson }: BenchSession, id: string): Promise<void> {
  await lesson.edit({ case: "remove", value: { pieces: [id] } });
}

export async function unhook({ lesson }: BenchSession, pieceOrPort: string): Promise<void> {
  await lesson.edit({ case: "disconnect", value: pieceOrPort });
}

/** Anticlockwise, to the next whole step. */
export async function turn({ lesson }: BenchSession, id: string, steps: number): Promise<void> {
  const angle =
    lesson.live.frame.peek()?.snapshot.pieces.find((state) => state.id === id)?.bodies[0]?.angle ?? 0;
  const angleDeg = TURN_STEP_DEG * (Math.round((angle * 180) / Math.PI / TURN_STEP_DEG) + steps);
  await lesson.edit({ case: "move", value: { piece: id, angleDeg } });
}

/** Selects the part after, or before, the selected one, and gives the place to take hold of it. */
export function selectNext(bench: BenchSession, step: 1 | -1): { x: number; y: number } | undefined {
  const parts = bench.moment?.parts ?? [];
  const index = parts.findIndex(({ id }) => id === bench.selection.peek());
  const part =
    parts[(index < 0 ? Math.min(step, 0) + parts.length : index + step + parts.length) % parts.length];
  if (!part) return undefined;
  bench.selection.value = part.id;
  const box = boundsOf([outlineOf(part)]);
  return part.cord?.points[part.cord.points.length - 1] ?? (box && middleOf(box));
}
