import { type Signal, computed } from "@preact/signals";
import { t } from "../base/text";
import type { BenchFeature, PanelId } from "../board/bench_feature";
import { BenchSession } from "../board/bench_session";
import { hasRoomForPanel } from "../board/panels/side_panel";
import { secretBadges } from "../board/rules/secret_signs";
import { keyboardCursor } from "../board/tools/keyboard";
import { hands } from "../board/view/hands";
import { jams, selection } from "../board/view/highlights";
import { kitOf } from "../measure/kit";
import { measureFeature } from "../measure/measure_feature";
import type { Lesson } from "../model/lesson";
import { puzzlesFeature } from "../puzzles/loading";
import { Backfill, needsThePast } from "./backfill";
import { replayTab } from "./replay_panel";
import { ReplayedBench } from "./replayed_bench";
import { viewerOf } from "./viewer";

const hasPanel = (bench: BenchSession, wanted: PanelId | undefined): boolean =>
  bench.all("panels").some(({ id }) => id === wanted);

function tie<Value>(a: Signal<Value>, b: Signal<Value>): void {
  a.subscribe((value) => (b.value = value));
  b.subscribe((value) => (a.value = value));
}

/** The two share their arrows, graph, instruments and selection, so that a replay feels like the same board. */
function share(live: BenchSession, replay: BenchSession): void {
  const [a, b] = [kitOf(live), kitOf(replay)];
  for (const name of Object.keys(a.shown) as (keyof typeof a.shown)[]) {
    tie(a.shown[name].own, b.shown[name].own);
    tie(a.shown[name].imposed, b.shown[name].imposed);
  }
  for (const name of Object.keys(a.settings) as (keyof typeof a.settings)[])
    tie<unknown>(a.settings[name], b.settings[name]);
  tie(a.graph.chosen, b.graph.chosen);
  tie(a.graph.against, b.graph.against);
  tie(a.graph.wantsStack, b.graph.wantsStack);
  tie(a.ruler.state, b.ruler.state);
  tie(a.protractor.state, b.protractor.state);
  tie(a.stopwatch.shown, b.stopwatch.shown);
  tie(live.selection, replay.selection);
}

function carryOver(from: BenchSession, to: BenchSession): void {
  kitOf(to).graph.takeAfter(kitOf(from).graph);
  // The camera is theirs together, and is fitted again only if the next picture is of another scene.
  to.moment = from.moment;
}

/** A session for whatever the lesson's viewer plays. It has no tools, so nothing on it can be changed. */
export function replaySession(
  lesson: Lesson,
  live?: BenchSession,
  more: readonly ((bench: BenchSession) => BenchFeature)[] = [],
): BenchSession {
  const viewer = viewerOf(lesson);
  const { playback } = viewer;
  const watching = (bench: BenchSession): BenchFeature => ({
    underlays: [selection(bench), jams],
    overlays: [secretBadges(bench), hands(bench), keyboardCursor(bench)],
    panels: [replayTab(viewer)],
    projecting: live?.all("projecting"),
  });
  const measuringAlone = (bench: BenchSession): BenchFeature => {
    const all = measureFeature(bench);
    // A guest is at no bench, and so has no data table.
    return { ...all, panels: all.panels?.filter(({ id }) => live !== undefined || id !== "table") };
  };
  const bench = new BenchSession(
    lesson,
    new ReplayedBench(lesson, playback),
    [measuringAlone, watching, puzzlesFeature, ...more],
    live?.camera,
  );
  const backfill = new Backfill(lesson, playback, kitOf(bench).recorder);
  computed(() => needsThePast(bench.panel.value) || kitOf(bench).trails.areOn).subscribe((wanted) =>
    backfill.want(wanted),
  );
  if (live) share(live, bench);
  else if (hasRoomForPanel()) bench.panel.value = "replay";
  return bench;
}

export function enterReplay(live: BenchSession, replay: BenchSession): void {
  // Otherwise the hand would keep its hold on a bench that is out of sight.
  live.gesture.peek()?.cancel(t("replay.screen.interrupts"));
  live.gesture.value = live.pointer.value = undefined;
  live.source.point(undefined);
  carryOver(live, replay);
  viewerOf(live.lesson).playback.standIn = live.moment;
  replay.panel.value = hasPanel(replay, live.panel.peek()) ? live.panel.peek() : undefined;
}

export function leaveReplay(live: BenchSession, replay: BenchSession): void {
  carryOver(replay, live);
  // A panel that a replay does not have was only put aside.
  const panel = live.panel.peek();
  if (panel === undefined || hasPanel(replay, panel)) live.panel.value = replay.panel.peek();
}
