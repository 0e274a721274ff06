// Putting the teacher's graph and readings on the projector, and taking them off.
import { computed, signal } from "@preact/signals";
import { Presentation } from "lucide";
import type { VNode } from "preact";
import { t } from "../../base/text";
import type { BenchSession } from "../../board/bench_session";
import { kitOf } from "../../measure/kit";
import { labelOf } from "../../measure/readings/catalogue";
import type { Lesson } from "../../model/lesson";
import { Spotlight_On } from "../../proto/classroom_pb";
import { samplesOf } from "../../replay/backfill";
import { viewerOf } from "../../replay/viewer";
import { Button } from "../../widgets/button";
import { type Measure, NONE, listFor, projected, sourcesAmong, stepsOwn } from "../projected";
import { spotlit, turnSpotlight } from "../spotlight";

const MOST_READINGS = 4;

/** Whether the teacher is looking at the bench or the replay that the projector has. */
function isWithTheClass(lesson: Lesson): boolean {
  const { open, shown } = viewerOf(lesson);
  return open.value ? shown.value : lesson.bench.value === (lesson.classroom.value?.stage ?? 0);
}

function onProjector(lesson: Lesson, measure: Measure): readonly string[] {
  const replaying = viewerOf(lesson).shown.value;
  if (!replaying && spotlit(lesson) !== Spotlight_On.BENCH) return [];
  return projected(lesson, measure, !replaying && lesson.live.atStart.value);
}

function project(lesson: Lesson, measure: Measure, list: readonly string[]): Promise<unknown> {
  return turnSpotlight(lesson, { on: Spotlight_On.BENCH, [measure]: list.length > 0 ? list : [NONE] });
}

/** While a graph is on the projector, it follows the teacher's. */
export function shareGraph(bench: BenchSession): void {
  const { lesson } = bench;
  const { graph, displayed } = kitOf(bench);
  const choice = computed(() => graph.chosen.value && listFor(graph).join());
  let [last, setUpBy] = [choice.peek(), displayed.peek()];
  computed(() => [choice.value, displayed.value].join()).subscribe(() => {
    // What a step or a visit has set up is no choice of the teacher's.
    const chose = choice.peek() !== last && displayed.peek() === setUpBy;
    [last, setUpBy] = [choice.peek(), displayed.peek()];
    const shown = onProjector(lesson, "graph");
    if (chose && last && isWithTheClass(lesson) && shown.length > 0 && shown.join() !== last)
      void project(lesson, "graph", listFor(graph));
  });
}

const studentsSources = new WeakMap<object, ReadonlyMap<string, number> | undefined>();

/** Whether the rules of the live bench take it off a student's page. */
function isSecret(live: BenchSession, source: string): boolean {
  const { recorder } = kitOf(live);
  const [readings, frame] = [recorder.readings.value, live.source.frame.peek()];
  if (!frame?.scene.rules?.hidden.length || !recorder.reading(source)) return false;
  if (!studentsSources.has(readings)) {
    const student = { isTeacher: signal(false), nicknameOf: () => "" };
    studentsSources.set(readings, samplesOf(student, [frame])[0]?.places);
  }
  return studentsSources.get(readings)?.has(source) === false;
}

/** For one reading, or without a source for the graph. */
export function ProjectButton({ live, source }: { live: BenchSession; source?: string }): VNode {
  const { lesson } = live;
  const { graph, recorder } = kitOf(live);
  const measure = source ? "readings" : "graph";
  const shown = onProjector(lesson, measure);
  const own = source ? [source] : listFor(graph);
  const here = isWithTheClass(lesson);
  const on = here && (source ? shown.includes(source) : shown.join() === own.join());
  const others = source ? shown.filter((each) => each !== source).slice(on ? 0 : 1 - MOST_READINGS) : [];
  const secret = sourcesAmong(own).every((each) => isSecret(live, each));
  const reading = source && recorder.reading(source);
  const label = source
    ? t("classroom.projecting.reading", { label: reading ? labelOf(reading) : source })
    : t("classroom.projecting.graph");
  const whyNot = !here
    ? t("classroom.projecting.elsewhere")
    : secret && !on && t("classroom.projecting.secret");
  return (
    <Button
      look={source ? "icon" : "tab"}
      icon={Presentation}
      label={label}
      tip={source ? undefined : t("classroom.projecting.graphTip")}
      pressed={on}
      onClick={() =>
        whyNot ? lesson.notices.tell(whyNot) : project(lesson, measure, on ? others : [...others, ...own])
      }
    />
  );
}

/** For whatever is up, however the teacher's own panels stand. */
export function ProjectedMeasures({ lesson }: { lesson: Lesson }): VNode {
  const isUp = onProjector(lesson, "graph").length + onProjector(lesson, "readings").length > 0;
  const { graph = [], readings = [] } = lesson.classroom.value?.spotlight ?? {};
  const stepHasAny = stepsOwn(lesson, "graph").length + stepsOwn(lesson, "readings").length > 0;
  return (
    <>
      {isUp && (
        <Button
          label={t("classroom.projecting.clear")}
          onClick={() => turnSpotlight(lesson, { graph: [NONE], readings: [NONE] })}
        />
      )}
      {stepHasAny && graph.length + readings.length > 0 && (
        <Button
          label={t("classroom.projecting.followStep")}
          onClick={() => turnSpotlight(lesson, { graph: [], readings: [] })}
        />
      )}
    </>
  );
}
