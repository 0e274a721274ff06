// The handle that turns what is selected.
import { signal } from "@preact/signals";
import {
  type Point,
  type Pose,
  ORIGIN,
  TURN,
  boundsOf,
  contains,
  distance,
  distanceTo,
  heading,
  localTo,
  middleOf,
  nearestIn,
  polar,
  shortest,
  spanOf,
  subtract,
} from "../../../base/geometry";
import { DEGREE, asTyped, gentleAngle, roundTo } from "../../../base/rounding";
import { t } from "../../../base/text";
import type { Pen } from "../../../drawing/pen";
import { canTurn, frameOf, isFixed, outlineOf } from "../../../equipment/catalogue";
import { faceOf } from "../../../equipment/shapes";
import { type Part, titleOf } from "../../../model/part";
import type { Gesture, Instrument, Touch } from "../../bench_feature";
import type { BenchSession } from "../../bench_session";
import { connectionsOf, pivotOf } from "../piece_actions";
import { seatOf } from "../seating";
import { isDrag, nearest } from "../touches";
import { movable, movedPart, sendMove } from "./moving";

const KNOB_PX = 11;
/** From the parts' edge to its middle, so that a finger on them is not on it. */
const STALK_PX = 44;
/** A finger's reach. It keeps as far from other parts, if it can. */
const CLEAR_PX = 22;
/** The selection's bar covers this much of the board's foot. */
const BAR_PX = 80;
const SURFACE_REACH_PX = 24;
const SURFACE_CATCH = 5 * DEGREE;
/** Where it may stand, from straight above the parts, the best first. */
const SIDES = [0, -1, 1, -2, 2, -3, 3, 4].map((eighths) => (eighths * TURN) / 8 + TURN / 4);

interface Knob {
  readonly parts: readonly Part[];
  /** With the angle of a single part. */
  readonly pivot: Pose;
  readonly at: Point;
}

interface Turn {
  readonly pivot: Point;
  readonly at: Point;
  readonly words: string;
}

function knobOf(bench: BenchSession): Knob | undefined {
  const { source, camera, moment, draft } = bench;
  if (draft.value || (source.playing.value && !bench.selectedPieces.value.every(isFixed))) return undefined;
  const parts = movable(bench);
  const [first, second] = parts;
  if (!moment || !first || !(second ?? canTurn(first.piece))) return undefined;
  const view = camera.view.value;
  const px = 1 / view.scale;
  const pivot = second ? { ...pivotOf(parts), angle: 0 } : frameOf(first);
  const outlines = parts.map(outlineOf);
  const onSide = (side: number): Point => {
    const frame = { ...pivot, angle: pivot.angle + side };
    const seen = outlines.map(({ points, radius }) => ({
      radius,
      points: points.map((at) => localTo(frame, at)),
    }));
    return polar(pivot, Math.max(boundsOf(seen)?.right ?? 0, 0) + STALK_PX * px, frame.angle);
  };
  const [margin, { left, right, bottom, top }] = [CLEAR_PX * px, view.box];
  const room = {
    left: left + margin,
    right: right - margin,
    bottom: bottom + BAR_PX * px,
    top: top - margin,
  };
  const inSight = SIDES.map(onSide).filter((at) => contains(room, at));
  // What is loose would chase it about while the bench plays.
  const others = moment.parts.filter(({ piece }) => !source.playing.value || isFixed(piece));
  const isClear = (at: Point): boolean => others.every((part) => distanceTo(outlineOf(part), at) > margin);
  const at = inSight.find(isClear) ?? inSight[0] ?? nearestIn(room, onSide(TURN / 4));
  return { parts, pivot, at };
}

/** The face that a part lies on or hovers over. */
function surfaceUnder(
  part: Part,
  parts: readonly Part[],
  px: number,
): { face: Pose; other: Part } | undefined {
  const box = boundsOf([outlineOf(part)]);
  const faces = parts.flatMap((other) => {
    const face = other.id === part.id ? undefined : faceOf(other, part.pose);
    return face && localTo(face, part.pose).y > 0 ? { face, other } : [];
  });
  return nearest(
    faces,
    ({ face }) => distance(face, part.pose),
    (box ? spanOf(box) / 2 : 0) + SURFACE_REACH_PX * px,
  );
}

function drawKnob(pen: Pen, at: Point, isLit: boolean): void {
  const { accent, surface, onAccent } = pen.colours;
  const [radius, ink] = [KNOB_PX * pen.px, isLit ? onAccent : accent];
  pen.disc(at, radius, isLit ? accent : surface, accent, 2);
  pen.arc(at, radius / 2, -2.6, 1.7, ink, 2);
  const tip = polar(at, radius / 2, 1.7);
  pen.polygon(
    [0, 1, 2].map((corner) => polar(tip, 0.36 * radius, 3.4 + (corner * TURN) / 3)),
    ink,
  );
}

