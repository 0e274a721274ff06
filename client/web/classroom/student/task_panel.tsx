import { ChartLine, ChevronLeft, ChevronRight } from "lucide";
import type { VNode } from "preact";
import { t } from "../../base/text";
import type { BenchSession } from "../../board/bench_session";
import type { Lesson } from "../../model/lesson";
import { Button } from "../../widgets/button";
import { stepQuestion } from "../posed_question";
import { SpotlitPlot, showsPlot } from "../spotlight";
import { goToStep, stepCount, stepNumber } from "../steps";
import { Task } from "../task";
import { Answer } from "./answer";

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

export function TaskPanel({ bench: { lesson, panel } }: { bench: BenchSession }): VNode {
  const step = lesson.step.value;
  const posed = stepQuestion(lesson);
  const { group = 0, bench } = lesson.place.value ?? {};
  return (
    <>
      {showsPlot(lesson) && <SpotlitPlot lesson={lesson} />}
      {step && <Task lesson={lesson} />}
      {posed && <Answer lesson={lesson} posed={posed} />}
      {step?.display?.graph[0] !== undefined && (
        <div class="row fill">
          <Button icon={ChartLine} label={t("measure.graph.open")} onClick={() => (panel.value = "graph")} />
        </div>
      )}
      {lesson.plan.value?.selfPaced && group > 0 && group === bench && <Pacing lesson={lesson} />}
    </>
  );
}
