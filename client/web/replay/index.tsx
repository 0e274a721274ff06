import type { Extension, Workbench } from "../workbench";
import { ReplacedStrip } from "./carry_on";
import { replayTab } from "./panel";
import { viewerOf } from "./viewer";

/** What the live bench has of replays. */
export function replaying({ lesson, cover }: Workbench): Extension {
  const viewer = viewerOf(lesson);
  viewer.carrying.replaced.subscribe((bench) => {
    if (bench !== undefined) cover.value = undefined;
  });
  return { panels: [replayTab(viewer)], bars: [() => <ReplacedStrip viewer={viewer} />] };
}
