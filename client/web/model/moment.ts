import { type Point, type Pose, between, mix } from "../base/geometry";
import type { BenchFrame } from "../net/frame";
import type { Hand, Readings } from "../proto/readings_pb";
import type { Scene } from "../proto/scene_pb";
import { cordBlend, cordOf } from "./cord";
import { type Part, partOf, partsOf } from "./part";

export interface ShownHand extends Pick<Hand, "seat" | "piece" | "latch" | "carrying"> {
  readonly target?: Point;
  readonly grip?: Point;
}

/** What the screen shows: the bench between two frames. */
export interface Moment {
  readonly scene: Scene;
  /** In the order of the scene's equipment. */
  readonly parts: readonly Part[];
  readonly hands: readonly ShownHand[];
  /** Readings are never blended. They are `to`'s. */
  readonly readings: Readings;
  readonly from: BenchFrame;
  readonly to: BenchFrame;
  /** The share of the way from `from` to `to`. */
  readonly share: number;
}

export function momentOf(frame: BenchFrame): Moment {
  const { scene, snapshot, hands, readings } = frame;
  return { scene, parts: partsOf(snapshot, scene), hands, readings, from: frame, to: frame, share: 1 };
}

const blendPose = (a: Pose, b: Pose, t: number): Pose => ({
  x: mix(a.x, b.x, t),
  y: mix(a.y, b.y, t),
  angle: mix(a.angle, b.angle, t),
});

function blendHand(before: Hand | undefined, hand: Hand, t: number): ShownHand {
  const glide = (a?: Point, b?: Point): Point | undefined => (a && b ? between(a, b, t) : b);
  return {
    ...hand,
    target: glide(before?.target, hand.target),
    grip: glide(before?.piece === hand.piece ? before.grip : undefined, hand.grip),
  };
}

/** Prepares once what every moment between two frames shares. */
export function momentBlend(from: BenchFrame, to: BenchFrame): (share: number) => Moment {
  const earlier = new Map(from.snapshot.pieces.map((state) => [state.id, state]));
  const parts = to.scene.equipment.map((piece, index): ((t: number) => Part) => {
    const { bodies = [], rope } = to.snapshot.pieces[index] ?? {};
    const before = earlier.get(piece.id);
    if (rope) {
      const blend = before?.rope && before.rope !== rope ? cordBlend(before.rope, rope) : undefined;
      if (blend) return (t) => partOf(piece, bodies, blend(t));
      const still = partOf(piece, bodies, cordOf(rope));
      return () => still;
    }
    return (t) =>
      partOf(
        piece,
        bodies.map((body, number) => blendPose(before?.bodies[number] ?? body, body, t)),
      );
  });
  const hands = new Map(from.hands.map((hand) => [hand.seat, hand]));
  return (share) => ({
    scene: to.scene,
    parts: parts.map((part) => part(share)),
    hands: to.hands.map((hand) => blendHand(hands.get(hand.seat), hand, share)),
    readings: to.readings,
    from,
    to,
    share,
  });
}
