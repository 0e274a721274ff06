import { effect } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { ORIGIN, type Point, clamp } from "../../base/geometry";
import { t } from "../../base/text";
import { forceToken, palette } from "../../drawing/palette";
import { Pen } from "../../drawing/pen";
import { View, pixelDensity } from "../../drawing/view";
import { readOff } from "../../model/accuracy";
import { partOf, titleOf } from "../../model/part";
import { Trait, is } from "../../model/schema";
import type { BenchFrame } from "../../net/frame";
import type { Kit, KitProps } from "../kit";
import { formatReading } from "../numbers/format";
import {
  type NamedForce,
  directionInWords,
  forceText,
  freeBody,
  resultant,
  sizeOf,
} from "../readings/forces";
import { type FreeBody, drawOnBody, drawTipToTail } from "./diagram_drawing";
import { Peak } from "./peak";
import { MEMORY_SECONDS } from "./scales";
import { chosenAxes } from "./switches";
import { axesFor, componentsOf } from "./vectors";
import "./diagram.css";

/** The scale holds still while forces come and go, unless that would leave the arrows too short to see. */
const MOST_SHRINKING = 1.6;

/** Forces of one kind, as of three ropes on a knot, are told apart by number. */
function numbered(forces: readonly NamedForce[]): NamedForce[] {
  return forces.map((force) => {
    const alike = forces.filter(({ name }) => name === force.name);
    return alike.length > 1 ? { ...force, name: `${force.name} ${alike.indexOf(force) + 1}` } : force;
  });
}

/** Of the selected part, if it has forces to show, or else of the first that can travel. */
function freeBodyIn(
  { scene, snapshot, readings }: BenchFrame,
  { bench, shown, settings }: Kit,
): FreeBody | undefined {
  const pieces = scene.equipment.map((piece, index) => ({
    piece,
    bodies: snapshot.pieces[index]?.bodies ?? [],
    forces: readings.pieces[index]?.forces ?? [],
  }));
  const free = pieces.filter(
    ({ piece, forces }) => forces.length > 0 || (is(piece, Trait.LOOSE) && is(piece, Trait.TRAVELS)),
  );
  const chosen =
    free.find(({ piece }) => piece.id === bench.selection.value) ??
    free.find(({ piece }) => is(piece, Trait.TRAVELS));
  if (!chosen) return undefined;
  const { piece, bodies } = chosen;
  const forces = numbered(freeBody(chosen.forces));
  const { vx = 0, vy = 0 } = bench.source.rules.value.hides(`${piece.id}.motion`) ? {} : (bodies[0] ?? {});
  const axes = shown.components.value
    ? axesFor(chosenAxes(shown, settings), { x: vx, y: vy }, forces)
    : undefined;
  return { part: partOf(piece, bodies), forces, net: resultant(chosen.forces), axes };
}

function Drawing({ kit }: KitProps): VNode {
  const ref = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const canvas = ref.current;
    const ctx = canvas?.getContext("2d");
    if (!canvas || !ctx) return;
    const peak = new Peak(MEMORY_SECONDS);
    let size = { width: 0, height: 0 };
    const draw = (): void => {
      const frame = kit.bench.source.frame.value;
      const body = frame && freeBodyIn(frame, kit);
      const [tipToTail, colours] = [kit.shown.tip_to_tail.value, palette()];
      if (!body || size.width === 0) return;
      const pen = new Pen(ctx, new View(ORIGIN, 1, size.width, size.height), colours);
      pen.onCanvas(() => ctx.clearRect(0, 0, canvas.width, canvas.height));
      const most = Math.max(...body.forces.map(({ force }) => sizeOf(force)), 1e-6);
      peak.add(frame.time, most);
      if (tipToTail) drawTipToTail(pen, body);
      else drawOnBody(pen, body, clamp(peak.value, most, MOST_SHRINKING * most));
      pen.drawTags();
    };
    const resizes = new ResizeObserver(() => {
      size = { width: canvas.clientWidth, height: canvas.clientHeight };
      // A projector enlarges its cards, by three at most.
      const density = canvas.closest(".projector") ? 3 : pixelDensity();
      [canvas.width, canvas.height] = [size.width * density, size.height * density];
      draw();
    });
    resizes.observe(canvas);
    const stop = effect(draw);
    return () => {
      resizes.disconnect();
      stop();
    };
  }, [kit, kit.bench.selection.value]);
  return <canvas ref={ref} aria-hidden="true" />;
}

function Row({
  name,
  force,
  size,
  axes,
  token,
}: {
  name: string;
  force: Point;
  size: string;
  axes?: number;
  token: string;
}): VNode {
  const parts = axes === undefined ? undefined : componentsOf(force, axes);
  return (
    <tr>
      <th scope="row" style={{ color: `var(--${token})` }}>
        {name}
      </th>
      {parts && [parts.x, parts.y].map((part, index) => <td key={index}>{formatReading(part, "N")}</td>)}
      <td class={parts && "size"}>
        {size}
        {sizeOf(force) > 0 && <span class="unseen"> {directionInWords(force)}</span>}
      </td>
    </tr>
  );
}

function Forces({ body: { part, forces, net, axes }, frame }: { body: FreeBody; frame: BenchFrame }): VNode {
  return (
    <table>
      {axes !== undefined && (
        <thead>
          <tr>
            <td />
            {["x", "y"].map((axis) => (
              <th key={axis}>{axis}</th>
            ))}
            <th class="size">{t("measure.diagram.size")}</th>
          </tr>
        </thead>
      )}
      <tbody>
        {forces.map((each) => (
          <Row
            key={each.name}
            {...each}
            size={forceText(frame, part.id, each)}
            axes={axes}
            token={forceToken(each.kind)}
          />
        ))}
      </tbody>
      <tfoot>
        <Row
          name={t("measure.force.net")}
          force={net}
          size={readOff(frame, `${part.id}.net_force`, sizeOf(net), "N", formatReading)}
          axes={axes}
          token="ink"
        />
      </tfoot>
    </table>
  );
}

export function Diagram({ kit }: KitProps): VNode | null {
  const { source } = kit.bench;
  const frame = kit.shown.diagram.value ? source.calmFrame.value : undefined;
  if (!frame) return null;
  const body = freeBodyIn(frame, kit);
  const lack = source.rules.value.keepsSecrets ? "measure.diagram.noneShown" : "measure.diagram.none";
  return (
    <section
      class={`diagram beside float ${body?.axes === undefined ? "" : "split"}`}
      aria-label={t("measure.show.diagram")}
    >
      <strong>
        {body ? t("measure.read.forcesOn", { piece: titleOf(body.part.piece) }) : t("measure.diagram.empty")}
      </strong>
      {body?.forces.length === 0 && <p>{t(lack)}</p>}
      {body && body.forces.length > 0 && (
        <>
          <Drawing kit={kit} />
          <Forces body={body} frame={frame} />
        </>
      )}
    </section>
  );
}
