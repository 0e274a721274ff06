// A question whose answer stands in the student's paper: a written one, or any of homework or of returned work.
import type { RefObject, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../../base/text";
import type { Lesson } from "../../model/lesson";
import { Words } from "../../prose/prose";
import { Homework_Feedback, type Paper_Entry, Verdict } from "../../proto/homework_pb";
import { Poll_Phase, type Question } from "../../proto/plan_pb";
import { entryOf } from "../posed_question";
import { QuestionSection } from "../question_section";
import { ShownSpread } from "../spread";
import { AnswerForm, type AnswerProps, unstopped } from "../student/answer";
import { respond, waitingAnswer } from "../student/answering";
import { goesByPaper } from "../student/late_parts";
import { answerText } from "../tally";
import { Feedback } from "./feedback";
import { writingOf } from "./writing";
import { WrittenAnswer } from "./written_answer";

/** When the field or button that had the focus goes, the keyboard stays at its question. */
function useKeptFocus(): RefObject<HTMLDivElement | null> {
  const ref = useRef<HTMLDivElement>(null);
  const had = ref.current?.contains(document.activeElement);
  useLayoutEffect(() => {
    if (had && document.activeElement === document.body) ref.current?.focus();
  });
  return ref;
}

/** Absent unless each answer is judged at once. */
function triesLeft({ classroom }: Lesson, { choices }: Question, entry?: Paper_Entry): number | undefined {
  const homework = classroom.value?.homework;
  // An answer that is called neither right nor wrong is a vote.
  if (homework?.feedback !== Homework_Feedback.AT_ONCE || entry?.verdict === Verdict.ANSWERED)
    return undefined;
  const tries = choices.length > 1 ? Math.min(homework.tries, choices.length - 1) : homework.tries;
  return tries - (entry?.tries ?? 0);
}

function prospects(lesson: Lesson, question: Question, entry: Paper_Entry): string | undefined {
  const left = triesLeft(lesson, question, entry);
  const withheld = lesson.classroom.value?.homework?.feedback === Homework_Feedback.AFTER_DUE;
  if (entry.closed) return undefined;
  if (left !== undefined) return t("classroom.homework.triesLeft", { left });
  if (entry.value === undefined) return undefined;
  return withheld ? t("classroom.homework.toldLater") : t("classroom.answer.canChange");
}

function Valued({ lesson, posed, entry }: AnswerProps & { entry: Paper_Entry }): VNode {
  const { question } = posed;
  const waiting = waitingAnswer(lesson, question.id);
  // The server would pass over it in silence.
  const send = (value: number): unknown =>
    value === (waiting ?? entry.value)
      ? lesson.notices.tell(t("classroom.homework.sameAgain"))
      : respond(lesson, question, value);
  const judged = triesLeft(lesson, question, entry) !== undefined;
  return (
    <>
      {!entry.closed && (
        <AnswerForm
          lesson={lesson}
          posed={{ ...posed, response: entry.value }}
          check={judged ? { label: t("classroom.homework.check"), send } : undefined}
        />
      )}
      {waiting === undefined ? (
        <Feedback question={question} entry={entry} more={prospects(lesson, question, entry)} />
      ) : (
        <p role="status">
          <Words
            inline
            text={t("classroom.answer.waiting", { answer: unstopped(answerText(question, waiting)) })}
          />
        </p>
      )}
    </>
  );
}

export function PaperAnswer({ lesson, posed }: AnswerProps): VNode {
  const { question, phase } = posed;
  const entry = entryOf(lesson, question.id);
  const writing = writingOf(lesson);
  const state = writing.stateOf(question.id);
  const ref = useKeptFocus();
  const closed = Boolean(entry?.closed) || phase === Poll_Phase.REVEALED;
  return (
    <QuestionSection posed={posed}>
      <div ref={ref} class="own-answer" tabIndex={-1}>
        {!question.written ? (
          entry && <Valued lesson={lesson} posed={posed} entry={entry} />
        ) : (
          <>
            <WrittenAnswer writing={writing} question={question.id} state={state} closed={closed} />
            {entry && goesByPaper(lesson) ? (
              <Feedback question={question} entry={entry} />
            ) : (
              <ShownSpread own posed={posed} />
            )}
          </>
        )}
      </div>
    </QuestionSection>
  );
}
