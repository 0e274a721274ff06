import { History } from "lucide";
import type { VNode } from "preact";
import { inOwnLanguage } from "../../base/library_text";
import { t } from "../../base/text";
import { openOver } from "../../model/opened";
import { Words } from "../../prose/prose";
import type { Marks_Row, Report } from "../../proto/homework_pb";
import { Button } from "../../widgets/button";
import { Section } from "../../widgets/section";
import { Sign } from "../grid/signs";
import type { Marking } from "../marking";
import { type Sheet, cellFacts, cellState, listed } from "../sheet";
import { MarkField } from "./fields";

interface PaperProps {
  marking: Marking;
  sheet: Sheet;
  row: Marks_Row;
  report?: Report;
}

export function WholePaper({ marking, sheet, row, report }: PaperProps): VNode {
  const { seat, standing, cells, bench } = row;
  const {
    points,
    outOf = 0,
    answered = 0,
    questions = 0,
    toMark,
    mark,
  } = report?.paper?.standing ?? standing ?? {};
  const spot = { seat, question: 0 };
  return (
    <>
      <p id="marked-answer">
        <strong>{points !== undefined && t("classroom.paper.points", { points, most: outOf })}</strong>{" "}
        <span class="quiet">
          {listed([
            questions && t("classroom.homework.answered", { answered, questions }),
            toMark && t("marks.summary.toMark", { count: toMark }),
          ])}
        </span>
      </p>
      <MarkField
        marking={marking}
        field={{ ...spot, name: "mark" }}
        label={t("marks.mark")}
        saved={mark ?? ""}
      />
      <MarkField
        marking={marking}
        field={{ ...spot, name: "comment" }}
        label={t("marks.paper.comment")}
        saved={report?.paper?.comment}
      />
      {(bench > 0 || !sheet.homework) && (
        <div class="row fill">
          <Button
            icon={History}
            label={t("marks.paper.replay")}
            onClick={() => openOver({ replay: { bench, ms: 0 } })}
          />
        </div>
      )}
      {sheet.asked.length > 0 && (
        <Section title={t("marks.paper.answers")}>
          <ul class="answer-list">
            {sheet.asked.map((each, index) => (
              <li key={each.question.id}>
                <button
                  type="button"
                  onClick={() => openOver({ spot: { seat, question: each.question.id } })}
                >
                  <span>
                    <b>{each.number}</b> <Words inline text={inOwnLanguage(each.question.text)} />
                  </span>
                  <small class="quiet">
                    <Sign of={cellState(each, cells[index])} /> {listed(cellFacts(each, cells[index]))}
                  </small>
                </button>
              </li>
            ))}
          </ul>
        </Section>
      )}
    </>
  );
}
