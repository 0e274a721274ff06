// A teacher's grid of students by questions, and all that opens from it.
import { ArrowLeft, PenLine, Send } from "lucide";
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { wording } from "../base/language";
import { t } from "../base/text";
import type { Lesson } from "../model/lesson";
import { openOver, opened } from "../model/opened";
import { Button } from "../widgets/button";
import { LanguageChoice } from "../widgets/language";
import { Toasts } from "../widgets/toasts";
import { AnswersReplay } from "./answers_replay";
import { Grid } from "./grid/grid";
import { Legend } from "./grid/signs";
import { markingOf } from "./marking";
import { PaperPanel } from "./paper/panel";
import { ReportScreen } from "./report/report_screen";
import { ReturnDialog } from "./returning";
import { type Sheet, askedIn, nextToMark, summaryOf } from "./sheet";
import { SaveState, Unsaved } from "./unsaved";
import "./marks_screen.css";

interface MarksProps {
  lesson: Lesson;
  back: { label: string; go: () => void };
  /** More for the bar over the grid. */
  children?: ComponentChildren;
}

/** The server forgets the wish with each connection. */
function useSheet(lesson: Lesson): Sheet | undefined {
  const online = lesson.online.value;
  useEffect(() => {
    if (!online) return;
    void lesson.command({ case: "watchMarks", value: { on: true } });
    return () => void lesson.ask({ case: "watchMarks", value: { on: false } });
  }, [lesson, online]);
  const marks = lesson.marks.value;
  const headings = marks?.headings ?? [];
  const asked = useMemo(() => askedIn(headings), [JSON.stringify(headings)]);
  const homework = lesson.classroom.value?.homework !== undefined;
  if (!marks) return undefined;
  // A class's list is in its teacher's own order, while a lesson's seats are in that of arrival.
  const { compare } = new Intl.Collator(wording.value.locale, { numeric: true });
  return {
    asked,
    homework,
    rows: homework ? marks.rows : [...marks.rows].sort((a, b) => compare(a.name, b.name)),
  };
}

function Actions({ lesson, sheet }: { lesson: Lesson; sheet: Sheet }): VNode {
  const [returning, setReturning] = useState(false);
  const next = nextToMark(sheet, (spot) => markingOf(lesson).hasPoints(spot));
  const isOpen = opened.value.spot !== undefined;
  return (
    <>
      {next && !isOpen && (
        <Button
          look="primary"
          icon={PenLine}
          label={t("marks.start")}
          onClick={() => openOver({ spot: next })}
        />
      )}
      <Button
        icon={Send}
        label={t("marks.return.title")}
        disabled={sheet.rows.length === 0}
        onClick={() => setReturning(true)}
      />
      {returning && <ReturnDialog lesson={lesson} sheet={sheet} close={() => setReturning(false)} />}
    </>
  );
}

function Marks({ lesson, back, sheet, children }: MarksProps & { sheet?: Sheet }): VNode {
  const { spot } = opened.value;
  const row = sheet?.rows.find(({ seat }) => seat === spot?.seat);
  const heading = useRef<HTMLHeadingElement>(null);
  // The button that led here is gone.
  useEffect(() => {
    if (!opened.peek().spot) heading.current?.focus();
  }, []);
  const title = t("marks.tabTitle", { title: lesson.title });
  useEffect(() => {
    document.title = title;
  }, [title]);
  const className = lesson.classroom.value?.className;
  return (
    <div class={row ? "marks-screen with-paper" : "marks-screen"}>
      <main>
        <header>
          <Button look="icon" icon={ArrowLeft} label={back.label} onClick={back.go} />
          <div class="heading">
            <h1 ref={heading} tabIndex={-1}>
              {className ? `${lesson.title} · ${className}` : lesson.title}
            </h1>
            <small class="quiet">{sheet && summaryOf(sheet)}</small>
          </div>
          <SaveState lesson={lesson} />
          {sheet && <Actions lesson={lesson} sheet={sheet} />}
          <LanguageChoice />
        </header>
        {children}
        {sheet && sheet.rows.length > 0 ? (
          <>
            <Grid sheet={sheet} spot={row && spot} />
            <Legend />
          </>
        ) : (
          <p class="nobody quiet" role="status">
            {t(
              !sheet
                ? "marks.reading.waiting"
                : sheet.homework
                  ? "marks.grid.emptyClass"
                  : "marks.grid.emptyLesson",
            )}
          </p>
        )}
      </main>
      {sheet && row && spot && <PaperPanel lesson={lesson} sheet={sheet} row={row} spot={spot} />}
      <div class="notices">
        <Unsaved lesson={lesson} sheet={sheet} />
        <Toasts notices={lesson.notices} />
      </div>
    </div>
  );
}

export function MarksScreen(props: MarksProps): VNode {
  const { lesson } = props;
  const sheet = useSheet(lesson);
  const { spot, replay, report } = opened.value;
  if (report !== undefined) return <ReportScreen lesson={lesson} seat={report} />;
  if (!replay) return <Marks {...props} sheet={sheet} />;
  return (
    <AnswersReplay
      lesson={lesson}
      {...replay}
      name={sheet?.rows.find(({ seat }) => seat === spot?.seat)?.name}
    />
  );
}
