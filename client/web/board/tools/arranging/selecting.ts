// Selecting several parts, and carrying what is selected.
import { signal } from "@preact/signals";
import { type Box, type Point, add, boundsOf, contains, middleOf, subtract } from "../../../base/geometry";
import { outlineOf } from "../../../equipment/catalogue";
import type { Part } from "../../../model/part";
import { Trait, is } from "../../../model/schema";
import { Rules_Tool } from "../../../proto/scene_pb";
import type { Gesture, Instrument, Touch } from "../../bench_feature";
import type { BenchSession } from "../../bench_session";
import { may } from "../../rules/may";
import { hold } from "../grab";
import { selectedIds } from "../piece_actions";
import { seatedGrip } from "../seating";
import { isDrag } from "../touches";
import { lineUp } from "./guides";
import { movable, movedPart } from "./moving";
import { swinging } from "./swinging";

/** One locked part among them would keep the rest from being moved or deleted. */
const unlocked = ({ moment, source }: BenchSession): Part[] =>
  moment?.parts.filter(({ id }) => !source.rules.peek().locks(id)) ?? [];

const without = (bench: BenchSession, id: string): string[] =>
  selectedIds(bench).filter((each) => each !== id);

export function selectAll(bench: BenchSession): void {
  bench.select(unlocked(bench).map(({ id }) => id));
  // So that the arrow keys move them.
  bench.keyboardHand.value = undefined;
  document.getElementById("board")?.focus();
}

/** Starts picking, and adds the part under the hand or takes it out. */
export function pickAtHand(bench: BenchSession): void {
  const touch = bench.pointer.peek();
  const id = touch && bench.partAt(touch)?.id;
  const leaves = bench.picking.peek() && id !== undefined && selectedIds(bench).includes(id);
  if (id !== undefined) bench.select(leaves ? without(bench, id) : [...without(bench, id), id]);
  bench.picking.value = bench.selectedPiece.peek() !== undefined;
}

/** Carries all that is selected, if the tool and the rules let it. */
function carry(bench: BenchSession, pressed: Part, start: Touch): Gesture | undefined {
  const parts = bench.tool.peek()?.carries?.() ? movable(bench) : [];
  if (parts.length === 0) return undefined;
  // A rope is carried only by a loose end, so another part leads it.
  const isSolid = ({ piece }: Part): boolean => !is(piece, Trait.FLEXIBLE);
  const part = [pressed, ...parts].find(isSolid) ?? pressed;
  const along = without(bench, part.id);
  const swung = swinging(bench, part, start.at);
  const aim = (touch: Touch): Point => {
    const own = along.length > 0 ? undefined : (swung?.(touch) ?? seatedGrip(bench, part, start.at, touch));
    // The keyboard's fine steps would never get off a guide.
    if (own !== undefined || touch.ms === undefined || !isSolid(part)) return own ?? touch.at;
    return add(touch.at, lineUp(bench, movedPart(part, subtract(touch.at, start.at)), along));
  };
  return hold(bench, part, start, true, along, aim);
}

/** The same gesture, but that a press which never becomes a drag does something else. */
function orTap(start: Touch, gesture: Gesture | undefined, tap: () => void): Gesture {
  let dragged = false;
  return {
    aim: (touch) => gesture?.aim?.(touch) ?? touch.at,
    move(touch) {
      dragged ||= isDrag(start, touch);
      if (dragged) gesture?.move(touch);
    },
    end: (touch) => (dragged ? gesture?.end(touch) : tap()),
    cancel: (why) => gesture?.cancel(why),
  };
}

export function selecting(bench: BenchSession): Instrument {
  const box = signal<Box | undefined>(undefined);

  const boxing = (start: Touch, adds: boolean): Gesture => {
    const [before, picking] = [selectedIds(bench), bench.picking.peek()];
    const settle = (ids: readonly string[]): void => {
      bench.select([...new Set(ids)]);
      bench.picking.value = picking && ids.length > 0;
    };
    return {
      move({ at }) {
        const drawn = (box.value = boundsOf([{ points: [start.at, at], radius: 0 }]));
        const inside = unlocked(bench).filter((part) => {
          const bounds = boundsOf([outlineOf(part)]);
          return drawn && bounds && contains(drawn, middleOf(bounds));
        });
        const ids = [...(adds ? before : []), ...inside.map(({ id }) => id)];
        if (String([...new Set(ids)].sort()) !== String(selectedIds(bench).sort())) settle(ids);
      },
      end: () => (box.value = undefined),
      cancel() {
        box.value = undefined;
        settle(before);
      },
    };
  };

  return {
    press(touch) {
      const part = bench.partAt(touch);
      const adds = touch.adds === true || bench.picking.peek();
      if (!part) {
        if (!adds && !bench.tool.peek()?.boxes) return undefined;
        // A finger that misses a part must not lose the ones that it has picked.
        return orTap(touch, boxing(touch, adds), () => adds || bench.select([]));
      }
      const { id } = part;
      const wasIn = selectedIds(bench).includes(id);
      if (!adds && !(bench.tool.peek()?.carries?.() && may(bench.lesson, Rules_Tool.MOVE, id)))
        return undefined;
      bench.select(adds || wasIn ? [...without(bench, id), id] : [id]);
      return orTap(touch, carry(bench, part, touch), () => {
        if (wasIn) bench.select(adds ? without(bench, id) : [id]);
      });
    },
    draw(pen) {
      if (!box.value) return;
      const { left, right, bottom, top } = box.value;
      const { accent } = pen.colours;
      const middle = middleOf(box.value);
      pen.faded(0.1, () => pen.slab(middle, right - left, top - bottom, 0, accent));
      pen.dashed(() => pen.paint(undefined, accent, 1.5));
    },
  };
}
