import { History, Undo2 } from "lucide";
import type { VNode } from "preact";
import { numeral } from "../../base/numerals";
import { t } from "../../base/text";
import { inWords } from "../../model/dates";
import { QuestionText } from "../../classroom/question_text";
import { SolutionBox } from "../../classroom/spread";
import { isRight, solutionText } from "../../classroom/tally";
import { openOver } from "../../model/opened";
import type { Marks_Cell, Paper_Entry } from "../../proto/homework_pb";
import { Button } from "../../widgets/button";
import { Fold } from "../../widgets/section";
import { Given } from "../given";
import { Sign } from "../grid/signs";
import { type Marking, understood } from "../marking";
import { type Asked, cellFacts, cellState, listed } from "../sheet";
import { MarkField } from "./fields";

interface AnswerProps {
  marking: Marking;
  seat: number;
  asked: Asked;
  cell?: Marks_Cell;
  /** Once the report has come. */
  entry?: Paper_Entry;
}

/** What the solution gives, if it judges this answer. */
function automaticPoints({ question, most }: Asked, entry?: Paper_Entry): number | undefined {
  if (entry?.value === undefined || !entry.solution) return undefined;
  return isRight(question, entry.solution, entry.value) ? most : 0;
}

export function Answer({ marking, seat, asked, cell, entry }: AnswerProps): VNode {
  const { question, most } = asked;
  const spot = { seat, question: question.id };
  const points = { ...spot, name: "points" } as const;
  const given = (entry ?? cell)?.points;
  const automatic = automaticPoints(asked, entry);
  const restore = (): void => {
    marking.type(understood(points, ""));
    marking.save();
  };
  return (
    <>
      <div id="marked-answer">
        <div class="quiet">
          <QuestionText text={question.text} />
        </div>
        {entry && <Given question={question} entry={entry} />}
        <p class="facts">
          <Sign of={cellState(asked, cell)} />{" "}
          {listed([
            ...cellFacts(asked, cell),
            entry?.solution &&
              !question.written &&
              t("marks.answer.solution", { answer: solutionText(question, entry.solution) }),
            !!entry?.answered && inWords(entry.answered),
          ])}
        </p>
      </div>
      {most > 0 && (
        <MarkField
          marking={marking}
          field={points}
          label={t("marks.answer.pointsOf", { most })}
          saved={given === undefined ? "" : numeral(given)}
          most={most}
        />
      )}
      <MarkField
        marking={marking}
        field={{ ...spot, name: "comment" }}
        label={t("marks.answer.comment")}
        saved={entry?.comment}
      />
      <div class="row fill">
        {automatic !== undefined && automatic !== given && (
          <Button icon={Undo2} label={t("marks.answer.automatic", { points: automatic })} onClick={restore} />
        )}
        {entry?.ms !== undefined && (
          <Button
            icon={History}
            label={t("marks.answer.replay")}
            onClick={() => openOver({ replay: { bench: entry.bench, ms: Number(entry.ms) } })}
          />
        )}
      </div>
      {entry?.solution?.explanation && (
        <Fold title={t(question.written ? "marks.answer.model" : "marks.answer.explanation")}>
          <SolutionBox question={question} solution={{ ...entry.solution, unknown: "" }} />
        </Fold>
      )}
    </>
  );
}
