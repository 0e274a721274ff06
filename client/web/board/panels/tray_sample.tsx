import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { ORIGIN, type Point, boundsOf, disc, distance } from "../../base/geometry";
import { t } from "../../base/text";
import { outlineOf, portsOf } from "../../equipment/catalogue";
import type { Sample } from "../../equipment/kind";
import { remembered } from "../../model/schema";
import type { BenchSession } from "../bench_session";
import { addPiece, dropPiece, heldAt, samplePart } from "../tools/placing";
import { screenPoint } from "../tools/pointers";
import { Picture } from "../view/picture";
import type { Subject } from "../view/still_picture";
import "./tray_sample.css";

const DRAG_PX = 6;
/** Small pieces are not blown up beyond this much of the bench, in metres. */
const LEAST_SIGHT = 0.13;

const subjectOf = remembered(({ piece, sight: own }: Sample): Subject | undefined => {
  const part = samplePart(piece, ORIGIN);
  const ports = { points: Object.values(portsOf(part)), radius: 0.01 };
  const sight = own ?? boundsOf([outlineOf(part), ports, disc(ORIGIN, LEAST_SIGHT / 2)]);
  return sight && { parts: [part], sight };
});

/** The keyboard's hand takes one piece at each place that it is moved to. */
const taken = new WeakSet<Point>();

interface TraySampleProps {
  bench: BenchSession;
  sample: Sample;
  /** Tab stops at one sample, and the arrow keys lead to the rest. */
  isTabStop: boolean;
}

/** It is dragged onto the bench, or pressed to be put there. */
export function TraySample({ bench, sample, isTabStop }: TraySampleProps): VNode {
  const { name, add, piece } = sample;
  const subject = subjectOf(sample);
  const drag = useRef<{ from: Point; moved: boolean } | undefined>(undefined);

  const overBench = (event: PointerEvent): Point | undefined => {
    const canvas = document.getElementById("board");
    const view = bench.camera.view.peek();
    const at = canvas && screenPoint(canvas, event);
    return at && at.x >= 0 && at.y >= 0 && at.x <= view.width && at.y <= view.height
      ? heldAt(bench, piece, view.toBench(at))
      : undefined;
  };

  return (
    <button
      type="button"
      class="sample"
      aria-label={t(add)}
      tabIndex={isTabStop ? 0 : -1}
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        drag.current = { from: { x: event.clientX, y: event.clientY }, moved: false };
      }}
      onPointerMove={(event) => {
        if (!drag.current || !event.currentTarget.hasPointerCapture(event.pointerId)) return;
        drag.current.moved ||= distance(drag.current.from, { x: event.clientX, y: event.clientY }) > DRAG_PX;
        const at = overBench(event);
        bench.placing.value = at && samplePart(piece, at);
      }}
      onPointerUp={(event) => {
        const at = overBench(event);
        if (at) void dropPiece(bench, piece, at);
      }}
      onLostPointerCapture={() => (bench.placing.value = undefined)}
      onClick={({ detail }) => {
        if (detail > 0 && drag.current?.moved) return;
        const hand = bench.keyboardHand.peek();
        if (!hand || taken.has(hand))
          return void addPiece(bench, piece, hand ?? bench.camera.view.peek().centre);
        taken.add(hand);
        void dropPiece(bench, piece, hand);
      }}
    >
      {subject && <Picture of={subject} />}
      <span>{t(name)}</span>
    </button>
  );
}
