// One student's answer or whole paper, beside the grid.
import { ArrowRight, Check, ChevronDown, ChevronUp, LifeBuoy, X } from "lucide";
import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { inOwnLanguage } from "../../base/library_text";
import { t } from "../../base/text";
import { ReportButton } from "../../measure/report_button";
import type { Lesson } from "../../model/lesson";
import { type Spot, closeOpened, openOver } from "../../model/opened";
import type { Marks_Row } from "../../proto/homework_pb";
import { Button } from "../../widgets/button";
import { Section } from "../../widgets/section";
import { markingOf } from "../marking";
import { NotRead, useReport } from "../reading";
import { experimentsIn } from "../report/experiments";
import { Measurements } from "../report/measurements";
import { ReturnOne } from "../returning";
import { type Sheet, nextToMark, paperFacts, studentBeside } from "../sheet";
import { Answer } from "./answer";
import { WholePaper } from "./whole_paper";
import "./panel.css";

interface PanelProps {
  lesson: Lesson;
  sheet: Sheet;
  row: Marks_Row;
  spot: Spot;
}

const go = (spot?: Spot): void => spot && openOver({ spot });
const close = (): void => closeOpened("spot");

export function PaperPanel({ lesson, sheet, row, spot }: PanelProps): VNode {
  const marking = markingOf(lesson);
  const { seat, name, cells, standing, wantsHelp, bench } = row;
  const column = sheet.asked.findIndex(({ question }) => question.id === spot.question);
  const asked = sheet.asked[column];
  const news = JSON.stringify([
    spot.question,
    cells,
    standing?.step,
    standing?.returned,
    standing?.mark,
    `${standing?.handedIn}`,
  ]);
  const reading = useReport(lesson, seat, `${marking.saves.value} ${news}`);
  const { report, version } = reading;
  useEffect(() => {
    if (report && version) marking.hearReport(seat, parseInt(version));
  }, [marking, seat, report, version]);

  const root = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    // Somebody who is going through the list of questions by its keys keeps hold of it.
    if (document.activeElement instanceof HTMLSelectElement) return;
    const field = root.current?.querySelector<HTMLInputElement>("input, textarea");
    // A tablet's keyboard would come up over the answer.
    if (!field || matchMedia("(pointer: coarse)").matches) return root.current?.focus();
    field.focus({ preventScroll: true });
    if (field instanceof HTMLInputElement) field.select();
  }, [seat, spot.question]);

  const [before, after] = [studentBeside(sheet, spot, -1), studentBeside(sheet, spot, 1)];
  const byHand = asked?.question.written === true && asked.most > 0;
  const next = byHand ? nextToMark(sheet, (other) => marking.hasPoints(other), spot) : after;
  const goOn = (): void => {
    // Points that cannot be saved must not be left behind unnoticed.
    const wrong = root.current?.querySelector<HTMLElement>('[aria-invalid="true"]');
    if (wrong) wrong.focus();
    else if (next) go(next);
    else close();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const { key, altKey, ctrlKey, metaKey, target } = event;
    if (event.isComposing || (target instanceof HTMLSelectElement && key !== "Escape")) return;
    if (key === "Escape") close();
    else if (altKey && key === "ArrowUp") go(before);
    else if (altKey && key === "ArrowDown") go(after);
    else if (key !== "Enter" || !(ctrlKey || metaKey || target instanceof HTMLInputElement)) return;
    else if (!event.repeat) goOn();
    event.preventDefault();
  };
  const experiments = report ? experimentsIn(report) : [];
  return (
    <aside ref={root} class="paper-panel" tabIndex={-1} aria-labelledby="marked-name" onKeyDown={onKeyDown}>
      <header>
        <div class="whose">
          <h2 id="marked-name" aria-live="polite">
            <bdi>{name}</bdi>
          </h2>
          <small class="quiet">{paperFacts(row)}</small>
        </div>
        <Button
          look="icon"
          icon={ChevronUp}
          label={t("marks.panel.previous")}
          tip={t("marks.panel.previousTip")}
          disabled={!before}
          repeats
          onClick={() => go(before)}
        />
        <Button
          look="icon"
          icon={ChevronDown}
          label={t("marks.panel.next")}
          tip={t("marks.panel.nextTip")}
          disabled={!after}
          repeats
          onClick={() => go(after)}
        />
        <Button look="icon" icon={X} label={t("widgets.close")} onClick={close} />
        <select
          aria-label={t("marks.panel.part")}
          value={asked ? spot.question : 0}
          onChange={({ currentTarget }) => go({ seat, question: Number(currentTarget.value) })}
        >
          <option value={0}>{t("marks.panel.wholePaper")}</option>
          {sheet.asked.map(({ question, number, step }) => (
            <option key={question.id} value={question.id}>
              {t("marks.panel.question", {
                number,
                step: inOwnLanguage(lesson.plan.value?.steps[step]?.title ?? ""),
              })}
            </option>
          ))}
        </select>
      </header>
      <div key={`${seat}.${spot.question}`} class="marked">
        {asked ? (
          <Answer
            marking={marking}
            seat={seat}
            asked={asked}
            cell={cells[column]}
            entry={report?.paper?.entries.find(({ question }) => question === spot.question)}
          />
        ) : (
          <WholePaper marking={marking} sheet={sheet} row={row} report={report} />
        )}
        {!report && <NotRead lesson={lesson} reading={reading} />}
        {wantsHelp && (
          <div class="row fill">
            <Button
              icon={LifeBuoy}
              label={t("classroom.help.given")}
              onClick={() => lesson.command({ case: "askForHelp", value: { on: false, bench } })}
            />
          </div>
        )}
        {report && (
          <Section title={t("marks.report.table")}>
            {experiments.length === 0 && <p class="quiet">{t("marks.panel.noRows")}</p>}
            {experiments.map((each, index) => (
              <Measurements key={index} report={report} experiment={each} />
            ))}
          </Section>
        )}
      </div>
      <footer class="row fill">
        <ReportButton seat={seat} />
        <ReturnOne key={seat} lesson={lesson} sheet={sheet} row={row} />
        <Button
          look="primary"
          icon={next ? ArrowRight : Check}
          label={t(!next ? "marks.panel.done" : byHand ? "marks.nextToMark" : "marks.panel.goOn")}
          tip={t("marks.panel.goOnTip")}
          onClick={goOn}
        />
      </footer>
    </aside>
  );
}
