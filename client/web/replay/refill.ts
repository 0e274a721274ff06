// After a reload, or a look at another bench, the live graph gets its past from the recording.
import { computed, effect, untracked } from "@preact/signals";
import { t } from "../base/text";
import type { BenchFeature } from "../board/bench_feature";
import type { BenchSession } from "../board/bench_session";
import { kitOf } from "../measure/kit";
import { graphedIn } from "../measure/lab/contents";
import type { Recorder } from "../measure/readings/recorder";
import type { Lesson } from "../model/lesson";
import type { BenchFrame } from "../net/frame";
import { fetchShotsBefore, needsThePast, samplesOf } from "./backfill";
import { MOST_CHUNKS, tapeOf } from "./tape";

/** Reads backwards from the end, a chunk at a time. Throws if it cannot. */
async function refill(
  lesson: Lesson,
  recorder: Recorder,
  bench: number,
  isWanted: () => boolean,
): Promise<void> {
  const { timeline, refusal } = await lesson.ask({ case: "readTimeline", value: { bench } });
  if (!timeline) throw new Error(refusal);
  const tape = tapeOf(lesson, bench);
  let later: BenchFrame[] = [];
  let ms = Number(timeline.lengthMs) + 1;
  for (let count = 0; count < MOST_CHUNKS && ms > 1 && isWanted(); count++) {
    const shots = await fetchShotsBefore(tape, ms);
    // The frame after a chunk tells how long the bench rested at its end.
    const frames = [...shots.map(({ frame }) => frame), ...later];
    for (const run of new Set(frames.map((frame) => frame.run).reverse())) {
      const own = frames.filter((frame) => frame.run === run);
      // An earlier step's run, of other apparatus, would pass for this one's.
      const now = lesson.live.frame.peek();
      if (run !== now?.run && own[own.length - 1]?.scene.title !== now?.scene.title) return;
      if (!isWanted() || !recorder.refill(run, samplesOf(lesson, own, recorder.zeros.peek()))) return;
    }
    later = frames.slice(0, 1);
    ms = shots[0]?.ms ?? 0;
  }
}

/** It costs downloads, so it waits until somebody looks at a graph, a counter or a trail. */
export function refillFeature(bench: BenchSession): BenchFeature {
  const { lesson } = bench;
  if (lesson.isCopy.peek()) return {};
  const { recorder, shown, trails } = kitOf(bench);
  /** A new object for each stay at a bench. */
  let stay = { begun: false };
  lesson.bench.subscribe(() => (stay = { begun: false }));
  const begin = (current: typeof stay): void => {
    current.begun = true;
    refill(lesson, recorder, lesson.bench.peek(), () => stay === current).catch((error: unknown) => {
      if (!lesson.online.peek()) current.begun = false;
      else if (stay === current && error instanceof Error)
        lesson.notices.tell(t("replay.graph.lacksPast", { cause: error.message }));
    });
  };
  /** Only a page that came in the middle of a run lacks its start. */
  const firstSeen = computed(() => (recorder.calm.value && recorder.history.newest?.samples[0]?.time) ?? 0);
  effect(() => {
    const inLab = graphedIn(lesson.step.value).length > 0 && firstSeen.value > 0;
    const looking = inLab || needsThePast(bench.panel.value) || shown.wheels.value || trails.areOn;
    if (looking && lesson.online.value && lesson.live.scene.value && !stay.begun)
      untracked(() => begin(stay));
  });
  return {};
}
