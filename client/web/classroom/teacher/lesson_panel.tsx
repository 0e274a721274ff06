import { Presentation } from "lucide";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { inOwnLanguage } from "../../base/library_text";
import { type TextKey, t } from "../../base/text";
import { unbroken } from "../../base/units";
import type { Lesson } from "../../model/lesson";
import { PlanButtons } from "../../plans/plan_buttons";
import { SETTINGS } from "../../plans/words";
import { Step_Setting } from "../../proto/plan_pb";
import { Button } from "../../widgets/button";
import { Fold } from "../../widgets/section";
import { Toggle } from "../../widgets/toggle";
import { stepQuestions } from "../posed_question";
import { goToStep, stepNumber } from "../steps";
import { Task } from "../task";
import { Afresh } from "./afresh";
import { AllAnswers, WrittenAnswers } from "./all_answers";
import { questionInTurn } from "./leading";
import { Polling } from "./polling";
import { openProjector } from "./windows";
import "./lesson_panel.css";

const ASKING: Record<Step_Setting, TextKey> = {
  [Step_Setting.DEMONSTRATION]: "classroom.lesson.demonstrationWithQuestion",
  [Step_Setting.TOGETHER]: "classroom.lesson.togetherWithQuestion",
  [Step_Setting.GROUPS]: "classroom.lesson.groupsWithQuestion",
};

function AllSteps({ lesson }: { lesson: Lesson }): VNode {
  const [keep, setKeep] = useState(false);
  return (
    <>
      <ol class="all-steps">
        {lesson.plan.value?.steps.map(({ id, title, setting, question }, step) => (
          <li key={id}>
            <button
              type="button"
              aria-current={step === stepNumber(lesson) ? "step" : undefined}
              onClick={() => void goToStep(lesson, step, keep)}
            >
              <strong>
                {step + 1}. {inOwnLanguage(title)}
              </strong>
              <small class="quiet">{t((question ? ASKING : SETTINGS)[setting])}</small>
            </button>
          </li>
        ))}
      </ol>
      <Toggle label={t("classroom.lesson.keepBenches")} on={keep} turn={setKeep} />
    </>
  );
}

function Arrival({ lesson }: { lesson: Lesson }): VNode {
  const students = lesson.classroom.value?.students ?? 0;
  return (
    <div class="arrival">
      <p role="status">
        {students === 0 ? t("classroom.lesson.nobodyYet") : t("classroom.studentsHere", { count: students })}
      </p>
      <Button
        icon={Presentation}
        label={t("classroom.projector.open")}
        onClick={() => openProjector(lesson)}
      />
    </div>
  );
}

export function LessonPanel({ lesson }: { lesson: Lesson }): VNode {
  const notes = lesson.step.value?.notes;
  const questions = stepQuestions(lesson);
  const inTurn = questionInTurn(lesson)?.question;
  const begun = stepNumber(lesson) > 0 || questions.some(({ poll }) => poll?.responded);
  const { students, ended } = lesson.classroom.value ?? {};
  const arriving = !ended && (!begun || students === 0);
  const sheet = lesson.plan.value?.sheet;
  return (
    <>
      {arriving && <Arrival lesson={lesson} />}
      <Task lesson={lesson} />
      {notes && (
        <div class="notes">
          <small>{t("classroom.lesson.notes")}</small>
          <p class="prose">{unbroken(inOwnLanguage(notes))}</p>
        </div>
      )}
      {questions.map((posed) => (
        <Polling key={posed.question.id} lesson={lesson} posed={posed} moves={posed.question !== inTurn}>
          {posed.question.written && <WrittenAnswers lesson={lesson} question={posed.question.id} />}
        </Polling>
      ))}
      <PlanButtons lesson={lesson} />
      <div class="row fill">
        <Afresh lesson={lesson} bench={lesson.bench.value} />
      </div>
      <Fold title={t("classroom.lesson.allSteps")}>
        <AllSteps lesson={lesson} />
      </Fold>
      {sheet && (
        <Fold title={t("plans.editor.sheet")}>
          <p class="prose">{inOwnLanguage(sheet)}</p>
        </Fold>
      )}
      <AllAnswers lesson={lesson} />
    </>
  );
}
