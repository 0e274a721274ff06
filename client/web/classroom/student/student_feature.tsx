import { computed, effect } from "@preact/signals";
import { ClipboardList, Users } from "lucide";
import type { BenchFeature } from "../../board/bench_feature";
import type { BenchSession } from "../../board/bench_session";
import { stepQuestions } from "../posed_question";
import { showsPlot } from "../spotlight";
import { stepCount } from "../steps";
import { fetchPaperWhenNeeded } from "./fetching_paper";
import { StudentsBar } from "./students_bar";
import { StudentsClassPanel } from "./students_class_panel";
import { TaskPanel } from "./task_panel";

export function studentFeature(bench: BenchSession): BenchFeature {
  const { lesson } = bench;
  const offered = (): boolean => stepCount(lesson) > 0 || showsPlot(lesson);
  const step = computed(() => lesson.step.value?.id);
  // The panel opens whenever the teacher puts something new in it.
  const news = computed(() => {
    const stages = stepQuestions(lesson).map(({ question, phase }) => [question.id, phase]);
    return offered() && [step.value, stages, showsPlot(lesson)].join();
  });
  effect(() => {
    if (news.value) bench.panel.value = "task";
  });
  // A knife that is still in hand from the last task would cut the next one's rope.
  step.subscribe(() => {
    if (bench.tool.value) bench.tool.value = bench.tools.value[0];
  });
  fetchPaperWhenNeeded(bench);
  return {
    panels: [
      {
        id: "task",
        title: "classroom.panel.task",
        width: "roomy",
        rank: -1,
        icon: ClipboardList,
        offered,
        Body: () => <TaskPanel bench={bench} />,
      },
      {
        id: "class",
        title: "classroom.panel.class",
        rank: -1,
        icon: Users,
        Body: () => <StudentsClassPanel lesson={lesson} />,
      },
    ],
    bars: [() => <StudentsBar bench={bench} />],
  };
}
