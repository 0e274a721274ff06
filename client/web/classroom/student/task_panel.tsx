import { ChevronLeft, ChevronRight } from "lucide";
import type { VNode } from "preact";
import { t } from "../../base/text";
import type { BenchSession } from "../../board/bench_session";
import { kitOf } from "../../measure/kit";
import { Lab } from "../../measure/lab/lab";
import { placeOfLab } from "../../measure/lab/place";
import { ReportButton } from "../../measure/report_button";
import type { Lesson } from "../../model/lesson";
import { Hints } from "../../puzzles/hints";
import { hasLevels } from "../../puzzles/levels";
import { Button } from "../../widgets/button";
import { stepQuestions } from "../posed_question";
import { SpotlitPlot, showsPlot } from "../spotlight";
import { goToStep, stepCount, stepNumber } from "../steps";
import { Task } from "../task";
import { Answer } from "./answer";
import { goesByPaper, isHomework, lateParts } from "./late_parts";
import { OwnGroup, isStripInTask } from "./students_bar";

function Pacing({ lesson }: { lesson: Lesson }): VNode {
  const step = stepNumber(lesson);
  return (
    <div class="row fill">
      <Button
        icon={ChevronLeft}
        label={t("classroom.student.previousStep")}
        disabled={step === 0}
        onClick={() => goToStep(lesson, step - 1)}
      />
      <Button
        look={lesson.place.value?.solved ? "primary" : "plain"}
        icon={ChevronRight}
        label={t("classroom.student.nextStep")}
        disabled={step + 1 >= stepCount(lesson)}
        onClick={() => goToStep(lesson, step + 1)}
      />
    </div>
  );
}

export function TaskPanel({ bench: session }: { bench: BenchSession }): VNode {
  const { lesson } = session;
  const step = lesson.step.value;
  const { group = 0, bench } = lesson.place.value ?? {};
  const lab = placeOfLab(session) === "task" && <Lab kit={kitOf(session)} />;
  // Those who only watch have nothing to do but answer.
  const asksFirst = !lesson.mayRun.value;
  const ownPace = lesson.plan.value?.selfPaced && group > 0 && group === bench && !hasLevels(lesson);
  const late = lateParts.value;
  return (
    <>
      {late && goesByPaper(lesson) && isStripInTask(session) && <late.PaperStrip lesson={lesson} />}
      {showsPlot(lesson) && <SpotlitPlot lesson={lesson} toKeep />}
      {step && <Task lesson={lesson} />}
      <Hints lesson={lesson} />
      {!asksFirst && lab}
      {stepQuestions(lesson).map((posed) => {
        const Shown = posed.question.written || goesByPaper(lesson) ? late?.PaperAnswer : Answer;
        return Shown && <Shown key={posed.question.id} lesson={lesson} posed={posed} />;
      })}
      {asksFirst && lab}
      {isHomework(lesson)
        ? late && <late.HomeworkPacing lesson={lesson} />
        : ownPace && <Pacing lesson={lesson} />}
      {isStripInTask(session) && <OwnGroup lesson={lesson} />}
      {step && !hasLevels(lesson) && (
        <div class="row fill">
          <ReportButton />
        </div>
      )}
    </>
  );
}
