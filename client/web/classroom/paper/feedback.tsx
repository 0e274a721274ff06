// What a student's paper says of one answer.
import { Check, CircleDashed, type IconNode, X } from "lucide";
import type { VNode } from "preact";
import { type TextKey, t } from "../../base/text";
import { Words } from "../../prose/prose";
import { type Paper_Entry, Verdict } from "../../proto/homework_pb";
import type { Question } from "../../proto/plan_pb";
import { Icon } from "../../widgets/icon";
import { SolutionBox } from "../spread";
import { unstopped } from "../student/answer";
import { answerText } from "../tally";
import { Quoted } from "./written_answer";

const JUDGED: Partial<Record<Verdict, { icon: IconNode; look: string; words: TextKey }>> = {
  [Verdict.RIGHT]: { icon: Check, look: "right", words: "classroom.answer.right" },
  [Verdict.PARTLY_RIGHT]: { icon: CircleDashed, look: "partly", words: "classroom.paper.partlyRight" },
  [Verdict.WRONG]: { icon: X, look: "wrong", words: "classroom.paper.wrong" },
};

interface FeedbackProps {
  question: Question;
  entry: Paper_Entry;
}

/** `more` is what they can do about it. */
function Judgement({ question, entry, more }: FeedbackProps & { more?: string }): VNode {
  const { value, verdict, closed, late, text } = entry;
  const judged = JUDGED[verdict];
  const given =
    value === undefined ? (
      closed && !text && t("classroom.answer.none")
    ) : (
      <Words inline text={t("classroom.answer.given", { answer: unstopped(answerText(question, value)) })} />
    );
  return (
    <p role="status" class={judged && `verdict ${judged.look}`}>
      {judged && <Icon of={judged.icon} />}
      {(given || judged || more || late) && (
        <span>
          {given} {judged && <strong>{t(judged.words)}</strong>} {more}{" "}
          {late && t("classroom.paper.answeredLate")}
        </span>
      )}
    </p>
  );
}

export function Marking({ most, entry: { points, comment } }: { most: number; entry: Paper_Entry }): VNode {
  return (
    <>
      {points !== undefined && (most > 0 || points > 0) && (
        <p>
          <strong>{t("classroom.paper.points", { points, most })}</strong>
        </p>
      )}
      {comment && <Quoted label={t("classroom.paper.comment")} text={comment} />}
    </>
  );
}

export function Feedback({ question, entry, more }: FeedbackProps & { more?: string }): VNode {
  return (
    <>
      <Judgement question={question} entry={entry} more={more} />
      <Marking most={question.points ?? (question.written || entry.solution ? 1 : 0)} entry={entry} />
      {entry.solution && <SolutionBox own question={question} solution={entry.solution} />}
    </>
  );
}
