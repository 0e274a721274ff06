import { effect, signal } from "@preact/signals";
import type { BenchSession } from "../../board/bench_session";
import { Trait, is } from "../../model/schema";
import type { BenchFrame } from "../../net/frame";
import { Force_Kind } from "../../proto/readings_pb";
import type { BodyState } from "../../proto/snapshot_pb";
import { roundUp } from "../numbers/format";
import { speedOf } from "../readings/catalogue";
import { type NamedForce, freeBody, sizeOf } from "../readings/forces";
import { Peak } from "./peak";
import type { Switches } from "./switches";

const LEAST = { force: 0.01, speed: 0.1 };
const LONGEST_IN_KEYS = 2.5;
/** Longer than the swing of a classroom pendulum, so that a scale holds still through it. */
const MEMORY_SECONDS = 6;
const AT_REST = 1e-3;
const ON_FLOOR = 0.005;

interface Subject {
  readonly index: number;
  readonly body: BodyState;
  readonly forces: readonly NamedForce[];
  readonly showsVelocity: boolean;
}

/** What the arrows of the key stand for. It changes in round steps, to keep the longest arrow in bounds. */
export class Scales {
  readonly force = signal(LEAST.force);
  readonly speed = signal(LEAST.speed);
  /** Of the parts that would have force arrows, how many lack them because of the scene's rules. */
  readonly hidden = signal<"none" | "some" | "all">("none");
  private readonly peaks = { force: new Peak(MEMORY_SECONDS), speed: new Peak(MEMORY_SECONDS) };

  constructor(
    private readonly bench: BenchSession,
    private readonly shown: Switches,
  ) {
    effect(() => {
      const frame = shown.forces.value || shown.velocities.value ? bench.source.frame.value : undefined;
      if (frame) this.fit(frame);
    });
  }

  /** The pieces that have arrows, by their place in the frame. Spares that lie on the floor have none. */
  *subjects({ scene, snapshot, readings }: BenchFrame): Generator<Subject> {
    const { shown, bench } = this;
    for (const [index, piece] of scene.equipment.entries()) {
      const body = snapshot.pieces[index]?.bodies[0];
      const selected = bench.selection.value === piece.id;
      if (!body || !is(piece, Trait.TRAVELS) || (shown.selectedOnly.value && !selected)) continue;
      const forces = readings.pieces[index]?.forces ?? [];
      const spare =
        speedOf(body) < AT_REST &&
        forces.length > 1 &&
        forces.every(({ kind, at }) => kind === Force_Kind.WEIGHT || (at?.y ?? 0) < ON_FLOOR);
      const showsVelocity = !bench.source.rules.value.hides(`${piece.id}.motion`);
      if (selected || !spare) yield { index, body, forces: freeBody(forces), showsVelocity };
    }
  }

  private fit(frame: BenchFrame): void {
    const most = { force: 0, speed: 0 };
    const subjects = [...this.subjects(frame)];
    const bare = this.bench.source.rules.value.keepsSecrets
      ? subjects.filter(({ forces }) => forces.length === 0).length
      : 0;
    this.hidden.value = bare === 0 ? "none" : bare < subjects.length ? "some" : "all";
    for (const { body, forces, showsVelocity } of subjects) {
      if (showsVelocity) most.speed = Math.max(most.speed, speedOf(body));
      most.force = Math.max(most.force, ...forces.map(({ force }) => sizeOf(force)));
    }
    for (const kind of ["force", "speed"] as const) {
      this.peaks[kind].add(frame.time, most[kind]);
      this[kind].value = roundUp(Math.max(this.peaks[kind].value / LONGEST_IN_KEYS, LEAST[kind]));
    }
  }
}
