// All that a bench has as a puzzle. Only loading.tsx imports it, and only when it is needed.
import { computed, effect } from "@preact/signals";
import type { BenchFeature, PanelId } from "../board/bench_feature";
import type { BenchSession } from "../board/bench_session";
import { Spotlight_On } from "../proto/classroom_pb";
import { Rules_Tool, Scene_Making } from "../proto/scene_pb";
import { GoalEditor } from "./goal_editor";
import { goalArrows } from "./goal_arrows";
import { machines } from "./machines";
import { Outcome } from "./outcome";
import { listenForSounds } from "./sounds";
import { PuzzleStrip } from "./strip";

/** A student at a puzzle in which there is nothing to type, to measure or to write down. */
function isOnlyPlaying({ lesson, source }: BenchSession): boolean {
  const { display, columns = [] } = lesson.step.value ?? {};
  return (
    Boolean(source.scene.value?.goals.length) &&
    !source.rules.value.offers(Rules_Tool.VALUES, Rules_Tool.TRAY, Rules_Tool.MOVE, Rules_Tool.ROPES) &&
    !display &&
    columns.length === 0
  );
}

/** The strip has room for a puzzle's task, but not for a question or for what the teacher puts up. */
function isTaskInStrip({ lesson, source }: BenchSession): boolean {
  const { scene, question } = lesson.step.value ?? {};
  const spotlit = lesson.classroom.value?.spotlight?.on;
  return (
    Boolean(scene?.goals.length) &&
    source.scene.value?.making === Scene_Making.GIVEN &&
    !question &&
    spotlit !== Spotlight_On.POOL &&
    spotlit !== Spotlight_On.TABLE
  );
}

export function playFeature(bench: BenchSession): BenchFeature {
  const { lesson, source } = bench;
  const outcome = new Outcome(source);
  const { draw, sight } = machines(bench, outcome);
  const picture = { underlays: [draw], overlays: [goalArrows(outcome)], sights: [sight] };
  if (source !== lesson.live) return picture;

  listenForSounds(source, outcome);
  const hasPanels = bench.all("panels").some(({ id }) => id === "task");
  const onlyPlays = computed(() => isOnlyPlaying(bench));
  const showsTask = computed(() => onlyPlays.value && hasPanels && isTaskInStrip(bench));
  // A selection would bring a bar and tags, which are for building and measuring.
  effect(() => {
    if (onlyPlays.value && bench.selection.value !== undefined) bench.selection.value = undefined;
  });
  // The last level's knife would cut this one's rope at the first touch.
  computed(() => lesson.step.value?.id).subscribe(() => {
    if (onlyPlays.peek()) bench.tool.value = bench.tools.peek()[0];
  });
  return {
    ...picture,
    bars: [
      () =>
        bench.cover.value ? null : (
          <PuzzleStrip lesson={lesson} outcome={outcome} showsTask={showsTask.value} />
        ),
    ],
    partSections: [({ piece }) => <GoalEditor lesson={lesson} piece={piece} outcome={outcome} />],
    hiddenPanels: [(id: PanelId) => (id === "task" ? showsTask.value : id !== "class" && onlyPlays.value)],
  };
}
