// The handles of the selected part. A drag shows the shape as it goes, and is one edit when it ends.
import { signal } from "@preact/signals";
import { type Point, boundsOf, distance, distanceTo } from "../../base/geometry";
import type { Pen } from "../../drawing/pen";
import { isFixed, outlineOf, portsOf } from "../../equipment/catalogue";
import type { Handle } from "../../equipment/shaper";
import { handlesOf, rowsOf } from "../../equipment/shapes";
import { type Part, nameOfPort, pieceOfPort } from "../../model/part";
import { Trait, is } from "../../model/schema";
import { Rules_Tool, type Scene } from "../../proto/scene_pb";
import type { Gesture, Instrument, Touch } from "../bench_feature";
import type { BenchSession } from "../bench_session";
import { may } from "../rules/may";
import { type Caught, aimOf, drawCaught } from "./catching";
import { chosenIn, draftOf, mayReshape, send, subjectOf } from "./drafts";
import { connectionsOf } from "./piece_actions";
import { isDrag, nearest } from "./touches";

const LEAST_GAP_PX = 22;
/** A part that looks smaller has no handles, or there would be nowhere to carry it by. */
const LEAST_PART_PX = 56;

/** Its ports from which joints lead to something that is mounted. */
function pinsOf(part: Part, { equipment, connections }: Scene): Record<string, Point> {
  const flexible = new Set(equipment.filter((piece) => is(piece, Trait.FLEXIBLE)).map(({ id }) => id));
  const held = new Set(equipment.filter((piece) => is(piece, Trait.MOUNTED)).map(({ id }) => id));
  const joints = connections
    .flatMap(({ a, b }) => [[a, b] as const, [b, a] as const])
    .filter(
      ([a, b]) => nameOfPort(a) !== "teeth" && !flexible.has(pieceOfPort(a)) && !flexible.has(pieceOfPort(b)),
    );
  held.delete(part.id);
  for (const id of held)
    for (const [a, b] of joints)
      if (pieceOfPort(a) === id && pieceOfPort(b) !== part.id) held.add(pieceOfPort(b));
  const pinned = joints.filter(([, b]) => held.has(pieceOfPort(b))).map(([a]) => a);
  return Object.fromEntries(
    Object.entries(portsOf(part)).filter(([name]) => pinned.includes(`${part.id}.${name}`)),
  );
}

function drawHandle(pen: Pen, { at, look }: Handle, isLit: boolean): void {
  const { accent, surface, onAccent } = pen.colours;
  const radius = ((look === "bend" ? 6 : 8) + (isLit ? 2 : 0)) * pen.px;
  if (look === "point") return pen.disc(at, radius, surface, accent, 2.5);
  if (look === "bend")
    return pen.at({ ...at, angle: Math.PI / 4 }, () =>
      pen.slab({ x: 0, y: 0 }, 2 * radius, 2 * radius, 0, accent, surface),
    );
  pen.disc(at, radius, accent, surface);
  for (const [x, y] of [
    [radius / 2, 0],
    [0, radius / 2],
  ] as const)
    pen.line(
      [
        { x: at.x - x, y: at.y - y },
        { x: at.x + x, y: at.y + y },
      ],
      onAccent,
      2,
    );
}

