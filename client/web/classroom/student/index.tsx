import { computed, effect } from "@preact/signals";
import { ClipboardList, Users } from "lucide";
import type { Extension, Workbench } from "../../workbench";
import { stepQuestion } from "../posed";
import { showsPlot } from "../spotlight";
import { stepCount } from "../step";
import { StudentsBar } from "./bar";
import { StudentsClassPanel } from "./class_panel";
import { TaskPanel } from "./task_panel";

export function attending(bench: Workbench): Extension {
  const { lesson } = bench;
  const offered = (): boolean => stepCount(lesson) > 0 || showsPlot(lesson);
  const step = computed(() => lesson.step.value?.id);
  // The panel opens whenever the teacher puts something new in it.
  const news = computed(() => {
    const posed = stepQuestion(lesson);
    return offered() && [step.value, posed?.question.id, posed?.phase, showsPlot(lesson)].join();
  });
  effect(() => {
    if (news.value) bench.panel.value = "Task";
  });
  // A knife that is still in hand from the last task would cut the next one's rope.
  step.subscribe(() => {
    if (bench.tool.value) bench.tool.value = bench.tools.value[0];
  });
  return {
    panels: [
      { title: "Task", rank: -1, icon: ClipboardList, offered, Body: () => <TaskPanel lesson={lesson} /> },
      { title: "Class", rank: -1, icon: Users, Body: () => <StudentsClassPanel lesson={lesson} /> },
    ],
    bars: [() => <StudentsBar bench={bench} />],
  };
}
