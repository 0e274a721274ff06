// The whole paper at a glance, and the place where it is handed in.
import { Check, Circle, CircleCheck, CloudUpload, type IconNode, TriangleAlert, X } from "lucide";
import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { inOwnLanguage } from "../../base/library_text";
import { t } from "../../base/text";
import type { BenchSession } from "../../board/bench_session";
import type { Lesson } from "../../model/lesson";
import { questionsOf } from "../../model/questions";
import type { Question, Step } from "../../proto/plan_pb";
import { Button } from "../../widgets/button";
import { Dialog } from "../../widgets/dialog";
import { Icon } from "../../widgets/icon";
import { entryOf } from "../posed_question";
import { QuestionText } from "../question_text";
import { stepNumber } from "../steps";
import { isHomework } from "../student/late_parts";
import { Feedback, Marking } from "./feedback";
import { HandIn } from "./hand_in";
import { moveOn, overviewIsOpen } from "./pacing";
import { type Progress, isSolved, progressOf } from "./progress";
import { StandingText, isHandedIn, outlook, showsSolutions } from "./standing";
import { Quoted } from "./written_answer";

const ICONS: Record<Progress, IconNode> = {
  unanswered: Circle,
  unsent: TriangleAlert,
  unsaved: TriangleAlert,
  sending: CloudUpload,
  answered: CircleCheck,
  right: Check,
  wrong: X,
};

function Marked({ lesson, question }: { lesson: Lesson; question: Question }): VNode {
  const entry = entryOf(lesson, question.id);
  return (
    <div class="question">
      <div class="asked">
        <QuestionText text={question.text} />
      </div>
      {entry?.text && <Quoted label={t("classroom.answer.label")} text={entry.text} />}
      {entry && <Feedback question={question} entry={entry} />}
    </div>
  );
}

function StepRow({ bench, step, place }: { bench: BenchSession; step: Step; place: number }): VNode {
  const { lesson, panel } = bench;
  const questions = questionsOf(step);
  const inFull = lesson.paper.value?.standing?.returned || showsSolutions(lesson);
  const title = `${place + 1}. ${inOwnLanguage(step.title)}`;
  const solved = isSolved(lesson, step);
  const puzzle = solved !== undefined && (
    <span class={solved ? "right" : undefined}>
      <Icon of={solved ? Check : Circle} />{" "}
      {t(solved ? "classroom.overview.solved" : "classroom.paper.unsolved")}
    </span>
  );
  const puzzlesEntry = entryOf(lesson, step.id);
  const go = (): void => {
    overviewIsOpen.value = false;
    panel.value = "task";
    void moveOn(lesson, place);
  };
  return (
    <li>
      {isHomework(lesson) ? (
        <button type="button" aria-current={place === stepNumber(lesson) ? "step" : undefined} onClick={go}>
          <strong>{title}</strong>
          {puzzle}
          {!inFull &&
            questions.map((question, index) => {
              const progress = progressOf(lesson, question);
              return (
                <span key={question.id} class={progress}>
                  <Icon of={ICONS[progress]} />{" "}
                  {t("classroom.homework.progress", { number: index + 1, progress })}
                </span>
              );
            })}
        </button>
      ) : (
        (questions.length > 0 || puzzle) && (
          <>
            <h3>{title}</h3>
            {puzzle}
          </>
        )
      )}
      {inFull && puzzlesEntry && <Marking most={1} entry={puzzlesEntry} />}
      {inFull &&
        questions.map((question) => <Marked key={question.id} lesson={lesson} question={question} />)}
    </li>
  );
}

/** In a taught lesson the page has only the present step's questions, so the others come with the report. */
function useSteps(lesson: Lesson): readonly Step[] | undefined {
  const [reported, setReported] = useState<readonly Step[]>();
  const fetches = !isHomework(lesson) && lesson.online.value;
  useEffect(() => {
    if (fetches)
      void lesson
        .command({ case: "readReport", value: {} })
        .then((answer) => setReported(answer?.report?.plan?.steps));
  }, [lesson, fetches]);
  return isHomework(lesson) ? lesson.plan.value?.steps : reported;
}

export function Overview({ bench }: { bench: BenchSession }): VNode {
  const { lesson } = bench;
  const { standing, comment } = lesson.paper.value ?? {};
  const steps = useSteps(lesson);
  const close = (): unknown => (overviewIsOpen.value = false);
  // The button that was pressed gives way to its opposite, which a second Enter must not reach.
  const ref = useRef<HTMLDivElement>(null);
  const handedIn = isHandedIn(lesson);
  useEffect(() => ref.current?.focus(), [handedIn]);
  return (
    <Dialog
      narrow
      title={lesson.title}
      close={close}
      actions={
        isHomework(lesson) && !standing?.returned && !showsSolutions(lesson) ? (
          <HandIn lesson={lesson} />
        ) : (
          <Button look="primary" label={t("classroom.paper.back")} onClick={close} />
        )
      }
    >
      <div
        ref={ref}
        class="paper-overview"
        tabIndex={0}
        role="document"
        aria-label={t("classroom.paper.overview")}
      >
        <StandingText lesson={lesson} />
        <p class="quiet">{outlook(lesson)}</p>
        {comment && <Quoted label={t("classroom.paper.comment")} text={comment} />}
        {!steps && <p class="quiet">{t("classroom.paper.fetching")}</p>}
        <ul>
          {steps?.map((step, place) => (
            <StepRow key={step.id} bench={bench} step={step} place={place} />
          ))}
        </ul>
      </div>
    </Dialog>
  );
}
