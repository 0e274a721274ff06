// What a dragged end catches on: a port or a rail, which it is then joined to, or a face that it rests against.
import {
  type Point,
  between,
  distance,
  distanceTo,
  nearestOnSegment,
  pairs,
  place,
} from "../../base/geometry";
import { t } from "../../base/text";
import type { Pen } from "../../drawing/pen";
import { isFixed, outlineOf, portsOf, rubs } from "../../equipment/catalogue";
import type { Aim, Catch } from "../../equipment/shaper";
import { axisOf, faceOf } from "../../equipment/shapes";
import type { Moment } from "../../model/moment";
import { type Part, pieceOfPort, titleIn } from "../../model/part";
import { Trait, is } from "../../model/schema";
import { Rules_Tool } from "../../proto/scene_pb";
import type { Touch } from "../bench_feature";
import type { BenchSession } from "../bench_session";
import { may } from "../rules/may";
import { isFromAbove } from "../view/extent";
import { drawGlow } from "../view/hands";
import { connectionsOf } from "./piece_actions";
import { nearest } from "./touches";

/** These are no places. */
const NOT_POINTS = ["teeth", "shaft", "rim", "slide"];

/** A port as "piece.port", and where it is. */
export interface Spot {
  readonly port: string;
  readonly at: Point;
}

export interface Caught extends Aim {
  /** An end's own port, and the one that it is to be joined to. */
  readonly join?: { readonly own: string; readonly other: string; readonly title: string };
}

export function slotOf(part: Part, near: Point): Spot | undefined {
  const axis = axisOf(part);
  return axis?.port === "slide"
    ? { port: `${part.id}.slide`, at: nearestOnSegment(near, ...axis.ends) }
    : undefined;
}

/** Its ports that stay at one place on it. */
export function spotsOf(part: Part): Spot[] {
  return Object.entries(portsOf(part))
    .filter(([name]) => !NOT_POINTS.includes(name))
    .map(([name, at]) => ({ port: `${part.id}.${name}`, at }));
}

/** Where the middle of a disc lies that touches a part, nearest to a point. */
function restAgainst(part: Part, point: Point, clearance: number): Point | undefined {
  const outline = outlineOf(part);
  const { points, radius, solid } = outline;
  const face = solid ? undefined : faceOf(part, point);
  if (face) return place(face, 0, clearance);
  const edges = pairs([...points, ...(solid ? points.slice(0, 1) : points.slice(-1))]);
  const onEdges = edges.map(([a, b]) => nearestOnSegment(point, a, b));
  const edge = nearest(onEdges, (each) => distance(each, point), Infinity);
  if (!edge || distance(edge, point) === 0) return undefined;
  const outwards = solid && distanceTo({ ...outline, radius: 0 }, point) === 0 ? -1 : 1;
  return between(edge, point, (outwards * (radius + clearance)) / distance(edge, point));
}

function restsNear({ parts, scene }: Moment, own: string, at: Point, clearance: number): Point[] {
  const solids = parts.filter(({ id, piece }) => id !== own && rubs(piece) && isFixed(piece));
  // What is dragged under the floor stays on it.
  const floor = isFromAbove(scene) ? [] : [{ x: at.x, y: clearance }];
  return [...floor, ...solids.flatMap((part) => restAgainst(part, at, clearance) ?? [])];
}

/** `own` is the id of the piece whose end it is. */
export function aimOf(bench: BenchSession, touch: Touch, catches: Catch = {}, own = ""): Caught {
  const { moment, lesson, camera } = bench;
  const { port, clearance } = catches;
  const px = 1 / camera.view.peek().scale;
  const isSunk = clearance !== undefined && !isFromAbove(moment?.scene) && touch.at.y < clearance;
  const at = isSunk ? { x: touch.at.x, y: clearance } : touch.at;
  if (!moment) return { at, px };

  const made = connectionsOf(moment.scene, own).flatMap(({ a, b }) => [a, b]);
  if (port && !made.includes(`${own}.${port}`) && may(lesson, Rules_Tool.HOOKS)) {
    const used = new Set(moment.scene.connections.flatMap(({ a, b }) => [a, b]));
    const others = moment.parts.filter(
      ({ id }) => id !== own && !made.some((each) => pieceOfPort(each) === id),
    );
    const spots = others.flatMap((part) =>
      spotsOf(part).filter((spot) => !(is(part.piece, Trait.FLEXIBLE) && used.has(spot.port))),
    );
    const slots = others.flatMap((part) => slotOf(part, at) ?? []);
    const gapOf = (spot: Spot): number => distance(spot.at, at);
    const spot = nearest(spots, gapOf, touch.reach) ?? nearest(slots, gapOf, touch.reach);
    if (spot)
      return {
        at: spot.at,
        px,
        caught: true,
        join: { own: port, other: spot.port, title: titleIn(moment.scene, pieceOfPort(spot.port)) },
      };
  }
  const rests = clearance === undefined ? [] : restsNear(moment, own, at, clearance);
  const rest = nearest(rests, (each) => distance(each, at), touch.reach);
  return rest ? { at: rest, px, caught: true } : { at, px };
}

/** Says what joint is about to be made there, clear of a finger. */
export function drawPromise(pen: Pen, at: Point, text: string): void {
  const { accent, onAccent } = pen.colours;
  drawGlow(pen, at, accent);
  pen.tag(text, at, { side: "above", gapPx: 28, background: accent, colour: onAccent });
}

export function drawCaught(pen: Pen, aim: Caught | undefined): void {
  if (!aim?.caught) return;
  if (aim.join) drawPromise(pen, aim.at, t("board.shaping.joins", { other: aim.join.title }));
  else pen.disc(aim.at, 5 * pen.px, pen.colours.accent);
}
