import { Check } from "lucide";
import type { VNode } from "preact";
import { rich, t } from "../base/text";
import { kindOf } from "../model/questions";
import { Words } from "../prose/prose";
import { type Poll, Poll_Phase, type Question, type Solution } from "../proto/plan_pb";
import { Icon } from "../widgets/icon";
import { InWords } from "../widgets/in_words";
import type { PosedQuestion } from "./posed_question";
import { QuestionText } from "./question_text";
import { explanationOf, isRight, solutionText, tally, tallyOwn } from "./tally";
import "./spread.css";

interface SpreadProps {
  question: Question;
  poll?: Pick<Poll, "values" | "expected" | "solution">;
  /** Whether the solution is this seat's own, where groups have different ones. */
  own?: boolean;
}

export function SolutionBox({
  question,
  solution,
  own,
}: Omit<SpreadProps, "poll"> & { solution: Solution }): VNode {
  const answer = <Words inline text={solutionText(question, solution)} />;
  return (
    <div class="solution">
      <p>
        {question.written ? (
          <b>{t("plans.question.modelAnswer")}</b>
        ) : !solution.unknown ? (
          rich("classroom.spread.solution", { answer })
        ) : (
          rich(own ? "classroom.spread.ownSolution" : "classroom.spread.teachersSolution", { answer })
        )}
      </p>
      {solution.explanation && <QuestionText text={explanationOf(question, solution)} />}
    </div>
  );
}

/** Written answers have none: they are for the teacher alone. */
export function Spread({ question, poll, own }: SpreadProps): VNode {
  const { values = [], expected = [], solution } = poll ?? {};
  const box = solution && <SolutionBox question={question} solution={solution} own={own} />;
  if (question.written) return <>{box}</>;
  const bars =
    solution && expected.length > 0
      ? tallyOwn(question, solution, values, expected)
      : tally(question, values).map(({ label, values: held }) => ({
          label,
          count: held.length,
          right: held.filter((value) => solution && isRight(question, solution, value)).length,
        }));
  const most = Math.max(1, ...bars.map(({ count }) => count));
  return (
    <>
      {box}
      <InWords
        label={t("classroom.words.title")}
        show={async () => (await import("./spread_words")).showSpread(bars, solution !== undefined)}
      />
      <ul class={solution ? "spread judged" : "spread"} aria-label={t("classroom.spread.title")}>
        {bars.map(({ label, count, right }, index) => (
          <li key={index}>
            <span>
              <Words inline text={label} />
            </span>
            <span class="bar">
              <span class="right" style={{ width: `${(100 * right) / most}%` }} />
              <span style={{ width: `${(100 * (count - right)) / most}%` }} />
            </span>
            <strong>{count}</strong>
            <span class="mark">
              {right > 0 && (
                <span role="img" aria-label={t("classroom.spread.right", { count: right })}>
                  <Icon of={Check} />
                  {right < count && right}
                </span>
              )}
            </span>
          </li>
        ))}
      </ul>
      {values.length === 0 && <p class="quiet">{t("classroom.spread.empty")}</p>}
    </>
  );
}

/** As much of the poll as the class has been shown. */
export function ShownSpread({
  posed: { question, poll, unknowns },
  own,
}: {
  posed: PosedQuestion;
  own?: boolean;
}): VNode | null {
  if (!poll || poll.phase === Poll_Phase.ASKING) return null;
  const solution = poll.phase === Poll_Phase.REVEALED ? poll.solution : undefined;
  return (
    <>
      <Spread question={question} poll={{ ...poll, solution }} own={own} />
      {unknowns && !solution && kindOf(question) === "number" && (
        <p class="quiet">{t("classroom.spread.mayDiffer")}</p>
      )}
    </>
  );
}
