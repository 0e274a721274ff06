import { ChartBar, Eye, type IconNode, Undo2 } from "lucide";
import type { VNode } from "preact";
import { t } from "../../base/text";
import type { Lesson } from "../../model/lesson";
import { Poll_Phase } from "../../proto/plan_pb";
import { Button } from "../../widgets/button";
import { Fold } from "../../widgets/section";
import { type PosedQuestion, setPhase } from "../posed_question";
import { QuestionSection } from "../question_section";
import { ShownSpread, Spread } from "../spread";

export interface Move {
  readonly id: "begin" | "spread" | "return" | "play" | "reveal" | "next";
  readonly label: string;
  readonly icon: IconNode;
  readonly act: () => unknown;
}

/** What there is still to show of a question. */
export function pollsMove(lesson: Lesson, posed: PosedQuestion): Move | undefined {
  if (posed.phase === Poll_Phase.ASKING) {
    return {
      id: "spread",
      label: t("classroom.question.showSpread"),
      icon: ChartBar,
      act: () => setPhase(lesson, posed, Poll_Phase.SPREAD),
    };
  }
  if (posed.phase === Poll_Phase.REVEALED || !posed.poll?.solution) return undefined;
  return {
    id: "reveal",
    label: t("classroom.question.reveal"),
    icon: Eye,
    act: () => setPhase(lesson, posed, Poll_Phase.REVEALED),
  };
}

export function Polling({ lesson, posed }: { lesson: Lesson; posed: PosedQuestion }): VNode {
  const { question, poll, phase } = posed;
  return (
    <QuestionSection posed={posed}>
      <ShownSpread posed={posed} />
      {phase === Poll_Phase.ASKING ? (
        // Folded away, since this screen may be mirrored on the projector.
        <Fold key={question.id} title={t("classroom.question.peek")}>
          <Spread question={question} poll={poll} />
        </Fold>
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
