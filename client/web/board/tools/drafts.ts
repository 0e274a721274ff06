// A shape on its way to the server. One that is refused stays, to be mended.
import { effect } from "@preact/signals";
import { drawParts } from "../../equipment/stacking";
import { outlineOf } from "../../equipment/catalogue";
import type { Shape } from "../../equipment/shaper";
import { shaped, shaperOf } from "../../equipment/shapes";
import { type Part, partOf } from "../../model/part";
import { pathIn } from "../../model/schema";
import { type Piece, Rules_Tool } from "../../proto/scene_pb";
import type { Draft, Overlay } from "../bench_feature";
import type { BenchSession } from "../bench_session";
import { may } from "../rules/may";
import type { Caught } from "./catching";
import { selectMade } from "./piece_actions";

/** The picture runs a little behind the frames, so a draft stays until that shows it, but no longer than this. */
const MOST_BEHIND_MS = 1000;

/** What the handles and the list of stretches or corners are about. */
export function subjectOf({ draft, selectedPiece, selectedPieces, source }: BenchSession): Part | undefined {
  if (selectedPieces.value.length > 1) return undefined;
  const [drafted, piece] = [draft.value?.part, selectedPiece.value];
  if (drafted && drafted.id === (piece?.id ?? "")) return drafted;
  return (
    piece && partOf(piece, source.frame.peek()?.snapshot.pieces.find(({ id }) => id === piece.id)?.bodies)
  );
}

export function mayReshape({ lesson }: BenchSession, piece: Piece): boolean {
  const { field } = shaperOf(piece);
  if (!piece.id) return may(lesson, Rules_Tool.TRAY);
  return field !== undefined && may(lesson, Rules_Tool.VALUES, `${piece.id}.${pathIn(piece, field)}`);
}

export function chosenIn({ chosenRow }: BenchSession, { id }: Part): number | undefined {
  return chosenRow.value?.id === id ? chosenRow.value.row : undefined;
}

/** `earlier` is the draft that the part itself may be. */
export function draftOf(part: Part, shape: Shape, earlier?: Draft): Draft {
  const next = shaped(part, shape);
  const fields = [...new Set([...(earlier?.part === part ? earlier.fields : []), ...next.fields])];
  return { part: next.part, fields, sizes: shape.sizes };
}

export async function untilShown(bench: BenchSession, id: string, was: Piece | undefined): Promise<void> {
  const end = performance.now() + MOST_BEHIND_MS;
  while (bench.part(id)?.piece === was && performance.now() < end) await new Promise(requestAnimationFrame);
}

const editFor = ({ part: { piece }, fields }: Draft): Parameters<BenchSession["lesson"]["edit"]>[0] =>
  piece.id ? { case: "change", value: { piece, fields: [...fields] } } : { case: "place", value: { piece } };

/** One edit, and then one for each end that has caught on a port. */
export async function send(bench: BenchSession, made: Draft, ends: readonly Caught[] = []): Promise<void> {
  const { lesson, draft } = bench;
  const sent = (draft.value = { part: made.part, fields: made.fields });
  const { piece } = sent.part;
  const was = bench.part(piece.id)?.piece;
  const changes = !piece.id || sent.fields.length > 0;
  const answer = changes ? await lesson.ask({ case: "edit", value: { edit: editFor(sent) } }) : undefined;
  if (answer?.refusal) {
    const isKept = shaperOf(piece).list !== undefined && draft.peek() === sent;
    if (draft.peek() === sent) draft.value = isKept ? { ...sent, refusal: answer.refusal } : undefined;
    if (!isKept) lesson.notices.tell(answer.refusal, "refusal");
    return;
  }
  const id = piece.id || (answer?.pieces[0] ?? "");
  for (const { join } of ends)
    if (join) await lesson.edit({ case: "connect", value: { a: `${id}.${join.own}`, b: join.other } });
  if (changes) await untilShown(bench, id, was);
  if (draft.peek() === sent) draft.value = undefined;
  if (!piece.id) selectMade(bench, answer);
}

/** For a button. The rows are numbered afresh, so none stays chosen. */
export function reshape(bench: BenchSession, part: Part, shape: Shape): Promise<void> {
  bench.chosenRow.value = undefined;
  return send(bench, draftOf(part, shape, bench.draft.peek()));
}

/** For a field, which shows a refusal beside itself. */
export async function tryShape(bench: BenchSession, part: Part, shape: Shape): Promise<string | undefined> {
  const earlier = bench.draft.peek();
  const next = draftOf(part, shape, earlier);
  if (earlier?.part !== part) return next.fields.length > 0 ? bench.lesson.tryEdit(editFor(next)) : undefined;
  await send(bench, next);
  return undefined;
}

/** Draws what the stage does not: a draft that is new or was refused, and its sizes. */
export function drafts(bench: BenchSession): Overlay {
  const { draft, selection, selectedPiece, lesson } = bench;
  lesson.bench.subscribe(() => (draft.value = undefined));
  // A refused change is of the piece as it was, so it goes when that changes or is left.
  effect(() => {
    const isOf = selectedPiece.value && selection.value;
    if (draft.peek()?.part.id && (draft.peek()?.refusal || !isOf)) draft.value = undefined;
  });
  return (pen) => {
    if (!draft.value) return;
    const { part, refusal, sizes = [] } = draft.value;
    if (refusal) pen.faded(0.5, () => pen.halo(outlineOf(part), pen.colours.danger, 4));
    if (refusal || !part.id) pen.faded(refusal ? 0.6 : 0.85, () => drawParts(pen, [part]));
    for (const { text, at } of sizes) pen.tag(text, at, { side: "below", gapPx: 16 });
  };
}
