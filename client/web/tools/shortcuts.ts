import { sharedTableOf } from "../measure/table/shared_table";
import { ZOOM_STEP } from "../view/camera";
import type { Workbench } from "../workbench";
import { duplicate, remove, turn, unhook } from "./actions";

type Shortcuts = Partial<Record<string, () => unknown>>;

const REPEATING = ["+", "=", "-", ".", "q", "e"];

/** In a panel, Delete is more likely meant for the panel than for the selected part. */
function shortcutsOf(bench: Workbench, inPanel: boolean): Shortcuts {
  const { lesson, camera, trayOpen } = bench;
  const id = inPanel ? undefined : bench.selectedPiece.peek()?.id;
  const { trail } = sharedTableOf(lesson);
  const send = (action: "play" | "pause" | "singleStep") => () => lesson.command({ case: action, value: {} });
  return {
    ...Object.fromEntries(bench.tools.peek().map((tool) => [tool.key, () => (bench.tool.value = tool)])),
    a: () => (trayOpen.value = !trayOpen.value),
    b: () => document.getElementById("board")?.focus(),
    f: () => bench.fit(),
    p: send(lesson.playing.peek() ? "pause" : "play"),
    ".": send("singleStep"),
    "+": () => camera.zoom(ZOOM_STEP),
    "=": () => camera.zoom(ZOOM_STEP),
    "-": () => camera.zoom(1 / ZOOM_STEP),
    "ctrl+z": () => trail.go("undo"),
    "ctrl+shift+z": () => trail.go("redo"),
    "ctrl+y": () => trail.go("redo"),
    ...(id !== undefined && {
      delete: () => remove(bench, id),
      backspace: () => remove(bench, id),
      d: () => duplicate(bench, id),
      u: () => unhook(bench, id),
      q: () => turn(bench, id, 1),
      e: () => turn(bench, id, -1),
    }),
  };
}

/** Keys that work anywhere on the bench's screen, except while typing. Returns the way to stop. */
export function listenToShortcuts(bench: Workbench): () => void {
  const onKey = (event: KeyboardEvent): void => {
    const within = (selector: string): boolean =>
      event.target instanceof Element && event.target.closest(selector) !== null;
    if (within("input, select, textarea, dialog") || event.altKey || event.defaultPrevented) return;
    const chord = event.ctrlKey || event.metaKey ? (event.shiftKey ? "ctrl+shift+" : "ctrl+") : "";
    const act = shortcutsOf(bench, within(".panel"))[chord + event.key.toLowerCase()];
    if (!act) return;
    event.preventDefault();
    if (!event.repeat || REPEATING.includes(event.key)) act();
  };
  document.addEventListener("keydown", onKey);
  return () => document.removeEventListener("keydown", onKey);
}
