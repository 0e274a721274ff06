import { computed } from "@preact/signals";
import { ClipboardList, Users } from "lucide";
import type { BenchFeature } from "../../board/bench_feature";
import type { BenchSession } from "../../board/bench_session";
import { hasRoomForPanel } from "../../board/panels/side_panel";
import { groupsOf } from "../../model/groups";
import { Step_Setting } from "../../proto/plan_pb";
import { shareOverlays } from "../shared_overlays";
import { classStep, stepCount } from "../steps";
import { Lead } from "./leading";
import { LessonPanel } from "./lesson_panel";
import { Overview } from "./overview";
import { pointTool } from "./point_tool";
import { ProjectButton, shareGraph } from "./projecting";
import { TeachersBar } from "./teachers_bar";
import { TeachersClassPanel } from "./teachers_class_panel";

/** Each step opens with its notes, and with all benches in view if the class works in groups. */
function followSteps({ lesson, panel, cover }: BenchSession): void {
  const step = computed(() => classStep(lesson));
  const id = computed(() => step.value?.id);
  const grouped = computed(() => groupsOf(lesson).length > 0);
  const inGroups = computed(() => grouped.value && step.value?.setting === Step_Setting.GROUPS);
  id.subscribe((at) => {
    if (hasRoomForPanel()) panel.value = at === undefined ? "class" : "lesson";
  });
  computed(() => [id.value, grouped.value, inGroups.value].join()).subscribe(() => {
    cover.value = inGroups.value ? Overview : undefined;
  });
}

export function teacherFeature(bench: BenchSession): BenchFeature {
  const { lesson } = bench;
  followSteps(bench);
  shareOverlays(bench);
  shareGraph(bench);
  const lead = new Lead(bench);
  return {
    panels: [
      {
        id: "lesson",
        title: "classroom.panel.lesson",
        width: "roomy",
        rank: -1,
        icon: ClipboardList,
        offered: () => stepCount(lesson) > 0,
        Body: () => <LessonPanel lesson={lesson} />,
      },
      {
        id: "class",
        title: "classroom.panel.class",
        rank: -1,
        icon: Users,
        Body: () => <TeachersClassPanel lesson={lesson} />,
      },
    ],
    tools: [pointTool()],
    bars: [() => <TeachersBar bench={bench} lead={lead} />],
    projecting: [({ source }) => <ProjectButton live={bench} source={source} />],
  };
}
