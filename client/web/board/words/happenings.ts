// What has happened on a bench, worked out from its frames. It reads no force, since those may be hidden.
import { add, boundsOf, distanceTo, middleOf, nearestIn, scale, spanOf } from "../../base/geometry";
import { t } from "../../base/text";
import { isApparatus, outlineOf, specOf } from "../../equipment/catalogue";
import { type Part, partsOf, titleOf } from "../../model/part";
import { Trait, is } from "../../model/schema";
import { type BenchFrame, sameRun } from "../../net/frame";
import type { Piece } from "../../proto/scene_pb";
import type { PieceState } from "../../proto/snapshot_pb";
import { isFromAbove } from "../view/extent";
import { isStill, motionWords, tieWords } from "./scene_words";

/** In m/s: a change of velocity from one frame to the next, beyond what a steady force gives. */
const LEAST_JOLT = 0.1;
/** In metres, besides how far a part can have come since it hit. */
const TOUCHING = 0.01;
/** In the bench's seconds. A swing is still for a moment at each end. */
const RESTING_SECONDS = 0.5;
/** By then a part that is let go has a way. */
const STARTING_SECONDS = 0.1;
/** The rest are in the description. */
const MOST_MOVERS = 2;
/** Frames further apart than this say nothing of impacts. */
const LONGEST_GAP_SECONDS = 0.25;

const stateIn = ({ snapshot }: BenchFrame, id: string): PieceState | undefined =>
  snapshot.pieces.find((state) => state.id === id);
const has = ({ scene }: BenchFrame, { id }: Piece): boolean => scene.equipment.some((each) => each.id === id);

/** A cut leaves a shorter rope or chain and a new one, or opens a belt. */
function changesOfScene(before: BenchFrame, now: BenchFrame): string[] {
  const added = now.scene.equipment.filter((piece) => !has(before, piece));
  const removed = before.scene.equipment.filter((piece) => !has(now, piece));
  const sizeIn = (frame: BenchFrame, { id }: Piece): number =>
    stateIn(frame, id)?.rope?.length ?? stateIn(frame, id)?.bodies.length ?? 0;
  const parted = before.scene.equipment.filter((piece) => {
    if (!is(piece, Trait.CORD, Trait.BEADED)) return false;
    const rest = now.scene.equipment.find(({ id }) => id === piece.id);
    if (rest && is(piece, Trait.CLOSED) && !is(rest, Trait.CLOSED)) return true;
    return (
      added.some(({ kind }) => kind.case === piece.kind.case) && sizeIn(now, piece) < sizeIn(before, piece)
    );
  });
  // Frames do not say whether it was the knife or the load, if it could be either.
  const mayBreak = (piece: Piece): boolean =>
    now.playing && (Boolean(specOf(piece).breaksAt) || Boolean(now.scene.rules?.hidden.length));
  if (parted.length > 0)
    return parted.map((piece) =>
      t(mayBreak(piece) ? "board.news.parted" : "board.news.cut", { piece: titleOf(piece) }),
    );
  const known = new Set(before.scene.connections.map(({ a, b }) => `${a} ${b}`));
  return [
    ...added.map((piece) => t("board.news.added", { piece: titleOf(piece) })),
    ...removed.map((piece) => t("board.news.removed", { piece: titleOf(piece) })),
    ...now.scene.connections.flatMap((tie) =>
      known.has(`${tie.a} ${tie.b}`) ? [] : tieWords(tie, now.scene),
    ),
  ];
}

