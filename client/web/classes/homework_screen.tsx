// A teacher's screen for a piece of homework. Nobody leads it, so it has the marks and no bench.
import { CalendarClock, Copy, DoorClosed, DoorOpen, Eye, Pencil } from "lucide";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { t } from "../base/text";
import { openPreview } from "../classroom/teacher/windows";
import { MarksScreen } from "../marks/marks_screen";
import type { Lesson } from "../model/lesson";
import { goTo, goToClass } from "../model/route";
import { editPlan } from "../plans/plan_buttons";
import { PlanDialogs } from "../plans/plans_feature";
import { type Homework, Homework_Feedback } from "../proto/homework_pb";
import { Button } from "../widgets/button";
import { copyLink } from "../widgets/clipboard";
import { ConfirmButton } from "../widgets/confirm_button";
import { inWords } from "../model/dates";
import { FormDialog } from "./dialogs";
import { TermsFields, homeworkOf, termsOf } from "./homework_terms";

interface HomeworkProps {
  lesson: Lesson;
  homework: Homework;
}

function TermsDialog({ lesson, homework, close }: HomeworkProps & { close: () => void }): VNode {
  const [terms, setTerms] = useState(() => termsOf(homework));
  const wanted = homeworkOf(terms);
  const act = async (): Promise<string> =>
    wanted.due === undefined
      ? t("classes.homework.dueMissing")
      : (await lesson.ask({ case: "changeHomework", value: { homework: wanted } })).refusal;
  const hasPassed = wanted.due !== undefined && 1000 * Number(wanted.due) <= Date.now();
  return (
    <FormDialog title={t("classes.terms.title")} verb={t("classes.terms.save")} act={act} close={close}>
      <TermsFields terms={terms} change={setTerms} />
      <p role="status">
        {hasPassed && <strong>{t("classes.terms.passed")}</strong>} {t("classes.terms.advice")}
      </p>
    </FormDialog>
  );
}

function termsInWords({ due, feedback, tries }: Homework): string {
  const when = due ? t("classes.lesson.due", { time: inWords(due) }) : t("classes.lesson.noDue");
  const how =
    feedback === Homework_Feedback.AT_ONCE
      ? t("classes.terms.atOnce", { tries })
      : t("classes.terms.afterDue");
  return `${when} · ${how}`;
}

export function HomeworkScreen({ lesson, homework }: HomeworkProps): VNode {
  const [changing, setChanging] = useState(false);
  const { classCode, ended } = lesson.classroom.value ?? {};
  const end = (on: boolean): unknown => lesson.command({ case: "endLesson", value: { resume: !on } });
  const back = classCode
    ? { label: t("classes.terms.backToClass"), go: () => goToClass(classCode) }
    : { label: t("classes.terms.backToDesk"), go: () => goTo() };
  return (
    <MarksScreen lesson={lesson} back={back}>
      <div class="row">
        <Button
          icon={CalendarClock}
          label={termsInWords(homework)}
          tip={t("classes.terms.title")}
          onClick={() => setChanging(true)}
        />
        <Button
          icon={Copy}
          label={t("classes.terms.copyLink")}
          tip={lesson.joinUrl}
          onClick={() => copyLink(lesson.notices, lesson.joinUrl)}
        />
        <Button icon={Eye} label={t("classes.terms.preview")} onClick={() => openPreview(lesson)} />
        <Button icon={Pencil} label={t("plans.editor.open")} onClick={() => editPlan(lesson)} />
        {ended ? (
          <Button
            look="primary"
            icon={DoorOpen}
            label={t("classes.terms.reopen")}
            onClick={() => end(false)}
          />
        ) : (
          <ConfirmButton
            icon={DoorClosed}
            label={t("classes.terms.end")}
            question={t("classes.terms.endQuestion")}
            act={() => end(true)}
          />
        )}
      </div>
      {changing && <TermsDialog lesson={lesson} homework={homework} close={() => setChanging(false)} />}
      <PlanDialogs lesson={lesson} />
    </MarksScreen>
  );
}
