// A pendulum that is drawn aside shows its angle from the vertical, and stops at round ones.
import { type Point, TURN, distance, heading, polar, shortest } from "../../../base/geometry";
import { DEGREE, roundTo } from "../../../base/rounding";
import type { Pen } from "../../../drawing/pen";
import { isElastic, isFixed } from "../../../equipment/catalogue";
import type { Moment } from "../../../model/moment";
import { type Part, nameOfPort, pieceOfPort, tiedTo } from "../../../model/part";
import { Trait, is } from "../../../model/schema";
import type { Touch } from "../../bench_feature";
import type { BenchSession } from "../../bench_session";
import { isFromAbove } from "../../view/extent";
import { spotsOf } from "../catching";
import { assemblyOf } from "./moving";

const DOWN = -TURN / 4;
/** A cord that spans this share of its length is straight enough to have an angle. */
const TAUT = 0.995;
const CATCH_PX = 6;
/** Any more, and the degrees beside a multiple of 5 could not be reached. */
const MOST_CAUGHT_DEG = 0.85;
const ARC_PX = 90;
/** As on the server: a cord stays taut until the hand is a quarter of the way up it. */
const LIFTED = 0.75;
const LEAST_ARM = 0.05;

interface Swing {
  readonly pivot: Point;
  /** The cord's other end, or the centre of what is hinged. */
  readonly end: Point;
  /** It hangs by a cord that keeps its length. */
  readonly isTethered?: boolean;
}

const partIn = ({ parts }: Moment, id: string | undefined): Part | undefined =>
  parts.find((part) => part.id === id);
const isMounted = (part?: Part): boolean => part !== undefined && is(part.piece, Trait.MOUNTED);

/** `tie` is an end of what may be a taut cord, straight from a mount. */
function onCord(moment: Moment, tie: string): Swing | undefined {
  const part = partIn(moment, pieceOfPort(tie));
  const [a, b, more] = part?.cord?.route ?? [];
  if (!part || !a || !b || more || distance(a, b) < TAUT * b.along) return undefined;
  const [pivot, end, top] = nameOfPort(tie) === "b" ? [a, b, "a"] : [b, a, "b"];
  const isHeld = isMounted(partIn(moment, tiedTo(moment.scene, `${part.id}.${top}`)));
  return isHeld ? { pivot, end, isTethered: !isElastic(part.piece) } : undefined;
}

/** `own` is the port by which a part is joined to the port `held` of a mount. */
function onHinge(moment: Moment, own: string, held: string): Swing | undefined {
  const [part, mount] = [own, held].map((port) => partIn(moment, pieceOfPort(port)));
  const isClamp = (of: Part, port: string): boolean =>
    of.piece.points.some(({ name, clamp }) => clamp && name === nameOfPort(port));
  if (!part || !mount || !isFixed(mount.piece) || isClamp(part, own) || isClamp(mount, held))
    return undefined;
  const pivot = spotsOf(mount).find(({ port }) => port === held)?.at;
  return pivot && distance(pivot, part.pose) > LEAST_ARM ? { pivot, end: part.pose } : undefined;
}

/** Of a part that hangs, with whatever is hooked on it, by just one cord or hinge. */
function swingOf(moment: Moment, id: string): Swing | undefined {
  const { scene } = moment;
  const bob = [...assemblyOf(scene, id)].filter((member) => !isMounted(partIn(moment, member)));
  if (!bob.includes(id) || isFromAbove(scene)) return undefined;
  const [joint, second] = scene.connections
    .flatMap(({ a, b }) => [[a, b] as const, [b, a] as const])
    .filter(([own, other]) => bob.includes(pieceOfPort(own)) && !bob.includes(pieceOfPort(other)));
  if (!joint || second) return undefined;
  return isMounted(partIn(moment, pieceOfPort(joint[1])))
    ? onHinge(moment, ...joint)
    : onCord(moment, joint[1]);
}

const angleOf = ({ pivot, end }: Swing): number => shortest(heading(pivot, end) - DOWN);

/** For a hand that takes a pendulum at `grip`: where it must be for a round angle. */
export function swinging(
  { moment, camera }: BenchSession,
  part: Part,
  grip: Point,
): ((touch: Touch) => Point) | undefined {
  const swing = moment && swingOf(moment, part.id);
  if (!swing) return undefined;
  const { pivot, isTethered } = swing;
  const arm = distance(pivot, grip);
  const lead = heading(pivot, grip) - angleOf(swing);
  return ({ at }) => {
    const away = distance(pivot, at);
    if (away < LIFTED * arm) return at;
    const degrees = shortest(heading(pivot, at) - lead) / DEGREE;
    const caught = Math.min(CATCH_PX / camera.view.peek().scale / away / DEGREE, MOST_CAUGHT_DEG);
    const round = roundTo(degrees, Math.abs(roundTo(degrees, 5) - degrees) < caught ? 5 : 1);
    return polar(pivot, isTethered ? arm : away, lead + round * DEGREE);
  };
}

export function drawSwings(pen: Pen, moment: Moment): void {
  const { accent, onAccent } = pen.colours;
  for (const { piece } of moment.hands) {
    const swing = piece ? swingOf(moment, piece) : undefined;
    if (!swing) continue;
    const { pivot, end } = swing;
    const length = distance(pivot, end);
    const angle = angleOf(swing);
    const radius = Math.min(0.7 * length, ARC_PX * pen.px);
    pen.dashed(() => pen.line([pivot, polar(pivot, length, DOWN)], accent, 1.5));
    pen.arc(pivot, radius, DOWN + Math.min(angle, 0), DOWN + Math.max(angle, 0), accent, 2.5);
    pen.ctx.lineTo(pivot.x, pivot.y);
    pen.faded(0.15, () => pen.paint(accent));
    pen.tag(`${Math.round(Math.abs(angle) / DEGREE)}°`, polar(pivot, radius, DOWN), {
      side: angle > 0 ? "left" : "right",
      background: accent,
      colour: onAccent,
    });
  }
}
