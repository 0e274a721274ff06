import { BookmarkPlus } from "lucide";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { t } from "../base/text";
import type { BenchFeature } from "../board/bench_feature";
import type { BenchSession } from "../board/bench_session";
import type { Lesson } from "../model/lesson";
import { teacherKey } from "../net/credentials";
import { Link } from "../net/link";
import type { ReadyScene } from "../proto/messages_pb";
import { applying } from "./applying";
import { PlanEditor, type Saving } from "./editor";
import { planningOf } from "./lesson_planning";
import { QuickQuestion } from "./quick_question";
import type { Supplies } from "./step_form";
import { UncertaintyForm } from "./uncertainty_form";

/** Only the desk lists them, so this calls there for a moment. */
function useReadyScenes(wanted: boolean): readonly ReadyScene[] {
  const [scenes, setScenes] = useState<readonly ReadyScene[]>([]);
  const lacking = wanted && scenes.length === 0;
  useEffect(() => {
    if (!lacking) return;
    const desk = new Link(
      "desk",
      { teacherKey: teacherKey() },
      (message) => message.case === "desk" && setScenes(message.value.scenes),
    );
    desk.open();
    return () => desk.close();
  }, [lacking]);
  return scenes;
}

/** Whichever of the three is open. They stay while panels come and go. */
export function PlanDialogs({ lesson }: { lesson: Lesson }): VNode | null {
  const { editing, asking, settingUncertainty } = planningOf(lesson);
  const work = lesson.isTeacher.value ? editing.work.value : undefined;
  const scenes = useReadyScenes(work !== undefined);
  const scene = settingUncertainty.value && lesson.live.scene.value;
  if (scene)
    return <UncertaintyForm lesson={lesson} scene={scene} close={() => (settingUncertainty.value = false)} />;
  if (!work) return asking.value ? <QuickQuestion lesson={lesson} /> : null;
  const savings: Saving[] = [
    {
      label: t("plans.editor.keep"),
      icon: BookmarkPlus,
      tip: t("plans.editor.keepTip"),
      save: applying(lesson, editing, true),
    },
    { label: t("plans.editor.use"), save: applying(lesson, editing, false) },
  ];
  const supplies: Supplies = { scenes, lesson, ask: (action) => lesson.ask(action) };
  return <PlanEditor editing={editing} work={work} supplies={supplies} savings={savings} />;
}

export const plansFeature = ({ lesson }: BenchSession): BenchFeature => ({
  bars: [() => <PlanDialogs lesson={lesson} />],
});
