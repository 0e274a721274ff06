import { Diff, MessageCircleQuestion, Pencil } from "lucide";
import type { VNode } from "preact";
import { t } from "../base/text";
import type { Lesson } from "../model/lesson";
import { Button } from "../widgets/button";
import { planningOf } from "./lesson_planning";

export async function editPlan(lesson: Lesson): Promise<void> {
  const { editing } = planningOf(lesson);
  const { plan, revision } = (await lesson.command({ case: "readPlan", value: {} })) ?? {};
  // A second answer to a second press must not replace what has been typed since the first.
  if (!plan || editing.work.value) return;
  // A lesson that was opened from a scene has a plan with no steps.
  const title = plan.steps.length > 0 ? plan.title : lesson.title;
  editing.open({ ...plan, title }, { revision, at: lesson.place.peek()?.step ?? 0 });
}

export function PlanButtons({ lesson }: { lesson: Lesson }): VNode {
  const { asking, settingUncertainty } = planningOf(lesson);
  return (
    <div class="row fill">
      <Button
        icon={MessageCircleQuestion}
        label={t("plans.quick.title")}
        onClick={() => (asking.value = true)}
      />
      <Button icon={Pencil} label={t("plans.editor.open")} onClick={() => editPlan(lesson)} />
      <Button
        icon={Diff}
        label={t("plans.uncertainty.title")}
        onClick={() => (settingUncertainty.value = true)}
      />
    </div>
  );
}
