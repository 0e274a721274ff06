// A student fetches this when they open their report.
import { computed } from "@preact/signals";
import { ArrowLeft, Printer } from "lucide";
import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { t } from "../../base/text";
import type { Lesson } from "../../model/lesson";
import { closeOpened } from "../../model/opened";
import { FromPlan } from "../../prose/prose";
import { Button } from "../../widgets/button";
import { LanguageChoice } from "../../widgets/language";
import { Toasts } from "../../widgets/toasts";
import { Toggle } from "../../widgets/toggle";
import { NotRead, useReport } from "../reading";
import { LabReport } from "./lab_report";
import "./report.css";

const close = (): void => closeOpened("report");

/** A student's report must not hide that the teacher has frozen the class, moved it on or asked it something. */
function yieldToTeacher({ classroom, quickPoll }: Lesson): () => void {
  const lead = computed(() => {
    const { frozen, step, replay } = classroom.value ?? {};
    return [frozen, step, replay?.on, quickPoll.value?.question?.id].map((each) => Number(each ?? 0)).join();
  });
  const before = lead.peek();
  return lead.subscribe((now) => now !== before && close());
}

export function ReportScreen({ lesson, seat }: { lesson: Lesson; seat: number }): VNode {
  const isTeacher = lesson.isTeacher.value;
  // What was still on its way when the report was opened belongs in it.
  const own = [lesson.paper.value, lesson.table.value];
  const version = JSON.stringify(own, (_, value: unknown) =>
    typeof value === "bigint" ? `${value}` : value,
  );
  const reading = useReport(lesson, seat, version);
  const { report } = reading;
  const [wantsMarks, setWantsMarks] = useState<boolean>();
  const withMarks = wantsMarks ?? report?.paper?.standing?.returned ?? false;
  const main = useRef<HTMLElement>(null);
  useEffect(() => main.current?.focus({ preventScroll: true }), []);
  const knowsClass = lesson.classroom.value !== undefined && lesson.paper.value !== undefined;
  useEffect(
    () => (isTeacher || !knowsClass ? undefined : yieldToTeacher(lesson)),
    [lesson, isTeacher, knowsClass],
  );
  // A browser names the PDF after it.
  const title = t("marks.report.tabTitle", { title: lesson.title, name: report?.name ?? "" });
  useEffect(() => {
    document.title = title;
  }, [title]);
  return (
    <div class="report-screen">
      <header class="row unprinted">
        <Button
          icon={ArrowLeft}
          label={t(isTeacher ? "marks.back" : "classroom.paper.back")}
          onClick={close}
        />
        {isTeacher && <Toggle label={t("marks.report.withMarks")} on={withMarks} turn={setWantsMarks} />}
        <LanguageChoice />
        <Button
          look="primary"
          icon={Printer}
          label={t("marks.report.print")}
          disabled={!report}
          onClick={() => print()}
        />
        <div class="notices">
          <Toasts notices={lesson.notices} />
        </div>
      </header>
      <main ref={main} tabIndex={-1}>
        {report ? (
          <FromPlan.Provider value={report.plan}>
            <LabReport lesson={lesson} report={report} withMarks={withMarks} />
          </FromPlan.Provider>
        ) : (
          <NotRead lesson={lesson} reading={reading} />
        )}
      </main>
    </div>
  );
}
