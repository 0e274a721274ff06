import type { BenchSession } from "../board/bench_session";
import { ZOOM_STEP } from "../board/view/camera";
import { markBeside } from "./marks";
import { SPEEDS } from "./playhead";
import type { Viewer } from "./viewer";

type Shortcuts = Partial<Record<string, () => unknown>>;

const SECOND_MS = 1000;

export function goToMark({ open, playback: { head } }: Viewer, direction: 1 | -1): void {
  const marks = open.peek()?.timeline.marks ?? [];
  head.cue(markBeside(marks, head.span.peek(), head.ms.peek(), direction), false);
}

function transportKeys(viewer: Viewer, far: boolean): Shortcuts {
  const { playback } = viewer;
  const { head } = playback;
  const [from, to] = head.span.peek();
  const go = (direction: 1 | -1) => () =>
    far ? head.seek(head.ms.peek() + direction * SECOND_MS) : playback.step(direction);
  const speed = head.speed.peek();
  return {
    p: () => head.toggle(),
    " ": () => head.toggle(),
    ",": () => playback.step(-1),
    ".": () => playback.step(1),
    arrowleft: go(-1),
    arrowdown: go(-1),
    arrowright: go(1),
    arrowup: go(1),
    pageup: () => goToMark(viewer, -1),
    pagedown: () => goToMark(viewer, 1),
    home: () => head.seek(from),
    end: () => head.seek(to),
    "<": () => head.setSpeed(SPEEDS.filter((each) => each < speed).pop() ?? speed),
    ">": () => head.setSpeed(SPEEDS.find((each) => each > speed) ?? speed),
  };
}

/** Keys that work anywhere in a replay, unless what has the focus uses them. Returns the way to stop. */
export function listenToReplayKeys(viewer: Viewer, bench: BenchSession): () => void {
  const onKey = (event: KeyboardEvent): void => {
    const { key, target } = event;
    const within = (selector: string): boolean =>
      target instanceof Element && target.closest(selector) !== null;
    if (event.altKey || event.ctrlKey || event.metaKey || event.defaultPrevented) return;
    if (within("input:not([type=range]), select, textarea, dialog")) return;
    // Space presses a button, and a panel scrolls with the keys that have names.
    if ((key === " " && within("button")) || (key.length > 1 && within(".panel"))) return;
    const shortcuts: Shortcuts = {
      ...(!viewer.led.peek() && transportKeys(viewer, event.shiftKey)),
      b: () => document.getElementById("board")?.focus(),
      f: () => bench.fit(),
      "+": () => bench.camera.zoom(ZOOM_STEP),
      "=": () => bench.camera.zoom(ZOOM_STEP),
      "-": () => bench.camera.zoom(1 / ZOOM_STEP),
    };
    const act = shortcuts[key.toLowerCase()];
    if (!act) return;
    event.preventDefault();
    if (!event.repeat || !["p", " "].includes(key)) act();
  };
  document.addEventListener("keydown", onKey);
  return () => document.removeEventListener("keydown", onKey);
}
