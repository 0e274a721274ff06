import type { Shortcuts } from "../bench_feature";
import type { BenchSession } from "../bench_session";
import { ZOOM_STEP } from "../view/camera";
import { duplicate, remove, turn, unhook } from "./piece_actions";
import type { Undo } from "./undo";

const REPEATING = ["+", "=", "-", ".", "q", "e"];

/** In a panel, Delete is more likely meant for the panel than for the selected part. */
function shortcutsOf(bench: BenchSession, undo: Undo, inPanel: boolean): Shortcuts {
  const { lesson, camera, trayOpen } = bench;
  const id = inPanel ? undefined : bench.selectedPiece.peek()?.id;
  const send = (action: "play" | "pause" | "singleStep") => () => lesson.command({ case: action, value: {} });
  return {
    ...Object.fromEntries(bench.tools.peek().map((tool) => [tool.key, () => (bench.tool.value = tool)])),
    a: () => (trayOpen.value = !trayOpen.value),
    "/": () => {
      trayOpen.value = true;
      // Just after it is rendered, and before the next letter can be taken for a shortcut.
      queueMicrotask(() => document.getElementById("tray-search")?.focus());
    },
    b: () => document.getElementById("board")?.focus(),
    f: () => bench.fit(),
    p: send(lesson.live.playing.peek() ? "pause" : "play"),
    ".": send("singleStep"),
    "+": () => camera.zoom(ZOOM_STEP),
    "=": () => camera.zoom(ZOOM_STEP),
    "-": () => camera.zoom(1 / ZOOM_STEP),
    "ctrl+z": () => undo.go("undo"),
    "ctrl+shift+z": () => undo.go("redo"),
    "ctrl+y": () => undo.go("redo"),
    ...(!inPanel && bench.builder.peek()?.shortcuts()),
    ...(id !== undefined && {
      delete: () => remove(bench),
      backspace: () => remove(bench),
      d: () => duplicate(bench),
      u: () => unhook(bench, id),
      q: () => turn(bench, 1),
      e: () => turn(bench, -1),
    }),
  };
}

/** Keys that work anywhere on the bench's screen, except while typing. Returns the way to stop. */
export function listenToShortcuts(bench: BenchSession, undo: Undo): () => void {
  const onKey = (event: KeyboardEvent): void => {
    const within = (selector: string): boolean =>
      event.target instanceof Element && event.target.closest(selector) !== null;
    if (within("input, select, textarea, dialog") || event.altKey || event.defaultPrevented) return;
    const chord = event.ctrlKey || event.metaKey ? (event.shiftKey ? "ctrl+shift+" : "ctrl+") : "";
    const act = shortcutsOf(bench, undo, within(".panel"))[chord + event.key.toLowerCase()];
    if (!act) return;
    event.preventDefault();
    if (!event.repeat || REPEATING.includes(event.key)) act();
  };
  document.addEventListener("keydown", onKey);
  return () => document.removeEventListener("keydown", onKey);
}