export function handles(bench: BenchSession): Instrument {
  const { lesson, source, draft, chosenRow, camera } = bench;
  const held = signal<Caught | undefined>(undefined);

  const subject = (): Part | undefined => {
    const part = subjectOf(bench);
    if (!part || !bench.tool.value?.reshapes || !mayReshape(bench, part.piece)) return undefined;
    return isFixed(part.piece) || part === draft.value?.part || !source.playing.value ? part : undefined;
  };

  const offered = (part = subject()): Handle[] => {
    const scene = source.scene.value;
    const px = 1 / camera.view.value.scale;
    const box = part && boundsOf([outlineOf(part)]);
    if (!box || !scene) return [];
    const isSmall = Math.max(box.right - box.left, box.top - box.bottom) < LEAST_PART_PX * px;
    const mayMove =
      !part.id || ["at", "angle_deg"].every((field) => may(lesson, Rules_Tool.MOVE, `${part.id}.${field}`));
    const pins = connectionsOf(scene, part.id).length > 0 ? pinsOf(part, scene) : {};
    const kept: Handle[] = [];
    for (const handle of handlesOf(part, px, pins)) {
      const crowds = kept.some(({ at }) => distance(at, handle.at) < LEAST_GAP_PX * px);
      const covers = isSmall && distanceTo(outlineOf(part), handle.at) < LEAST_GAP_PX * px;
      if (!crowds && !covers && (mayMove || !handle.moves)) kept.push(handle);
    }
    return kept;
  };

  const handleAt = ({ at, reach }: Touch, all = offered()): Handle | undefined =>
    nearest(all, (handle) => distance(handle.at, at), reach);

  const chooseRowAt = (touch: Touch): void => {
    const part = bench.partAt(touch);
    const gaps = (part ? rowsOf(part) : []).map(({ points }) => distanceTo({ points, radius: 0 }, touch.at));
    const row = nearest([...gaps.keys()], (index) => gaps[index] ?? Infinity, 2 * touch.reach);
    // The tap that selects a part chooses nothing in it.
    chosenRow.value =
      part && part.id === bench.selection.peek() && row !== undefined ? { id: part.id, row } : undefined;
  };

  const drag = (part: Part, handle: Handle, start: Touch): Gesture => {
    const earlier = draft.peek();
    let moved = false;
    let request = 0;
    const follow = (touch: Touch): void => {
      const aim = (held.value = aimOf(bench, touch, handle.catches, part.id));
      draft.value = draftOf(part, handle.drag(aim), earlier);
    };
    return {
      move(touch) {
        moved ||= isDrag(start, touch);
        // Fitting a shape is slow enough to be done only once for each picture.
        cancelAnimationFrame(request);
        if (moved) request = requestAnimationFrame(() => follow(touch));
      },
      end(touch) {
        cancelAnimationFrame(request);
        if (moved) follow(touch);
        const aim = held.peek();
        const made = moved ? draft.peek() : handle.tap && draftOf(part, handle.tap(), earlier);
        held.value = undefined;
        chosenRow.value = made || handle.row === undefined ? undefined : { id: part.id, row: handle.row };
        if (made) void send(bench, made, aim && [aim]);
      },
      cancel() {
        cancelAnimationFrame(request);
        held.value = undefined;
        draft.value = earlier?.refusal ? earlier : undefined;
      },
    };
  };

  return {
    press(touch) {
      const part = subject();
      const handle = lesson.online.peek() ? handleAt(touch) : undefined;
      if (part && handle) return drag(part, handle, touch);
      chooseRowAt(touch);
      return undefined;
    },
    cursor: (touch) => handleAt(touch) && "move",
    stops: () => offered().map(({ at }) => at),
    escape() {
      const had = draft.peek()?.refusal !== undefined;
      if (had) draft.value = undefined;
      return had;
    },
    draw(pen) {
      drawCaught(pen, held.value);
      const part = subject();
      if (
        !part ||
        (bench.gesture.value && !held.value && !handleAt(bench.pointer.value ?? { at: part.pose, reach: 0 }))
      )
        return;
      const chosen = rowsOf(part)[chosenIn(bench, part) ?? -1];
      if (chosen)
        pen.faded(0.55, () =>
          pen.halo(
            { points: chosen.points, radius: 0 },
            pen.colours.accent,
            chosen.points.length > 1 ? 4 : 15,
          ),
        );
      const all = offered(part).filter(({ look }) => !held.value || look === "point");
      const lit = bench.pointer.value && handleAt(bench.pointer.value, all);
      for (const handle of all) drawHandle(pen, handle, handle === lit);
    },
  };
}
