import { Presentation, Undo2 } from "lucide";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Cell } from "../../measure/numbers/csv";
import { CsvDownload } from "../../measure/widgets/csv_download";
import type { Lesson } from "../../model/lesson";
import { unbroken } from "../../model/units";
import { PlanButtons } from "../../plans/in_lesson";
import { SETTINGS } from "../../plans/words";
import { Poll_Phase } from "../../proto/plan_pb";
import { Button } from "../../widgets/button";
import { Fold, Toggle } from "../../widgets/fields";
import { counted } from "../groups";
import { type Posed, setPhase, stepQuestion } from "../posed";
import { QuestionSection, ShownSpread, Spread } from "../spread";
import { Task, goToStep, stepNumber } from "../step";
import { openProjector } from "./actions";

async function answerRows(lesson: Lesson): Promise<Cell[][] | undefined> {
  const answer = await lesson.command({ case: "readResponses", value: {} });
  if (!answer) return undefined;
  const rows = (answer.responses?.responses ?? []).map(
    ({ nickname, group, step, question, value, right }): Cell[] => {
      const {
        text,
        unit,
        choices = [],
      } = lesson.plan.peek()?.steps.find((each) => each.question?.id === question)?.question ?? {};
      const verdict = right === undefined ? undefined : right ? "yes" : "no";
      return [nickname, group || undefined, step + 1, text, choices[value] ?? value, unit, verdict];
    },
  );
  return [["Nickname", "Group", "Step", "Question", "Answer", "Unit", "Right"], ...rows];
}

function Polling({ lesson, posed }: { lesson: Lesson; posed: Posed }): VNode {
  const { question, poll, phase } = posed;
  return (
    <QuestionSection posed={posed}>
      <ShownSpread posed={posed} />
      {phase === Poll_Phase.ASKING ? (
        // Folded away, since this screen may be mirrored on the projector.
        <Fold title="Peek at the answers">
          <Spread question={question} values={poll?.values ?? []} solution={poll?.solution} />
        </Fold>
      ) : (
        <Button
          icon={Undo2}
          label="Hide it and ask again"
          onClick={() => setPhase(lesson, posed, Poll_Phase.ASKING)}
        />
      )}
    </QuestionSection>
  );
}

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
      <Toggle label="Jump without changing the benches" on={keep} turn={setKeep} />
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
          : `${counted(students, "student")} here`}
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
  const { sheet, steps = [] } = lesson.plan.value ?? {};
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
      {posed && <Polling key={posed.question.id} lesson={lesson} posed={posed} />}
      <PlanButtons lesson={lesson} />
      <Fold title="All steps">
        <AllSteps lesson={lesson} />
      </Fold>
      {sheet && (
        <Fold title="Teacher’s sheet">
          <p class="prose">{sheet}</p>
        </Fold>
      )}
      {steps.some((step) => step.question) && (
        <Fold title="Everybody’s answers">
          <CsvDownload name={`${lesson.title} answers`} rows={() => answerRows(lesson)} />
        </Fold>
      )}
    </>
  );
}
