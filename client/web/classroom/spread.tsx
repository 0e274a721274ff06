import { Check } from "lucide";
import type { VNode } from "preact";
import { rich, t } from "../base/text";
import { unbroken } from "../base/units";
import { Poll_Phase, type Question, type Solution } from "../proto/plan_pb";
import { Icon } from "../widgets/icon";
import type { PosedQuestion } from "./posed_question";
import { isRight, solutionText, tally } from "./tally";
import "./spread.css";

interface SpreadProps {
  question: Question;
  values: readonly number[];
  solution?: Solution;
}

export function Spread({ question, values, solution }: SpreadProps): VNode {
  const bars = tally(question, values);
  const most = Math.max(1, ...bars.map((bar) => bar.values.length));
  return (
    <>
      {solution && (
        <div class="solution">
          <p>{rich("classroom.spread.solution", { answer: solutionText(question, solution) })}</p>
          {solution.explanation && <p class="prose">{unbroken(solution.explanation)}</p>}
        </div>
      )}
      <ul class={solution ? "spread judged" : "spread"} aria-label={t("classroom.spread.title")}>
        {bars.map(({ label, values: held }, index) => {
          const right = held.filter((value) => solution && isRight(question, solution, value)).length;
          return (
            <li key={index}>
              <span>{label}</span>
              <span class="bar">
                <span class="right" style={{ width: `${(100 * right) / most}%` }} />
                <span style={{ width: `${(100 * (held.length - right)) / most}%` }} />
              </span>
              <strong>{held.length}</strong>
              <span class="mark">
                {right > 0 && (
                  <span role="img" aria-label={t("classroom.spread.right", { count: right })}>
                    <Icon of={Check} />
                    {right < held.length && right}
                  </span>
                )}
              </span>
            </li>
          );
        })}
      </ul>
      {values.length === 0 && <p class="quiet">{t("classroom.spread.empty")}</p>}
    </>
  );
}

/** As much of the poll as the class has been shown. */
export function ShownSpread({ posed: { question, poll } }: { posed: PosedQuestion }): VNode | null {
  if (!poll || poll.phase === Poll_Phase.ASKING) return null;
  const solution = poll.phase === Poll_Phase.REVEALED ? poll.solution : undefined;
  return <Spread question={question} values={poll.values} solution={solution} />;
}
