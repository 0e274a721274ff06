// A frame's delta, in format 1 or 2. shared/sync/delta.cpp writes it, in this same order.
import { create } from "@bufbuild/protobuf";
import type { Frame } from "../proto/messages_pb";
import {
  Force_Kind,
  type Hand,
  HandSchema,
  LatchSchema,
  type PieceReadings,
  type Readings,
} from "../proto/readings_pb";
import type { Scene, Vec } from "../proto/scene_pb";
import type { PieceState, RopeState, Slack, Snapshot } from "../proto/snapshot_pb";
import { BitReader, Predictor } from "./predictor";

export const DELTA_FORMAT = 2;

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
const cordMetres = linear(1000);
const cordSpeed = linear(2);
const newtons = relative(0.5, 4000);
const newtonMetres = relative(0.01, 4000);
const joules = relative(0.1, 100_000);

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
      snapshot.pieces.push(this.state(id));
      readings.pieces.push(this.pieceReadings(id));
    }
    this.predictor.startTrack();
    if (!scene.rules?.hidden.length || this.flag()) {
      readings.energy = {
        $typeName: "ropelab.proto.Energy",
        kinetic: this.real(joules),
        gravitational: this.real(joules),
        spring: this.real(joules),
      };
    }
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
    if (!energy || !this.flag()) return;
    snapshot.thermal = energy.thermal = this.real(joules);
    snapshot.work = energy.work = this.real(joules);
  }

  private state(id: string): PieceState {
    this.predictor.startTrack();
    const piece: PieceState = {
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
    if (this.flag()) piece.rope = this.rope();
    return piece;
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
    const piece: PieceReadings = { $typeName: "ropelab.proto.PieceReadings", id, strands: [], forces: [] };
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
  private predictor?: Predictor;
  /** None in format 1. */
  private ledger?: Predictor;

  expand(frame: Frame): Frame {
    if (frame.state.case === "snapshot") this.scene = frame.state.value.scene;
    if (frame.state.case !== "delta") return frame;
    const bytes = frame.state.value;
    const bits = new BitReader(bytes);
    if (bits.bit()) {
      this.predictor = new Predictor();
      this.ledger = bytes[bytes.length - 1] === 0 ? new Predictor() : undefined;
    }
    if (!this.scene || !this.predictor) throw new RangeError("A frame's delta follows one that never came.");
    const { snapshot, readings, hands } = new Walk(bits, this.predictor).frame(this.scene, frame.step);
    if (this.ledger) new Walk(bits, this.ledger).ledger(snapshot, readings);
    return { ...frame, state: { case: "snapshot", value: snapshot }, readings, hands };
  }
}
