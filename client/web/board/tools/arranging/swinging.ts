// A pendulum that is drawn aside shows its angle from the vertical, and stops at round ones.
import { type Point, TURN, distance, heading, polar, shortest } from "../../../base/geometry";
import { DEGREE, roundTo } from "../../../base/rounding";
import type { Pen } from "../../../drawing/pen";
import type { Moment } from "../../../model/moment";
import { type Part, pieceOfPort, tiedTo } from "../../../model/part";
import { Trait, is } from "../../../model/schema";
import type { Touch } from "../../bench_feature";
import type { BenchSession } from "../../bench_session";
import { isFromAbove } from "../../view/extent";
import { connectionsOf } from "../piece_actions";
import { assemblyOf } from "./moving";

const DOWN = -TURN / 4;
/** A cord that spans this share of its length is straight enough to have an angle. */
const TAUT = 0.995;
const CATCH_PX = 6;
/** Any more, and the degrees beside a multiple of 5 could not be reached. */
const MOST_CAUGHT_DEG = 0.85;
const ARC_PX = 90;

interface Swing {
  readonly pivot: Point;
  /** The cord's other end. */
  readonly end: Point;
  readonly length: number;
}

/** Of a part that hangs, with whatever is hooked on it, by one cord straight from something fixed. */
function swingOf({ scene, parts }: Moment, id: string): Swing | undefined {
  const partOf = (of: string | undefined): Part | undefined => parts.find((part) => part.id === of);
  const isMounted = (part?: Part): boolean => part !== undefined && is(part.piece, Trait.MOUNTED);
  const bob = assemblyOf(scene, id);
  const ties = [...bob]
    .flatMap((member) => connectionsOf(scene, member).flatMap(({ a, b }) => [a, b]))
    .filter((port) => !bob.has(pieceOfPort(port)));
  const [tie = "", second] = ties;
  const { id: cordId, cord } = partOf(pieceOfPort(tie)) ?? {};
  if (second || cord?.route.length !== 2 || isFromAbove(scene) || [...bob].map(partOf).some(isMounted))
    return undefined;
  const hangsByB = tie.endsWith(".b");
  const [pivot, end] = hangsByB ? cord.route : [...cord.route].reverse();
  const isHeld = isMounted(partOf(tiedTo(scene, `${cordId}.${hangsByB ? "a" : "b"}`)));
  return isHeld && pivot && end ? { pivot, end, length: cord.route[1]?.along ?? 0 } : undefined;
}

const isTaut = ({ pivot, end, length }: Swing): boolean => distance(pivot, end) > TAUT * length;
const angleOf = ({ pivot, end }: Swing): number => shortest(heading(pivot, end) - DOWN);

/** For a hand that takes a pendulum at `grip`: where it must be for a round angle. */
export function swinging(
  { moment, camera }: BenchSession,
  part: Part,
  grip: Point,
): ((touch: Touch) => Point) | undefined {
  const swing = moment && swingOf(moment, part.id);
  if (!swing || !isTaut(swing)) return undefined;
  const { pivot } = swing;
  const arm = distance(pivot, grip);
  const lead = heading(pivot, grip) - angleOf(swing);
  return ({ at, reach }) => {
    const away = distance(pivot, at);
    // Well inside its circle, it is being lifted.
    if (away < arm - 2 * reach) return at;
    const degrees = shortest(heading(pivot, at) - lead) / DEGREE;
    const caught = Math.min(CATCH_PX / camera.view.peek().scale / away / DEGREE, MOST_CAUGHT_DEG);
    const round = roundTo(degrees, Math.abs(roundTo(degrees, 5) - degrees) < caught ? 5 : 1);
    return polar(pivot, Math.max(away, arm), lead + round * DEGREE);
  };
}

export function drawSwings(pen: Pen, moment: Moment): void {
  const { accent, onAccent } = pen.colours;
  for (const { piece } of moment.hands) {
    const swing = piece ? swingOf(moment, piece) : undefined;
    if (!swing || !isTaut(swing)) continue;
    const { pivot, length } = swing;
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