export function turning(bench: BenchSession): Instrument {
  const turn = signal<Turn | undefined>(undefined);
  const knobAt = ({ at, reach }: Touch, knob = knobOf(bench)): Knob | undefined =>
    knob && distance(knob.at, at) <= Math.max(reach, KNOB_PX / bench.camera.view.peek().scale)
      ? knob
      : undefined;

  const drag = ({ parts, pivot, at }: Knob, start: Touch): Gesture => {
    const { moment, camera, moved } = bench;
    const px = 1 / camera.view.peek().scale;
    const only = parts.length === 1 ? parts[0] : undefined;
    const surface = only && moment && surfaceUnder(only, moment.parts, px);
    const isFree = only && connectionsOf(moment?.scene, only.id).length === 0;
    let made: { angle: number; to?: Point; snap: boolean } | undefined;
    const stop = (): void => void (turn.value = undefined);
    return {
      move(touch) {
        if (!made && !isDrag(start, touch)) return;
        const wanted = shortest(pivot.angle + heading(pivot, touch.at) - heading(pivot, start.at));
        // Any of its four sides may lie on the face.
        const flat = surface && asTyped(surface.face.angle) + roundTo(wanted - surface.face.angle, TURN / 4);
        const isFlat = flat !== undefined && Math.abs(flat - wanted) < SURFACE_CATCH;
        const angle = isFlat ? shortest(flat) : gentleAngle(wanted, distance(pivot, touch.at) / px);
        const turned = parts.map((part) => movedPart(part, ORIGIN, angle - pivot.angle, pivot));
        const [part] = turned;
        const reach = SURFACE_REACH_PX * px;
        const seat =
          isFree && surface && part && seatOf([surface.other], part, { at: part.pose, reach }, false);
        made = { angle, to: seat ? { x: seat.x, y: seat.y } : undefined, snap: isFlat && Boolean(seat) };
        moved.value = seat ? [movedPart(part, subtract(seat, part.pose))] : turned;
        const degrees = roundTo(angle / DEGREE, 0.1);
        turn.value = {
          pivot,
          at: polar(pivot, distance(pivot, touch.at), heading(pivot, at) + angle - pivot.angle),
          words:
            isFlat && surface
              ? t("board.arrange.flat", { degrees, other: titleOf(surface.other.piece) })
              : `${degrees}°`,
        };
      },
      end() {
        stop();
        if (!made || Math.abs(shortest(made.angle - pivot.angle)) < 0.02 * DEGREE)
          return void (moved.value = []);
        const degrees = roundTo(made.angle / DEGREE, 1e-6);
        void sendMove(
          bench,
          only
            ? { case: "move", value: { piece: only.id, angleDeg: degrees, to: made.to, snap: made.snap } }
            : {
                case: "moveTogether",
                value: { pieces: parts.map(({ id }) => id), turnDeg: degrees, about: pivot },
              },
        );
      },
      cancel() {
        stop();
        moved.value = [];
      },
    };
  };

  return {
    press(touch) {
      const knob = touch.adds || bench.picking.peek() ? undefined : knobAt(touch);
      return knob && drag(knob, touch);
    },
    cursor: (touch) => knobAt(touch) && "grab",
    stops: () => [knobOf(bench)?.at ?? []].flat(),
    draw(pen) {
      const { accent, onAccent } = pen.colours;
      if (turn.value) {
        const { pivot, at, words } = turn.value;
        pen.dashed(() => pen.line([pivot, at], accent, 1.5));
        pen.disc(pivot, 3 * pen.px, accent);
        drawKnob(pen, at, true);
        pen.tag(words, nearestIn(pen.sight, at), {
          side: "above",
          gapPx: 28,
          background: accent,
          colour: onAccent,
        });
        return;
      }
      const knob = bench.picking.value ? undefined : knobOf(bench);
      const isLit = knob && bench.pointer.value && knobAt(bench.pointer.value, knob);
      if (!knob || (bench.gesture.value && !isLit)) return;
      // It shows what the handle belongs to.
      const box = knob.parts.length > 1 ? boundsOf(knob.parts.map(outlineOf)) : undefined;
      if (box) {
        const margin = 16 * pen.px;
        pen.slab(middleOf(box), box.right - box.left + margin, box.top - box.bottom + margin, 0);
        pen.faded(0.6, () => pen.dashed(() => pen.paint(undefined, accent, 1)));
      }
      pen.line([knob.at, polar(knob.at, (STALK_PX - 8) * pen.px, heading(knob.at, knob.pivot))], accent, 1.5);
      drawKnob(pen, knob.at, isLit !== undefined);
    },
  };
}
