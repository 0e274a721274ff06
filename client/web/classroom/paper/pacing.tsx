import { signal } from "@preact/signals";
import { ChevronLeft, ChevronRight, LifeBuoy, ListChecks } from "lucide";
import type { VNode } from "preact";
import { t } from "../../base/text";
import { groupAt } from "../../model/groups";
import type { Lesson } from "../../model/lesson";
import { Button } from "../../widgets/button";
import { goToStep, stepCount, stepNumber } from "../steps";
import { isHandedIn } from "./standing";

export const overviewIsOpen = signal(false);

/** The keyboard and a screen reader start the new step at its top. */
export async function moveOn(lesson: Lesson, place: number): Promise<void> {
  if (place !== stepNumber(lesson) && !(await goToStep(lesson, place))) return;
  requestAnimationFrame(() => document.querySelector<HTMLElement>(".panel .task")?.focus());
}

export function HomeworkPacing({ lesson }: { lesson: Lesson }): VNode {
  const step = stepNumber(lesson);
  const stuck = groupAt(lesson, lesson.bench.value)?.wantsHelp ?? false;
  const working = !isHandedIn(lesson) && !lesson.paper.value?.standing?.returned;
  return (
    <div class="row fill">
      {step > 0 && (
        <Button
          icon={ChevronLeft}
          label={t("classroom.student.previousStep")}
          onClick={() => moveOn(lesson, step - 1)}
        />
      )}
      {step + 1 < stepCount(lesson) ? (
        <Button
          icon={ChevronRight}
          label={t("classroom.student.nextStep")}
          onClick={() => moveOn(lesson, step + 1)}
        />
      ) : (
        working && (
          <Button
            icon={ListChecks}
            label={t("classroom.homework.finish")}
            onClick={() => (overviewIsOpen.value = true)}
          />
        )
      )}
      {working && (
        <Button
          icon={LifeBuoy}
          label={t(stuck ? "classroom.homework.toldStuck" : "classroom.homework.stuck")}
          tip={t(stuck ? "classroom.help.askedTip" : "classroom.homework.stuckTip")}
          pressed={stuck}
          onClick={() => lesson.command({ case: "askForHelp", value: { on: !stuck } })}
        />
      )}
    </div>
  );
}
