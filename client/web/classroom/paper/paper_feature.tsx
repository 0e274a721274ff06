// All that a student's page has for written answers, homework and returned work. It is fetched when it is needed.
import { ListChecks } from "lucide";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { t } from "../../base/text";
import type { BenchFeature } from "../../board/bench_feature";
import type { BenchSession } from "../../board/bench_session";
import { ReportButton } from "../../measure/report_button";
import type { Lesson } from "../../model/lesson";
import { Button } from "../../widgets/button";
import { goesByPaper, isHomework } from "../student/late_parts";
import { isStripInTask } from "../student/students_bar";
import { Overview } from "./overview";
import { overviewIsOpen } from "./pacing";
import { StandingText, isHandedIn } from "./standing";
import { writingOf } from "./writing";
import "./paper.css";

export { HomeworkPacing } from "./pacing";
export { PaperAnswer } from "./paper_answer";

export function PaperStrip({ lesson }: { lesson: Lesson }): VNode {
  const { returned, answered = 0, questions = 0 } = lesson.paper.value?.standing ?? {};
  const isReady = questions > 0 && answered === questions && !isHandedIn(lesson);
  return (
    <section
      class={isHomework(lesson) ? "strip paper-strip homework" : "strip paper-strip"}
      aria-label={t("classroom.paper.overview")}
    >
      <div class="grow" role="status">
        <StandingText lesson={lesson} />
      </div>
      {(returned === true || isHandedIn(lesson)) && <ReportButton look="tab" />}
      <Button
        look={returned === true || isReady ? "primary" : "plain"}
        icon={ListChecks}
        label={t(
          returned
            ? "classroom.paper.seeMarks"
            : isHandedIn(lesson)
              ? "classroom.lesson.allSteps"
              : "classroom.homework.review",
        )}
        onClick={() => (overviewIsOpen.value = true)}
      />
    </section>
  );
}

function PaperBar({ bench }: { bench: BenchSession }): VNode {
  const { lesson } = bench;
  useEffect(() => () => void (overviewIsOpen.value = false), []);
  return (
    <>
      {!isStripInTask(bench) && <PaperStrip lesson={lesson} />}
      {overviewIsOpen.value && <Overview bench={bench} />}
    </>
  );
}

export function paperFeature(bench: BenchSession): BenchFeature {
  // What was left unsaved is sent whether its question is in sight or not.
  writingOf(bench.lesson);
  return {
    bars: [
      () => (goesByPaper(bench.lesson) && !bench.lesson.isCopy.value ? <PaperBar bench={bench} /> : null),
    ],
  };
}