function impacts(earlier: BenchFrame, before: BenchFrame, now: BenchFrame): string[] {
  const [seconds, secondsBefore] = [now.time - before.time, before.time - earlier.time];
  if (!(seconds > 0 && secondsBefore > 0 && seconds < LONGEST_GAP_SECONDS)) return [];
  const share = seconds / secondsBefore;
  const jolted = now.scene.equipment.flatMap((piece, index) => {
    const [a, b, c] = [earlier, before, now].map(({ snapshot }) => snapshot.pieces[index]?.bodies[0]);
    if (!a || !b || !c || !is(piece, Trait.LOOSE) || now.hands.some((hand) => hand.piece === piece.id))
      return [];
    const change = { x: c.vx - b.vx, y: c.vy - b.vy };
    const jolt = Math.hypot(change.x - share * (b.vx - a.vx), change.y - share * (b.vy - a.vy));
    // The frame after an impact differs from the impact's as much, but by a smaller change.
    const grew = Math.hypot(change.x, change.y) > share * Math.hypot(b.vx - a.vx, b.vy - a.vy);
    const speed = Math.hypot(b.vx, b.vy);
    const reach = TOUCHING + 2 * seconds * Math.max(speed, Math.hypot(c.vx, c.vy));
    return jolt > LEAST_JOLT && grew ? { index, change, speed, reach, fell: b.vy < -LEAST_JOLT } : [];
  });
  if (jolted.length === 0) return [];

  const parts = partsOf(now.snapshot, now.scene);
  const solid = parts.filter(({ piece }) => isApparatus(piece) && !is(piece, Trait.FLEXIBLE, Trait.TIMES));
  const told = new Set<Part>();
  return jolted
    .sort((a, b) => b.speed - a.speed)
    .flatMap(({ index, change, speed, reach, fell }) => {
      const part = parts[index];
      if (!part || told.has(part) || speed < LEAST_JOLT) return [];
      const piece = titleOf(part.piece);
      const box = boundsOf([outlineOf(part)]);
      if (!box) return [];
      if (fell && change.y > 0 && box.bottom < reach && !isFromAbove(now.scene))
        return t("board.news.landed", { piece });
      // What it hit lies on the side that it was pushed away from.
      const middle = middleOf(box);
      const size = Math.hypot(change.x, change.y);
      const edge = nearestIn(box, add(middle, scale(change, -spanOf(box) / size)));
      const [hit] = solid
        .filter((other) => other !== part)
        .map((other) => ({ other, gap: distanceTo(outlineOf(other), edge) }))
        .filter(({ gap }) => gap < reach)
        .sort((a, b) => a.gap - b.gap);
      if (!hit) return [];
      told.add(hit.other);
      return t("board.news.hit", { piece, other: titleOf(hit.other.piece) });
    });
}

export interface News {
  /** By people, or to the apparatus itself. */
  readonly done: readonly string[];
  /** Of the motion, which may go on for ever. */
  readonly seen: readonly string[];
}

/** Is given each frame in turn, and gives a sentence for each thing that is new in it. */
export class Happenings {
  private earlier?: BenchFrame;
  private before?: BenchFrame;
  /** The bench's time at which it began to move, until that has been told, and at which it last moved. */
  private startedAt?: number;
  private movedAt?: number;

  /** `tellsPlaying` says whether playing and pausing are news, which they are not where a status shows them. */
  constructor(private readonly tellsPlaying = (): boolean => true) {}

  in(now: BenchFrame): News {
    const { earlier, before } = this;
    this.before = now;
    if (before?.bench !== now.bench) return this.begin([]);
    const transport =
      before.playing === now.playing || !this.tellsPlaying()
        ? []
        : [t(now.playing ? "board.news.playing" : "board.news.paused")];
    if (!sameRun(before, now) || now.time < before.time)
      return this.begin(
        before.time > 0 && now.time < before.time
          ? [t("board.news.reset"), ...(now.playing ? transport : [])]
          : transport,
      );
    const sameScene = before.scene === now.scene;
    if (now.time > before.time || !sameScene) this.earlier = sameScene ? before : undefined;
    return {
      done: [...transport, ...(sameScene ? [] : changesOfScene(before, now))],
      seen: [
        ...(sameScene && earlier ? impacts(earlier, before, now) : []),
        ...(now.playing ? this.startsAndStops(now) : []),
      ],
    };
  }

  private begin(done: string[]): News {
    this.earlier = this.startedAt = this.movedAt = undefined;
    return { done, seen: [] };
  }

  private startsAndStops(now: BenchFrame): string[] {
    if (isStill(now)) {
      if (this.movedAt === undefined || now.time - this.movedAt < RESTING_SECONDS) return [];
      this.movedAt = this.startedAt = undefined;
      return [t("board.news.rest")];
    }
    if (this.movedAt === undefined) this.startedAt = now.time;
    this.movedAt = now.time;
    if (this.startedAt === undefined || now.time - this.startedAt < STARTING_SECONDS) return [];
    this.startedAt = undefined;
    return motionWords(now).slice(0, MOST_MOVERS);
  }
}
