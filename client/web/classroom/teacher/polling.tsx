import { ChartBar, Eye, type IconNode, Undo2 } from "lucide";
import type { ComponentChildren, VNode } from "preact";
import { t } from "../../base/text";
import type { Lesson } from "../../model/lesson";
import { Poll_Phase } from "../../proto/plan_pb";
import { Button } from "../../widgets/button";
import { Fold } from "../../widgets/section";
import { type PosedQuestion, setPhase } from "../posed_question";
import { QuestionSection, Responded } from "../question_section";
import { ShownSpread, Spread } from "../spread";
import { isHomework } from "../student/late_parts";

export interface Move {
  readonly id: "begin" | "spread" | "return" | "play" | "reveal" | "next";
  readonly label: string;
  readonly icon: IconNode;
  readonly act: () => unknown;
}

/** What there is still to show of a question. */
export function pollsMove(lesson: Lesson, posed: PosedQuestion): Move | undefined {
  const { number, question } = posed;
  if (isHomework(lesson)) return undefined;
  if (posed.phase === Poll_Phase.ASKING && !question.written) {
    return {
      id: "spread",
      label: number ? t("classroom.question.showNthSpread", { number }) : t("classroom.question.showSpread"),
      icon: ChartBar,
      act: () => setPhase(lesson, posed, Poll_Phase.SPREAD),
    };
  }
  if (posed.phase === Poll_Phase.REVEALED || !posed.poll?.solution) return undefined;
  return {
    id: "reveal",
    label: number ? t("classroom.question.revealNth", { number }) : t("classroom.question.reveal"),
    icon: Eye,
    act: () => setPhase(lesson, posed, Poll_Phase.REVEALED),
  };
}

interface PollingProps {
  lesson: Lesson;
  posed: PosedQuestion;
  /** Whether it has a button for its next move. The filled button has that of only one question. */
  moves?: boolean;
  children?: ComponentChildren;
}

export function Polling({ lesson, posed, moves, children }: PollingProps): VNode {
  const { question, poll, phase } = posed;
  const move = moves && pollsMove(lesson, posed);
  return (
    <QuestionSection posed={posed}>
      {posed.number && <Responded lesson={lesson} posed={posed} />}
      <ShownSpread posed={posed} />
      {move && <Button icon={move.icon} label={move.label} onClick={move.act} />}
      {children}
      {phase === Poll_Phase.ASKING ? (
        // Folded away, since this screen may be mirrored on the projector.
        (!question.written || poll?.solution) && (
          <Fold
            key={question.id}
            title={t(question.written ? "plans.question.modelAnswer" : "classroom.question.peek")}
          >
            <Spread question={question} poll={poll} />
          </Fold>
        )
      ) : (
        <Button
          icon={Undo2}
          label={t("classroom.question.askAgain")}
          onClick={() => setPhase(lesson, posed, Poll_Phase.ASKING)}
        />
      )}
    </QuestionSection>
  );
}
