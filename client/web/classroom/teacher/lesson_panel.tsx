import { Presentation } from "lucide";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { t } from "../../base/text";
import { unbroken } from "../../base/units";
import type { Lesson } from "../../model/lesson";
import { PlanButtons } from "../../plans/plan_buttons";
import { SETTINGS } from "../../plans/words";
import { Button } from "../../widgets/button";
import { Fold } from "../../widgets/section";
import { Toggle } from "../../widgets/toggle";
import { stepQuestion } from "../posed_question";
import { goToStep, stepNumber } from "../steps";
import { Task } from "../task";
import { Afresh } from "./afresh";
import { AllAnswers } from "./all_answers";
import { Polling } from "./polling";
import { openProjector } from "./windows";
import "./lesson_panel.css";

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
                {step + 1}. {title}
              </strong>
              <small class="quiet">
                {SETTINGS[setting]}
                {question && ", with a question"}
              </small>
            </button>
          </li>
        ))}
      </ol>
      <Toggle label="Show the step, but stay at the present benches" on={keep} turn={setKeep} />
    </>
  );
}

function Arrival({ lesson }: { lesson: Lesson }): VNode {
  const students = lesson.classroom.value?.students ?? 0;
  return (
    <div class="arrival">
      <p role="status">
        {students === 0
          ? "Nobody has joined yet. The projector shows them how."
          : t("classroom.studentsHere", { count: students })}
      </p>
      <Button icon={Presentation} label="Open the projector" onClick={() => openProjector(lesson)} />
    </div>
  );
}

export function LessonPanel({ lesson }: { lesson: Lesson }): VNode {
  const notes = lesson.step.value?.notes;
  const posed = stepQuestion(lesson);
  const begun = stepNumber(lesson) > 0 || Boolean(posed?.poll?.responded);
  const { students, ended } = lesson.classroom.value ?? {};
  const arriving = !ended && (!begun || students === 0);
  const sheet = lesson.plan.value?.sheet;
  return (
    <>
      {arriving && <Arrival lesson={lesson} />}
      <Task lesson={lesson} />
      {notes && (
        <div class="notes">
          <small>For you</small>
          <p class="prose">{unbroken(notes)}</p>
        </div>
      )}
      {posed && <Polling lesson={lesson} posed={posed} />}
      <PlanButtons lesson={lesson} />
      <div class="row fill">
        <Afresh lesson={lesson} bench={lesson.bench.value} />
      </div>
      <Fold title="All steps">
        <AllSteps lesson={lesson} />
      </Fold>
      {sheet && (
        <Fold title="Teacher’s sheet">
          <p class="prose">{sheet}</p>
        </Fold>
      )}
      <AllAnswers lesson={lesson} />
    </>
  );
}
