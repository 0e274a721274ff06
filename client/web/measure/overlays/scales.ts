import { type Signal, computed, effect, signal } from "@preact/signals";
import type { Point } from "../../base/geometry";
import type { BenchSession } from "../../board/bench_session";
import { Trait, is, massesOf } from "../../model/schema";
import type { BenchFrame } from "../../net/frame";
import { Force_Kind } from "../../proto/readings_pb";
import type { Piece } from "../../proto/scene_pb";
import type { BodyState } from "../../proto/snapshot_pb";
import { roundUp } from "../numbers/format";
import { speedOf } from "../readings/catalogue";
import { type NamedForce, freeBody, resultant, sizeOf } from "../readings/forces";
import type { Recorder } from "../readings/recorder";
import { Peak } from "./peak";
import type { Switches } from "./switches";
import { VECTORS, VECTOR_KINDS, type VectorKind } from "./vectors";

const LONGEST_IN_KEYS = 2.5;
/** Longer than the swing of a classroom pendulum, so that a scale holds still through it. */
export const MEMORY_SECONDS = 6;
const AT_REST = 1e-3;
const ON_FLOOR = 0.005;

export interface Subject {
  readonly index: number;
  readonly piece: Piece;
  readonly body: BodyState;
  readonly forces: readonly NamedForce[];
  /** Those that it has, and that are not hidden. The force is the net one. */
  readonly vectors: Partial<Record<VectorKind, Point>>;
}

const forEachKind = <Value>(make: (kind: VectorKind) => Value): Record<VectorKind, Value> =>
  Object.fromEntries(VECTOR_KINDS.map((kind) => [kind, make(kind)])) as Record<VectorKind, Value>;

/** Two readings as a vector. The recorder lists none that the rules hide. */
export function vectorIn(frame: BenchFrame, recorder: Recorder, stem: string): Point | undefined {
  const [x = NaN, y = NaN] = ["x", "y"].map((axis) => recorder.reading(stem + axis)?.read(frame));
  return Number.isFinite(x + y) ? { x, y } : undefined;
}

/** What the arrows of the key stand for. It changes in round steps, to keep the longest arrow in bounds. */
export class Scales {
  /** Those that are switched on. Components that have nothing else to split are the velocity's. */
  readonly kinds = computed((): VectorKind[] => {
    const { forces, net_force, velocities, acceleration, momentum, components, diagram } = this.shown;
    const on = {
      force: forces.value || net_force.value,
      velocity: velocities.value,
      acceleration: acceleration.value,
      momentum: momentum.value,
    };
    const kinds = VECTOR_KINDS.filter((kind) => on[kind]);
    return kinds.length === 0 && components.value && !diagram.value ? ["velocity"] : kinds;
  });
  readonly perKey = forEachKind((kind): Signal<number> => signal(VECTORS[kind].least));
  /** Of the parts that would have such arrows, how many lack them because of the scene's rules. */
  readonly hidden = forEachKind(() => signal<"none" | "some" | "all">("none"));
  private readonly peaks = forEachKind(() => new Peak(MEMORY_SECONDS));

  constructor(
    private readonly bench: BenchSession,
    private readonly recorder: Recorder,
    private readonly shown: Switches,
  ) {
    effect(() => {
      const frame = this.kinds.value.length > 0 ? bench.source.frame.value : undefined;
      if (frame) this.fit(frame);
    });
  }

  /** The pieces that have arrows, by their place in the frame. Spares that lie on the floor have none. */
  *subjects(frame: BenchFrame): Generator<Subject> {
    const { shown, bench, recorder } = this;
    const { scene, snapshot, readings } = frame;
    // The picture may be a moment behind the scene that the readings are listed for.
    const read = (kind: VectorKind, id: string): Point | undefined =>
      this.kinds.value.includes(kind) && scene === bench.source.scene.peek()
        ? vectorIn(frame, recorder, `${id}.${VECTORS[kind].symbol}`)
        : undefined;
    for (const [index, piece] of scene.equipment.entries()) {
      const body = snapshot.pieces[index]?.bodies[0];
      const selected = bench.selection.value === piece.id;
      if (!body || !is(piece, Trait.TRAVELS) || (shown.selectedOnly.value && !selected)) continue;
      const forces = readings.pieces[index]?.forces ?? [];
      const spare =
        speedOf(body) < AT_REST &&
        forces.length > 1 &&
        forces.every(({ kind, at }) => kind === Force_Kind.WEIGHT || (at?.y ?? 0) < ON_FLOOR);
      if (spare && !selected) continue;
      const isAdrift = !bench.source.rules.value.keepsSecrets && massesOf(piece).length > 0;
      const vectors = {
        force: forces.length > 0 || isAdrift ? resultant(forces) : undefined,
        velocity: bench.source.rules.value.hides(`${piece.id}.motion`)
          ? undefined
          : { x: body.vx, y: body.vy },
        acceleration: read("acceleration", piece.id),
        momentum: read("momentum", piece.id),
      };
      yield { index, piece, body, forces: freeBody(forces), vectors };
    }
  }

  private fit(frame: BenchFrame): void {
    const subjects = [...this.subjects(frame)];
    const weighty = subjects.filter(({ piece }) => massesOf(piece).length > 0);
    const { keepsSecrets } = this.bench.source.rules.value;
    for (const kind of this.kinds.value) {
      const bare = keepsSecrets ? weighty.filter(({ vectors }) => !vectors[kind]).length : 0;
      this.hidden[kind].value =
        bare === 0 ? "none" : subjects.some(({ vectors }) => vectors[kind]) ? "some" : "all";
      const each =
        kind === "force" && this.shown.forces.value ? subjects.flatMap(({ forces }) => forces) : [];
      const whole = kind === "force" && !this.shown.net_force.value ? [] : subjects;
      const sizes = [...each.map(({ force }) => force), ...whole.map(({ vectors }) => vectors[kind])].map(
        (vector) => sizeOf(vector),
      );
      this.peaks[kind].add(frame.time, Math.max(0, ...sizes));
      this.perKey[kind].value = roundUp(
        Math.max(this.peaks[kind].value / LONGEST_IN_KEYS, VECTORS[kind].least),
      );
    }
  }
}
