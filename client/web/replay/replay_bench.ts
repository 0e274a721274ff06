import type { Signal } from "@preact/signals";
import { measuring } from "../measure";
import { kitOf } from "../measure/kit";
import type { Lesson } from "../model/lesson";
import { goals } from "../rules/puzzle";
import { secretBadges } from "../rules/signs";
import { keyboardCursor } from "../tools/keyboard";
import { hands } from "../view/hands";
import { jams, selection } from "../view/highlights";
import { type Extension, Workbench, hasRoomForPanel } from "../workbench";
import { Backfill, needsThePast } from "./backfill";
import { replayTab } from "./panel";
import { replayed } from "./replayed_lesson";
import { viewerOf } from "./viewer";

const hasPanel = (bench: Workbench, name: string | undefined): boolean =>
  bench.all("panels").some(({ title }) => title === name);

function tie<Value>(a: Signal<Value>, b: Signal<Value>): void {
  a.subscribe((value) => (b.value = value));
  b.subscribe((value) => (a.value = value));
}

/** The two share their arrows, instruments and selection, so that a replay feels like the same board. */
function share(live: Workbench, replay: Workbench): void {
  const [a, b] = [kitOf(live), kitOf(replay)];
  for (const name of Object.keys(a.shown) as (keyof typeof a.shown)[]) {
    tie(a.shown[name].own, b.shown[name].own);
    tie(a.shown[name].imposed, b.shown[name].imposed);
  }
  tie(a.ruler.state, b.ruler.state);
  tie(a.protractor.state, b.protractor.state);
  tie(a.stopwatch.shown, b.stopwatch.shown);
  tie(live.selection, replay.selection);
}

function carryOver(from: Workbench, to: Workbench): void {
  kitOf(to).graph.takeAfter(kitOf(from).graph);
  // The camera is theirs together, and is fitted again only if the next picture is of another scene.
  to.moment = from.moment;
}

/** A workbench for whatever the lesson's viewer plays. It has no tools, so nothing on it can be changed. */
export function replayBench(lesson: Lesson, live?: Workbench): Workbench {
  const viewer = viewerOf(lesson);
  const { playback } = viewer;
  const watching = (bench: Workbench): Extension => ({
    underlays: [selection(bench), jams],
    overlays: [goals(bench.lesson), secretBadges(bench.lesson), hands(bench), keyboardCursor(bench)],
    panels: [replayTab(viewer)],
  });
  const measuringAlone = (bench: Workbench): Extension => {
    const all = measuring(bench);
    // A guest is at no bench, and so has no data table.
    return { ...all, panels: all.panels?.filter(({ title }) => live !== undefined || title !== "Table") };
  };
  const bench = new Workbench(replayed(lesson, playback, playback), [measuringAlone, watching], live?.camera);
  const backfill = new Backfill(lesson, playback, kitOf(bench).recorder);
  bench.panel.subscribe((panel) => backfill.want(needsThePast(panel)));
  if (live) share(live, bench);
  else if (hasRoomForPanel()) bench.panel.value = "Replay";
  return bench;
}

export function enterReplay(live: Workbench, replay: Workbench): void {
  // Otherwise the hand would keep its hold on a bench that is out of sight.
  live.gesture.peek()?.cancel("A replay is being shown.");
  live.gesture.value = live.pointer.value = undefined;
  live.lesson.point(undefined);
  carryOver(live, replay);
  viewerOf(live.lesson).playback.standIn = live.moment;
  replay.panel.value = hasPanel(replay, live.panel.peek()) ? live.panel.peek() : undefined;
}

export function leaveReplay(live: Workbench, replay: Workbench): void {
  carryOver(replay, live);
  // A panel that a replay does not have was only put aside.
  const panel = live.panel.peek();
  if (panel === undefined || hasPanel(replay, panel)) live.panel.value = replay.panel.peek();
}
