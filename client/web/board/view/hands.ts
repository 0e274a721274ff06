import { type Point, distance } from "../../base/geometry";
import { t } from "../../base/text";
import { seatColour } from "../../drawing/palette";
import type { Pen } from "../../drawing/pen";
import type { ShownHand } from "../../model/moment";
import { nameOfPort, pieceOfPort, titleIn } from "../../model/part";
import { inPeoplesWords } from "../../model/refusals";
import { retold } from "../../net/phrases";
import { Role } from "../../proto/messages_pb";
import type { Latch } from "../../proto/readings_pb";
import type { Scene } from "../../proto/scene_pb";
import type { Overlay } from "../bench_feature";
import type { BenchSession } from "../bench_session";

const ARROW: readonly Point[] = [
  { x: 0, y: 0 },
  { x: 16, y: 9 },
  { x: 9, y: 11 },
  { x: 5, y: 18 },
];

function promiseOf({ connection }: Latch, scene: Scene): string {
  const { a = "", b = "" } = connection ?? {};
  const other = titleIn(scene, pieceOfPort(b));
  if (nameOfPort(a) === "teeth") return t("board.latch.mesh", { other });
  if (nameOfPort(a) === "shaft") return t("board.latch.shaft", { other });
  if ([a, b].map(nameOfPort).includes("slide")) return t("board.latch.slide", { other });
  return nameOfPort(b) === "rim" ? t("board.latch.wind", { other }) : t("board.latch.hook", { other });
}

/** The glow of a port that is about to be connected. */
export function drawGlow(pen: Pen, at: Point, colour: string): void {
  pen.faded(0.25, () => pen.disc(at, 18 * pen.px, colour));
  pen.disc(at, 10 * pen.px, undefined, colour, 2.5);
}

function drawLatch(pen: Pen, latch: Latch, scene: Scene, inWords: boolean): void {
  const { accent, danger, onAccent } = pen.colours;
  if (!latch.at) return;
  const colour = latch.refusal ? danger : accent;
  drawGlow(pen, latch.at, colour);
  if (!inWords) return;
  pen.tag(inPeoplesWords(retold(latch.refusal), scene) || promiseOf(latch, scene), latch.at, {
    side: "above",
    gapPx: 28,
    background: colour,
    colour: onAccent,
  });
}

function drawGrip(pen: Pen, { grip, carrying }: ShownHand, target: Point, colour: string): void {
  if (!grip) return;
  if (!carrying && distance(grip, target) > 6 * pen.px) pen.dashed(() => pen.line([grip, target], colour, 2));
  pen.disc(grip, 5 * pen.px, colour, pen.colours.onSeat, 2);
}

/** A ring that the back row can follow. */
function drawSpot(pen: Pen, at: Point, colour: string): void {
  const radius = 1.7 * pen.textPx * pen.px;
  pen.faded(0.18, () => pen.disc(at, radius, colour));
  pen.disc(at, radius, undefined, colour, 3);
  pen.disc(at, radius / 6, colour, pen.colours.onSeat, 1.5);
}

/** Everybody's hands. One's own is drawn at the pointer itself, not where the server last saw it. */
export function hands({ lesson, source, pointer }: BenchSession): Overlay {
  return (pen, moment) => {
    for (const hand of moment.hands) {
      const own = hand.seat === source.ownSeat.value;
      const target = own ? (pointer.value?.at ?? hand.target) : hand.target;
      const colour = own ? pen.colours.accent : seatColour(hand.seat);
      if (!target) continue;
      if (hand.piece) drawGrip(pen, hand, target, colour);
      if (hand.latch) drawLatch(pen, hand.latch, moment.scene, own);
      if (own) continue;
      if (lesson.seats.value.some(({ id, role }) => id === hand.seat && role === Role.TEACHER)) {
        drawSpot(pen, target, pen.colours.danger);
        continue;
      }
      pen.inPixels(target, () => {
        pen.trace(ARROW);
        pen.ctx.closePath();
        pen.paint(colour, pen.colours.onSeat, 1.5 / pen.px);
      });
      if (!lesson.nicknameOf(hand.seat)) continue;
      const beside = { x: target.x + 8 * pen.px, y: target.y - 26 * pen.px };
      pen.tag(lesson.nicknameOf(hand.seat), beside, {
        side: "right",
        gapPx: 0,
        background: colour,
        colour: pen.colours.onSeat,
      });
    }
  };
}
