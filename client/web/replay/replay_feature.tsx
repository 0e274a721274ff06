import type { BenchFeature } from "../board/bench_feature";
import type { BenchSession } from "../board/bench_session";
import { ReplacedStrip } from "./replaced_strip";
import { replayTab } from "./replay_panel";
import { viewerOf } from "./viewer";

/** What the live bench has of replays. */
export function replayFeature({ lesson, cover }: BenchSession): BenchFeature {
  if (lesson.isCopy.peek()) return {};
  const viewer = viewerOf(lesson);
  viewer.carrying.replaced.subscribe((bench) => {
    if (bench !== undefined) cover.value = undefined;
  });
  return { panels: [replayTab(viewer)], bars: [() => <ReplacedStrip viewer={viewer} />] };
}
