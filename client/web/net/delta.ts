// A frame's delta, in format 1, 2 or 3. shared/sync/delta.cpp writes it, in this same order.
import { create } from "@bufbuild/protobuf";
import type { Frame, Instant } from "../proto/messages_pb";
import {
  type Energy,
  Force_Kind,
  type Hand,
  HandSchema,
  LatchSchema,
  type PieceReadings,
  type Readings,
} from "../proto/readings_pb";
import type { Scene, Vec } from "../proto/scene_pb";
import type { PieceState, RopeState, Slack, Snapshot, Timing } from "../proto/snapshot_pb";
import { BitReader, Predictor } from "./predictor";

export const DELTA_FORMAT = 3;

const FORCE_KINDS = Object.values(Force_Kind).filter((kind) => typeof kind !== "string");

type Scale = (steps: number) => number;
const linear =
  (stepsPerUnit: number): Scale =>
  (steps) =>
    steps / stepsPerUnit;
const relative =
  (unit: number, parts: number): Scale =>
  (steps) =>
    Math.sinh(steps / parts) * unit;

const metres = linear(4000);
const radians = linear(4000);
const speed = linear(2000);
const spin = linear(200);
const stretch = linear(100_000);
const seconds = linear(1e6);
const cordMetres = linear(1000);
const cordSpeed = linear(2);
const newtons = relative(0.5, 4000);
const newtonMetres = relative(0.01, 4000);
const joules = relative(0.1, 100_000);
const seldomChanged = relative(1e-12, 1e6);

// Messages are written out rather than made by create(), which costs far more than decoding them.
class Walk {
  constructor(
    private readonly bits: BitReader,
    private readonly predictor: Predictor,
  ) {}

  frame(scene: Scene, step: bigint): { snapshot: Snapshot; readings: Readings; hands: Hand[] } {
    const snapshot: Snapshot = {
      $typeName: "ropelab.proto.Snapshot",
      scene,
      step,
      pieces: [],
      thermal: 0,
      work: 0,
    };
    const readings: Readings = { $typeName: "ropelab.proto.Readings", pieces: [], jams: [] };
    this.predictor.startFrame();
    for (const { id } of scene.equipment) {
      const state = this.bodies(id);
      if (this.flag()) state.rope = this.rope();
      snapshot.pieces.push(state);
      readings.pieces.push(this.pieceReadings(id));
    }
    this.predictor.startTrack();
    if (!scene.rules?.hidden.length || this.flag()) readings.energy = this.energy();
    const hands = this.integer();
    readings.jams = this.list(() => ({
      $typeName: "ropelab.proto.Jam",
      conflict: this.texts(),
      stopped: this.texts(),
    }));
    return { snapshot, readings, hands: Array.from({ length: hands }, () => this.hand()) };
  }

  ledger(snapshot: Snapshot, { energy }: Readings): void {
    this.predictor.startFrame();
    this.predictor.startTrack();
    if (energy) this.addLedger(energy);
    snapshot.thermal = energy?.thermal ?? 0;
    snapshot.work = energy?.work ?? 0;
  }

  /** What format 3 adds. Returns the number of instants. */
  additions(snapshot: Snapshot, readings: Readings): number {
    this.predictor.startFrame();
    snapshot.pieces.forEach((state, index) => {
      this.predictor.startTrack();
      if (this.flag()) state.timing = this.timing();
      for (let left = this.integer(); left > 0; left--) {
        readings.pieces[index]?.hefts.push({
          $typeName: "ropelab.proto.Heft",
          mass: this.real(seldomChanged),
          inertia: this.real(seldomChanged),
        });
      }
    });
    this.predictor.startTrack();
    return this.integer();
  }

  instant(frameStep: bigint): Instant {
    this.predictor.startFrame();
    this.predictor.startTrack();
    const step = frameStep - BigInt(this.integer());
    const [moved, read] = [this.integer(), this.integer()];
    const readings: Readings = { $typeName: "ropelab.proto.Readings", pieces: [], jams: [] };
    if (this.flag()) this.addLedger((readings.energy = this.energy()));
    const states = Array.from({ length: moved }, () => ({ ...this.bodies(""), id: this.text() }));
    readings.pieces = Array.from({ length: read }, () => {
      this.predictor.startTrack();
      return this.pieceReadings(this.text());
    });
    return { $typeName: "ropelab.proto.Instant", step, states, readings };
  }

  private energy(): Energy {
    return {
      $typeName: "ropelab.proto.Energy",
      kinetic: this.real(joules),
      gravitational: this.real(joules),
      spring: this.real(joules),
    };
  }

  private addLedger(energy: Energy): void {
    if (!this.flag()) return;
    energy.thermal = this.real(joules);
    energy.work = this.real(joules);
  }

  private timing(): Timing {
    const seen: Timing = { $typeName: "ropelab.proto.Timing", count: this.integer(), blocked: this.flag() };
    if (this.flag()) seen.speed = this.real(seldomChanged);
    if (this.flag()) seen.brokenAt = this.real(seconds);
    if (this.flag()) seen.blockedFor = this.real(seldomChanged);
    if (this.flag()) seen.brokenBefore = this.real(seconds);
    if (this.flag()) seen.brokenEarlier = this.real(seconds);
    return seen;
  }

