// The whole paper at a glance, and the place where it is handed in.
import {
  Check,
  Circle,
  CircleCheck,
  CloudUpload,
  type IconNode,
  Send,
  TriangleAlert,
  Undo2,
  X,
} from "lucide";
import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { t } from "../../base/text";
import type { BenchSession } from "../../board/bench_session";
import { groupAt } from "../../model/groups";
import type { Lesson } from "../../model/lesson";
import { questionsOf } from "../../model/questions";
import type { Question, Step } from "../../proto/plan_pb";
import { Button } from "../../widgets/button";
import { ConfirmButton } from "../../widgets/confirm_button";
import { Dialog } from "../../widgets/dialog";
import { Icon } from "../../widgets/icon";
import { entryOf } from "../posed_question";
import { QuestionText } from "../question_text";
import { stepNumber } from "../steps";
import { isHomework } from "../student/late_parts";
import { Feedback } from "./feedback";
import { moveOn, overviewIsOpen } from "./pacing";
import { type Progress, allQuestions, progressOf } from "./progress";
import { StandingText, isHandedIn, outlook } from "./standing";
import { writingOf } from "./writing";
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
  const returned = lesson.paper.value?.standing?.returned;
  const title = `${place + 1}. ${step.title}`;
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
          {groupAt(lesson, lesson.bench.value)?.solved.includes(place) && (
            <span class="right">
              <Icon of={Check} /> {t("classroom.overview.solved")}
            </span>
          )}
          {!returned &&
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
        questions.length > 0 && <h3>{title}</h3>
      )}
      {returned &&
        questions.map((question) => <Marked key={question.id} lesson={lesson} question={question} />)}
    </li>
  );
}

/** What is handed in is all that the student has done, so it waits for whatever is still on its way. */
function HandIn({ lesson }: { lesson: Lesson }): VNode {
  const [stage, setStage] = useState<"idle" | "waiting" | "sent">("idle");
  const [refusal, setRefusal] = useState("");
  const handedIn = isHandedIn(lesson);
  const all = allQuestions(lesson).map((question) => progressOf(lesson, question));
  const count = (progress: Progress): number => all.filter((each) => each === progress).length;
  const online = lesson.online.value;
  const unsaved = !handedIn && count("unsaved") > 0;
  const ready = online && count("sending") === 0 && lesson.link.outbox.waiting.value.length === 0;
  const takeBack = useRef(false);
  useEffect(() => {
    if (stage !== "waiting") return;
    // Another device may have done it while this one had no connection.
    if (unsaved || handedIn !== takeBack.current) return setStage("idle");
    if (!ready) return;
    setStage("sent");
    void lesson.ask({ case: "handIn", value: { takeBack: handedIn } }).then((answer) => {
      setRefusal(answer.refusal);
      setStage("idle");
    });
  }, [lesson, stage, ready, unsaved, handedIn]);
  const press = (): void => {
    if (stage !== "idle") return;
    takeBack.current = handedIn;
    writingOf(lesson).save();
    setRefusal("");
    setStage("waiting");
  };
  const lacking = [
    count("unanswered") > 0 && t("classroom.homework.unanswered", { count: count("unanswered") }),
    count("unsent") > 0 && t("classroom.homework.unsent", { count: count("unsent") }),
  ].filter(Boolean);
  const problem = refusal || (unsaved && t("classroom.homework.unsaved"));
  const note =
    stage !== "idle"
      ? t(online ? "classroom.homework.sending" : "classroom.homework.offline")
      : handedIn
        ? t("classroom.homework.done")
        : lacking.join(" ");
  return (
    <>
      <p role="status" class={problem ? "problem" : undefined}>
        {problem || note}
      </p>
      {handedIn ? (
        <ConfirmButton
          icon={Undo2}
          label={t("classroom.homework.takeBack")}
          question={t("classroom.homework.takeBackQuestion")}
          act={press}
        />
      ) : (
        <Button
          look="primary"
          icon={Send}
          label={t("classroom.homework.handIn")}
          disabled={unsaved}
          onClick={press}
        />
      )}
    </>
  );
}

export function Overview({ bench }: { bench: BenchSession }): VNode {
  const { lesson } = bench;
  const { standing, comment } = lesson.paper.value ?? {};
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
        isHomework(lesson) && !standing?.returned ? (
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
        <ul>
          {lesson.plan.value?.steps.map((step, place) => (
            <StepRow key={step.id} bench={bench} step={step} place={place} />
          ))}
        </ul>
      </div>
    </Dialog>
  );
}
