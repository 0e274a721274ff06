import { type Box, between, boundsOf, distance, middleOf, rectangle } from "../../base/geometry";
import { t } from "../../base/text";
import { withUnit } from "../../base/units";
import type { Overlay } from "../../board/bench_feature";
import type { Pen, TagStyle } from "../../drawing/pen";
import { kindOf, outlineOf } from "../../equipment/catalogue";
import { readOff } from "../../model/accuracy";
import type { Moment } from "../../model/moment";
import { type Part, tiedTo } from "../../model/part";
import type { Rulebook } from "../../model/rules";
import { Trait, is } from "../../model/schema";
import type { BenchFrame } from "../../net/frame";
import { Force_Kind, type PieceReadings } from "../../proto/readings_pb";
import type { Kit } from "../kit";
import { formatReading } from "../numbers/format";
import { sizeOf } from "../readings/forces";
import type { Recorder } from "../readings/recorder";

const SHORTEST_STRAND_PX = 16;
const LEAST_TORQUE = 5e-5;

const asTension = ({ colours }: Pen): TagStyle => ({
  colour: colours.forces[Force_Kind.TENSION],
  edged: true,
});

/** Each label lies on its strand. Neighbours in a tackle are close, so they take turns high and low. */
function labelStrands(pen: Pen, { id, strands }: PieceReadings, frame: BenchFrame): void {
  strands.forEach(({ from, to, tension }, index) => {
    if (!from || !to || distance(from, to) < SHORTEST_STRAND_PX * pen.px) return;
    const [low, high] = from.y < to.y ? [from, to] : [to, from];
    const at = between(low, high, strands.length < 3 || index % 2 === 0 ? 0.7 : 0.5);
    pen.tag(readOff(frame, `${id}.tension`, tension, "N", formatReading), at, asTension(pen));
  });
}

function labelSecretRope(pen: Pen, { cord }: Part): void {
  const [from, to] = cord?.points ?? [];
  if (from && to) pen.tag("? N", between(from, to, 0.5), asTension(pen));
}

const boxOf = (part: Part): Box =>
  boundsOf([outlineOf(part)]) ?? {
    left: part.pose.x,
    right: part.pose.x,
    bottom: part.pose.y,
    top: part.pose.y,
  };

/** Above the part; or below one whose load is above it. */
function tagPart(pen: Pen, text: string, part: Part, { scene, parts }: Moment): void {
  const { loadPort } = kindOf(part.piece);
  const loadId = loadPort && tiedTo(scene, `${part.id}.${loadPort}`);
  const load = parts.find(({ id }) => id === loadId);
  const below = load !== undefined && middleOf(boxOf(load)).y > part.pose.y;
  pen.tag(
    text,
    { x: part.pose.x, y: boxOf(part)[below ? "bottom" : "top"] },
    { side: below ? "below" : "above" },
  );
}

/** One plate under each axle, so that wheels on a shaft share theirs. A line leads to it from the wheel. */
function labelWheels(pen: Pen, { parts, readings, to }: Moment, recorder: Recorder): void {
  const { px, colours } = pen;
  const axles = new Map<string, { x: number; y: number; lines: Set<string> }>();
  parts.forEach((part, index) => {
    const { id, piece, pose } = part;
    const torque = readings.pieces[index]?.torque;
    const isWheel = is(piece, Trait.WHEEL);
    if (torque === undefined && !isWheel) return;
    const key = `${pose.x.toFixed(3)} ${pose.y.toFixed(3)}`;
    const axle = axles.get(key) ?? { x: pose.x, y: Infinity, lines: new Set<string>() };
    axles.set(key, axle);
    axle.y = Math.min(axle.y, boxOf(part).bottom);
    for (const unit of isWheel ? ["rpm", "turns"] : []) {
      const source = `${id}.${unit}`;
      axle.lines.add(
        recorder.reading(source) ? recorder.format(source, recorder.now(source), unit) : `? ${unit}`,
      );
    }
    if (!isWheel || Math.abs(torque ?? 0) > LEAST_TORQUE)
      axle.lines.add(readOff(to, `${id}.torque`, torque ?? 0, "N·m", formatReading));
  });

  const lineHeight = (pen.textPx + 4) * px;
  const width = pen.textWidthPx(withUnit("−00.00", "turns")) * px;
  const plates: { x: number; top: number; bottom: number; lines: string[] }[] = [];
  for (const { x, y, lines } of axles.values()) {
    const height = lines.size * lineHeight + 6 * px;
    let top = y - 10 * px;
    for (const other of [...plates].sort((a, b) => b.top - a.top)) {
      if (Math.abs(other.x - x) < width && other.bottom < top && other.top > top - height)
        top = other.bottom - 4 * px;
    }
    plates.push({ x, top, bottom: top - height, lines: [...lines] });
    pen.line(
      [
        { x, y },
        { x, y: top },
      ],
      colours.muted,
      1,
    );
  }
  for (const { x, top, bottom, lines } of plates) {
    pen.reserve(rectangle({ x, y: (top + bottom) / 2, angle: 0 }, width, top - bottom), "tag");
    pen.slab({ x, y: (top + bottom) / 2 }, width, top - bottom, 6 * px, colours.surface, colours.line);
    lines.forEach((text, row) =>
      pen.text(text, { x, y: top - 3 * px - (row + 0.5) * lineHeight }, colours.ink),
    );
  }
}

function labelHands(pen: Pen, { hands, to }: Moment, rules: Rulebook): void {
  for (const { seat, piece, carrying, force, work } of to.hands) {
    const grip = hands.find((hand) => hand.seat === seat)?.grip;
    const pull = rules.hidesOfHands("force") ? "? N" : formatReading(sizeOf(force), "N");
    const done = rules.hidesOfHands("work") ? "? J" : formatReading(work, "J");
    const text = t("measure.label.hand", { force: pull, work: done });
    if (piece && !carrying && grip) pen.tag(text, grip, { side: "left", gapPx: 28 });
  }
}

/** The labels that are switched on, and always the tensions of the selected rope. */
export function labels({ shown, recorder, bench }: Kit): Overlay {
  return (pen, moment) => {
    const rules = bench.source.rules.value;
    moment.parts.forEach((part, index) => {
      const own = moment.readings.pieces[index];
      if (!own) return;
      if (shown.tensions.value || bench.selection.value === part.id) {
        if (rules.hides(`${part.id}.tension`)) labelSecretRope(pen, part);
        else labelStrands(pen, own, moment.to);
      }
      if (shown.mounts.value && own.force !== undefined && !is(part.piece, Trait.INSTRUMENT)) {
        const key = is(part.piece, Trait.PULLS) ? "measure.label.pull" : "measure.label.mount";
        tagPart(
          pen,
          t(key, { force: readOff(moment.to, `${part.id}.force`, own.force, "N", formatReading) }),
          part,
          moment,
        );
      }
      if (shown.work.value && own.work !== undefined)
        tagPart(
          pen,
          t("measure.label.work", {
            work: readOff(moment.to, `${part.id}.work`, own.work, "J", formatReading),
          }),
          part,
          moment,
        );
    });
    if (shown.wheels.value) labelWheels(pen, moment, recorder);
    if (shown.work.value) labelHands(pen, moment, rules);
  };
}