  private bodies(id: string): PieceState {
    this.predictor.startTrack();
    return {
      $typeName: "ropelab.proto.PieceState",
      id,
      bodies: this.list(() => ({
        $typeName: "ropelab.proto.BodyState",
        x: this.real(metres),
        y: this.real(metres),
        angle: this.real(radians),
        vx: this.real(speed),
        vy: this.real(speed),
        omega: this.real(spin),
      })),
    };
  }

  private rope(): RopeState {
    const length = this.real(metres);
    const inFrontOf = this.texts();
    this.predictor.startTrack();
    const route: RopeState["route"] = this.list(() => ({
      $typeName: "ropelab.proto.Bend",
      piece: this.text(),
      corner: this.integer(),
      x: this.real(metres),
      y: this.real(metres),
      radius: this.real(stretch),
      arrive: this.real(radians),
      sweep: this.real(radians),
      along: this.real(metres),
      knot: this.flag(),
    }));
    this.predictor.startTrack();
    return {
      $typeName: "ropelab.proto.RopeState",
      length,
      inFrontOf,
      route,
      slack: this.list(() => this.slack()),
    };
  }

  private slack(): Slack {
    const slack: Slack = { $typeName: "ropelab.proto.Slack", along: [], x: [], y: [], vx: [], vy: [] };
    const along = this.series(cordMetres);
    const [x, y] = [this.series(cordMetres), this.series(cordMetres)];
    for (let points = this.integer(); points > 0; points--) {
      slack.along.push(along());
      slack.x.push(x());
      slack.y.push(y());
      slack.vx.push(this.real(cordSpeed));
      slack.vy.push(this.real(cordSpeed));
    }
    return slack;
  }

  private pieceReadings(id: string): PieceReadings {
    this.predictor.startTrack();
    const piece: PieceReadings = {
      $typeName: "ropelab.proto.PieceReadings",
      id,
      strands: [],
      forces: [],
      hefts: [],
    };
    const tension = this.series(newtons);
    if (this.flag()) piece.force = this.real(newtons);
    if (this.flag()) piece.torque = this.real(newtonMetres);
    if (this.flag()) piece.work = this.real(joules);
    if (this.flag()) piece.tensionA = tension();
    if (this.flag()) piece.tensionB = tension();
    if (this.flag()) piece.stretch = this.real(stretch);
    if (this.flag()) piece.jammed = this.flag();
    piece.strands = this.list(() => ({
      $typeName: "ropelab.proto.Strand",
      from: this.vec(cordMetres),
      to: this.vec(cordMetres),
      tension: tension(),
    }));
    piece.forces = this.list(() => ({
      $typeName: "ropelab.proto.Force",
      kind: FORCE_KINDS[this.integer()] ?? Force_Kind.HOOK,
      at: this.vec(cordMetres),
      force: this.vec(newtons),
    }));
    return piece;
  }

  private hand(): Hand {
    this.predictor.startTrack();
    const hand = create(HandSchema, { seat: this.integer(), piece: this.text(), target: this.vec(metres) });
    if (!hand.piece) return hand;
    hand.grip = this.vec(metres);
    hand.force = this.vec(newtons);
    hand.work = this.real(joules);
    hand.carrying = this.flag();
    hand.body = this.integer();
    hand.local = this.vec(stretch);
    hand.along = this.real(metres);
    if (this.flag()) {
      const connection = { a: this.text(), b: this.text() };
      hand.latch = create(LatchSchema, { connection, at: this.vec(metres), refusal: this.text() });
    }
    return hand;
  }

  /** Values that are each given from the one before. */
  private series(scale: Scale): () => number {
    let steps = 0;
    return () => scale((steps += this.integer()));
  }

  private list<Item>(item: () => Item): Item[] {
    const items: Item[] = [];
    for (let left = this.integer(); left > 0; left--) items.push(item());
    return items;
  }

  private vec(scale: Scale): Vec {
    return { $typeName: "ropelab.proto.Vec", x: this.real(scale), y: this.real(scale) };
  }

  private texts = (): string[] => this.list(this.text);
  private text = (): string => this.predictor.text(this.bits);
  private real = (scale: Scale): number => scale(this.integer());
  private flag = (): boolean => this.integer() !== 0;
  private integer = (): number => this.predictor.integer(this.bits);
}

/** Give it every frame in order. One that holds a delta comes back as one that holds a snapshot. */
export class DeltaReader {
  private scene?: Scene;
  /** For the state, the ledger, the additions and the instants, as far as the format has them. */
  private predictors: Predictor[] = [];

  expand(frame: Frame): Frame {
    if (frame.state.case === "snapshot") this.scene = frame.state.value.scene;
    if (frame.state.case !== "delta") return frame;
    const bytes = frame.state.value;
    const bits = new BitReader(bytes);
    if (bits.bit()) {
      const parts = bytes[bytes.length - 1] ? 1 : bytes[bytes.length - 2] ? 2 : 4;
      this.predictors = Array.from({ length: parts }, () => new Predictor());
    }
    const [state, ledger, additions, quick] = this.predictors.map((each) => new Walk(bits, each));
    if (!this.scene || !state) throw new RangeError("A frame's delta follows one that never came.");
    const { snapshot, readings, hands } = state.frame(this.scene, frame.step);
    ledger?.ledger(snapshot, readings);
    const length = additions?.additions(snapshot, readings) ?? 0;
    const instants = quick ? Array.from({ length }, () => quick.instant(frame.step)) : [];
    return { ...frame, state: { case: "snapshot", value: snapshot }, readings, hands, instants };
  }
}
