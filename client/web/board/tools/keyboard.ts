import { type Point, add, distance, scale } from "../../base/geometry";
import type { Overlay, Touch } from "../bench_feature";
import type { BenchSession } from "../bench_session";
import type { Driver } from "./driver";
import { partAfter } from "./piece_actions";
import { MOUSE_REACH_PX } from "./pointers";

const STEP_PX = 10;
const FINE_STEP_PX = 1;
const ARROWS: Partial<Record<string, Point>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: 1 },
  ArrowDown: { x: 0, y: -1 },
};

/** The keyboard steers a hand of its own, so every tool and instrument works without a pointer. */
export function listenToKeys(canvas: HTMLCanvasElement, bench: BenchSession, driver: Driver): void {
  const { camera, keyboardHand } = bench;
  const touchAt = (at: Point): Touch => ({ at, reach: MOUSE_REACH_PX / camera.view.peek().scale });
  const here = (): Point => keyboardHand.peek() ?? camera.view.peek().centre;
  const moveTo = (at: Point): void => {
    keyboardHand.value = at;
    camera.reveal(at);
    driver.move(touchAt(at));
  };

  /** The part that N went to last. While several are picked, that need not be selected. */
  let visited: string | undefined;
  /** The bench has the focus from a pointer, whose user expects the arrows to move what is selected. */
  let pointed = false;
  const nudges = (way: Point, finely: boolean): boolean | undefined =>
    !keyboardHand.peek() &&
    !driver.pressing &&
    (pointed || bench.selectedPieces.peek().length > 1) &&
    bench.builder.peek()?.nudge(way, finely);

  const act = ({ key, shiftKey, repeat }: KeyboardEvent): boolean => {
    const direction = ARROWS[key];
    if (direction) {
      if (nudges(direction, shiftKey)) return true;
      const step = (shiftKey ? FINE_STEP_PX : STEP_PX) / camera.view.peek().scale;
      moveTo(camera.within(add(here(), scale(direction, step))));
    } else if (key.toLowerCase() === "n" && !driver.pressing) {
      const picking = bench.picking.peek();
      const next = partAfter(bench, picking ? visited : bench.selection.peek(), shiftKey ? -1 : 1);
      visited = next?.id;
      if (next && !picking) bench.select([next.id]);
      moveTo(next?.at ?? here());
    } else if (key.toLowerCase() === "j") {
      const px = 1 / camera.view.peek().scale;
      const stops = driver.stops(2 * px);
      const index = stops.findIndex((stop) => distance(stop, here()) < px);
      moveTo(stops[(shiftKey ? Math.max(index, 0) + stops.length - 1 : index + 1) % stops.length] ?? here());
    } else if (key === " ") {
      if (repeat) return true;
      moveTo(here());
      if (driver.pressing) driver.release(touchAt(here()));
      else driver.press(touchAt(here()));
    } else if (key === "Escape") {
      if (driver.pressing) driver.cancel();
      else if (!driver.escape()) bench.selection.value = undefined;
    } else if (key === "Enter") {
      bench.panel.value = "part";
      requestAnimationFrame(() => document.querySelector<HTMLElement>(".panel select")?.focus());
    } else {
      return false;
    }
    return true;
  };

  canvas.addEventListener("keydown", (event) => {
    if (!event.ctrlKey && !event.metaKey && !event.altKey && act(event)) event.preventDefault();
  });
  canvas.addEventListener("pointerdown", () => {
    keyboardHand.value = undefined;
    pointed = true;
  });
  canvas.addEventListener("blur", () => {
    pointed = false;
    if (keyboardHand.peek()) driver.cancel();
  });
}

export function keyboardCursor({ keyboardHand }: BenchSession): Overlay {
  return (pen) => {
    const at = keyboardHand.value;
    if (!at) return;
    pen.disc(at, MOUSE_REACH_PX * pen.px, undefined, pen.colours.surface, 5);
    pen.paint(undefined, pen.colours.accent, 2.5);
    pen.disc(at, 2 * pen.px, pen.colours.accent);
  };
}
