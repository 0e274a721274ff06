import { computed } from "@preact/signals";
import { ClipboardList, Users } from "lucide";
import { Step_Setting } from "../../proto/plan_pb";
import { type Extension, type Workbench, hasRoomForPanel } from "../../workbench";
import { groupsOf } from "../groups";
import { shareOverlays } from "../overlays";
import { classStep, stepCount } from "../step";
import { TeachersBar } from "./bar";
import { TeachersClassPanel } from "./class_panel";
import { LessonPanel } from "./lesson_panel";
import { Overview } from "./overview";
import { pointTool } from "./pointing";

/** Each step opens with its notes, and with all benches in view if the class works in groups. */
function followSteps({ lesson, panel, cover }: Workbench): void {
  const step = computed(() => classStep(lesson));
  const id = computed(() => step.value?.id);
  const grouped = computed(() => groupsOf(lesson).length > 0);
  const inGroups = computed(() => grouped.value && step.value?.setting === Step_Setting.GROUPS);
  id.subscribe((at) => {
    if (hasRoomForPanel()) panel.value = at === undefined ? "Class" : "Lesson";
  });
  computed(() => [id.value, grouped.value, inGroups.value].join()).subscribe(() => {
    cover.value = inGroups.value ? Overview : undefined;
  });
}

export function teaching(bench: Workbench): Extension {
  const { lesson } = bench;
  followSteps(bench);
  shareOverlays(bench);
  return {
    panels: [
      {
        title: "Lesson",
        rank: -1,
        icon: ClipboardList,
        offered: () => stepCount(lesson) > 0,
        Body: () => <LessonPanel lesson={lesson} />,
      },
      { title: "Class", rank: -1, icon: Users, Body: () => <TeachersClassPanel lesson={lesson} /> },
    ],
    tools: [pointTool],
    bars: [() => <TeachersBar bench={bench} />],
  };
}
