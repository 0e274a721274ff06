import { signal } from "@preact/signals";
import { ChevronLeft, ChevronRight, LifeBuoy, ListChecks } from "lucide";
import type { VNode } from "preact";
import { t } from "../../base/text";
import { groupAt } from "../../model/groups";
import type { Lesson } from "../../model/lesson";
import { Button } from "../../widgets/button";
import { ConfirmButton } from "../../widgets/confirm_button";
import { entryOf } from "../posed_question";
import { goToStep, stepCount, stepNumber } from "../steps";
import { allQuestions } from "./progress";
import { isHandedIn } from "./standing";
import { writingOf } from "./writing";

export const overviewIsOpen = signal(false);

/** The keyboard and a screen reader start the new step at its top. */
export async function moveOn(lesson: Lesson, place: number): Promise<void> {
  if (place !== stepNumber(lesson) && !(await goToStep(lesson, place))) return;
  requestAnimationFrame(() => document.querySelector<HTMLElement>(".panel .task")?.focus());
}

/** In a private copy, handing in does that at once. */
function ShowSolutions({ lesson }: { lesson: Lesson }): VNode | null {
  if (isHandedIn(lesson)) return <p role="status">{t("classroom.paper.solutionsShown")}</p>;
  if (allQuestions(lesson).every(({ id }) => entryOf(lesson, id)?.closed)) return null;
  const show = (): unknown => {
    writingOf(lesson).save();
    return lesson.command({ case: "handIn", value: {} });
  };
  return (
    <ConfirmButton
      icon={ListChecks}
      label={t("classroom.paper.showSolutions")}
      question={t("classroom.paper.showSolutionsQuestion")}
      act={show}
    />
  );
}

export function HomeworkPacing({ lesson }: { lesson: Lesson }): VNode {
  const step = stepNumber(lesson);
  const stuck = groupAt(lesson, lesson.bench.value)?.wantsHelp ?? false;
  const working = !lesson.isCopy.value && !isHandedIn(lesson) && !lesson.paper.value?.standing?.returned;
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
      {lesson.isCopy.value && step + 1 === stepCount(lesson) && <ShowSolutions lesson={lesson} />}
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
