import { type Point, between, distance, subtract } from "../../base/geometry";
import type { Touch } from "../bench_feature";
import type { BenchSession } from "../bench_session";
import type { Driver } from "./driver";

export const MOUSE_REACH_PX = 12;
const FINGER_REACH_PX = 22;
const WHEEL_ZOOM_PER_PX = 0.0015;
/** A trackpad's pinch arrives as a wheel with Ctrl, in much smaller steps. */
const PINCH_ZOOM_PER_PX = 0.01;

export function screenPoint(canvas: Element, { clientX, clientY }: MouseEvent): Point {
  const { left, top } = canvas.getBoundingClientRect();
  return { x: clientX - left, y: clientY - top };
}

/** A busy browser merges moves into one event. Over plain HTTP, it does not tell of the others. */
function movesIn(event: PointerEvent): PointerEvent[] {
  const merged = (event as Partial<PointerEvent>).getCoalescedEvents?.() ?? [];
  return merged.length > 0 ? merged : [event];
}

/** One pointer uses the tool, or pans where the tool takes nothing. Two fingers pan and pinch. */
export function listenToPointers(
  canvas: HTMLCanvasElement,
  { camera, source }: BenchSession,
  driver: Driver,
): void {
  const down = new Map<number, Point>();
  let panning = false;

  const pointOf = (event: MouseEvent): Point => {
    const { x, y } = screenPoint(canvas, event);
    const share = camera.view.peek().width / canvas.clientWidth;
    return { x: x * share, y: y * share };
  };

  const touchOf = (event: PointerEvent): Touch => {
    const view = camera.view.peek();
    const reachPx = event.pointerType === "touch" ? FINGER_REACH_PX : MOUSE_REACH_PX;
    const adds = event.shiftKey || event.ctrlKey || event.metaKey;
    return { at: view.toBench(pointOf(event)), reach: reachPx / view.scale, ms: event.timeStamp, adds };
  };

  /** A finger that misses a puzzle's rope must not push the puzzle out of sight. */
  const holdsStill = ({ pointerType }: PointerEvent): boolean =>
    pointerType === "touch" &&
    down.size === 1 &&
    camera.isLeftAlone &&
    Boolean(source.scene.peek()?.goals.length);

  const moveView = (id: number, from: Point, to: Point): void => {
    const other = [...down].find(([its]) => its !== id)?.[1];
    if (!other) return camera.pan(subtract(to, from));
    const middle = between(to, other, 0.5);
    camera.pan(subtract(middle, between(from, other, 0.5)));
    camera.zoom(Math.max(distance(to, other), 1) / Math.max(distance(from, other), 1), middle);
  };

  canvas.addEventListener("pointerdown", (event) => {
    // A value that is being typed must count before this press selects another part.
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
    canvas.setPointerCapture(event.pointerId);
    down.set(event.pointerId, pointOf(event));
    if (down.size > 1) driver.cancel();
    panning = down.size > 1 || event.button !== 0 || !driver.press(touchOf(event));
    if (panning || canvas.style.cursor === "grab") canvas.style.cursor = "grabbing";
  });

  canvas.addEventListener("pointermove", (event) => {
    const from = down.get(event.pointerId);
    const to = pointOf(event);
    if (from) down.set(event.pointerId, to);
    else canvas.style.cursor = driver.cursor(touchOf(event));
    if (from && panning) {
      if (!holdsStill(event)) moveView(event.pointerId, from, to);
    } else for (const each of driver.pressing ? movesIn(event) : [event]) driver.move(touchOf(each));
  });

  const lift = (event: PointerEvent): void => {
    if (!down.delete(event.pointerId)) return;
    if (event.type === "pointercancel") driver.cancel();
    else if (!panning) driver.release(touchOf(event));
    canvas.style.cursor = driver.cursor(touchOf(event));
  };
  canvas.addEventListener("pointerup", lift);
  canvas.addEventListener("pointercancel", lift);
  canvas.addEventListener("pointerleave", () => driver.pressing || driver.move(undefined));
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());

  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 32);
      const rate = event.ctrlKey && Math.abs(pixels) < 50 ? PINCH_ZOOM_PER_PX : WHEEL_ZOOM_PER_PX;
      camera.zoom(Math.exp(-pixels * rate), pointOf(event));
    },
    { passive: false },
  );
}
