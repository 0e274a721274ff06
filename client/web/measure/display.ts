// What a step has each person's page show as it begins.
import { batch, effect, untracked } from "@preact/signals";
import type { BenchFeature } from "../board/bench_feature";
import type { BenchSession } from "../board/bench_session";
import { Role } from "../proto/messages_pb";
import type { Display } from "../proto/plan_pb";
import { TOOLS } from "./graph/graph";
import { type Kit, kitOf } from "./kit";
import { graphedIn } from "./lab/contents";
import type { Quantity } from "./readings/catalogue";

/** In a display's `show`: the last of its readings goes across, in place of time. */
export const AGAINST = "against";
/** A step's scene comes just after the news of the step. If no frame does, the bench is as it was. */
const SCENE_WAIT_MS = 500;

/** Stands in until the bench has the reading, and names it if the bench never does. */
export function awaited(source: string): Quantity {
  const keyAt = source.lastIndexOf(".");
  return { source, group: source.slice(0, keyAt), name: source.slice(keyAt + 1), unit: "" };
}

function setSwitches(
  { bench, shown, graph, stopwatch }: Kit,
  { stacked, show }: Display,
  sources: readonly string[],
): void {
  // A projector has nobody to switch them off again, so it keeps to the teacher's.
  if (bench.lesson.role.peek() !== Role.PROJECTOR)
    for (const [name, { own }] of Object.entries(shown)) own.value = show.includes(name);
  stopwatch.shown.value = show.includes("stopwatch");
  const readings = sources.map(awaited);
  graph.against.value = show.includes(AGAINST) ? readings.pop() : undefined;
  graph.chosen.value = readings.length > 0 ? readings : undefined;
  graph.wantsStack.value = stacked;
  graph.wantedTool.value = TOOLS.find((tool) => show.includes(tool));
}

/** The ruler and the protractor come ready to measure the selected part, so this needs the bench's picture. */
function setOut({ bench, ruler, protractor }: Kit, { select, follow, show }: Display): void {
  bench.selection.value = bench.part(select)?.id;
  bench.camera.follow(bench.part(follow)?.id);
  ruler.show(show.includes("ruler"));
  protractor.show(show.includes("protractor"));
}

/** Calls back once the step's own scene is on the screen. Returns the way to give up. */
function whenDrawn(bench: BenchSession, then: () => void): () => void {
  let request = 0;
  const giveUp = (): void => {
    stopListening();
    clearTimeout(timer);
    cancelAnimationFrame(request);
  };
  const look = (): void => {
    giveUp();
    if (bench.moment && bench.moment.scene === bench.source.scene.peek()) then();
    else request = requestAnimationFrame(look);
  };
  const stopListening = bench.source.onFrame(look);
  const timer = setTimeout(look, SCENE_WAIT_MS);
  return giveUp;
}

/** Once for each step at each bench, so that a reload keeps what the person has changed since. */
export function displayFeature(bench: BenchSession): BenchFeature {
  const { lesson } = bench;
  const kit = kitOf(bench);
  let giveUp: (() => void) | undefined;
  effect(() => {
    const { id, display } = lesson.step.value ?? {};
    const graphed = graphedIn(lesson.step.value);
    // A teacher's change to the step counts as a new start. A student is sent its display after its number.
    const start = JSON.stringify([lesson.bench.value, id, display]);
    giveUp?.();
    if (start === kit.displayed.value) return;
    giveUp = untracked(() =>
      whenDrawn(bench, () =>
        batch(() => {
          kit.displayed.value = start;
          if (graphed.length > 0) {
            // The last step's runs would pass for this one's.
            kit.recorder.history.forgetAfter(Infinity);
            kit.graph.chosen.value = graphed.map(awaited);
          }
          if (!display) return;
          setSwitches(kit, display, graphed);
          setOut(kit, display);
        }),
      ),
    );
  });
  return {};
}
