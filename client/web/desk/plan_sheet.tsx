// A plan to read before the bell: the teacher's sheet, and each step with its solution.
import { Check, Download, NotebookPen, Link2, Pencil, Play } from "lucide";
import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { wording } from "../base/language";
import { inOwnLanguage } from "../base/library_text";
import { rich, t } from "../base/text";
import { formatSetting, withUnit } from "../base/units";
import { ClassChoice } from "../classes/class_list";
import { HomeworkDialog } from "../classes/homework_dialog";
import { explanationOf } from "../classroom/tally";
import { questionsOf } from "../model/questions";
import { unfilledColumns } from "../plans/column_sources";
import { Problem } from "../plans/inputs";
import { translatedCopy } from "../plans/translated_copy";
import { SETTINGS, sceneInWords, secretsInWords } from "../plans/words";
import { FromPlan, Prose, Words } from "../prose/prose";
import type { Answer } from "../proto/messages_pb";
import type { PlanSummary, Question, Step } from "../proto/plan_pb";
import { Button } from "../widgets/button";
import { ConfirmButton } from "../widgets/confirm_button";
import { Dialog } from "../widgets/dialog";
import { download } from "../widgets/download";
import { Icon } from "../widgets/icon";
import { StartPicture, factsOf } from "./cards";
import { shareAtDesk } from "./shared_links";
import type { TeachersDesk } from "./teachers_desk";
import "./plan_sheet.css";

function Asked({ question }: { question: Question }): VNode {
  const { text, unit, choices, solution, written, points } = question;
  const margin = solution?.tolerance ? ` ± ${formatSetting(solution.tolerance)}` : "";
  const answers =
    choices.length > 0 || written || !solution
      ? choices.map((choice) => <Words inline text={inOwnLanguage(choice)} />)
      : [withUnit(formatSetting(solution.number) + margin, unit)];
  return (
    <div class="posed">
      <Prose text={inOwnLanguage(text)} />
      <ul>
        {answers.map((answer, index) =>
          index === solution?.choice ? (
            <li key={index} class="right">
              <Icon of={Check} />
              {rich("desk.plan.rightAnswer", {
                answer,
                unseen: (children) => <span class="unseen">{children}</span>,
              })}
            </li>
          ) : (
            <li key={index}>{answer}</li>
          ),
        )}
      </ul>
      {written && <p class="quiet">{t("desk.plan.written")}</p>}
      {solution ? (
        <Prose class="prose quiet" text={explanationOf(question, solution)} />
      ) : (
        <p class="quiet">{!written && t("desk.plan.vote")}</p>
      )}
      {points !== undefined && <p class="quiet">{t("classroom.question.points", { points })}</p>}
    </div>
  );
}

function StepText({ step }: { step: Step }): VNode {
  const { title, setting, scene, task, notes } = step;
  return (
    <li>
      <h4>{inOwnLanguage(title) || t("model.untitled")}</h4>
      <small class="quiet">
        {t(SETTINGS[setting])}
        {scene && ` · ${sceneInWords(scene)}`}
      </small>
      <Prose text={inOwnLanguage(task)} />
      {questionsOf(step).map((question, index) => (
        <Asked key={index} question={question} />
      ))}
      {scene && <p class="quiet small">{secretsInWords(scene)}</p>}
      {notes && <p class="aside">{inOwnLanguage(notes)}</p>}
    </li>
  );
}

export function PlanSheet({ desk, summary }: { desk: TeachersDesk; summary: PlanSummary }): VNode {
  const { name, own, picture } = summary;
  const title = inOwnLanguage(summary.title);
  const online = desk.link.status.value.state === "online";
  const [read, setRead] = useState<Answer>();
  const [refusal, setRefusal] = useState("");
  const [setting, setSetting] = useState(false);
  useEffect(() => {
    if (online) void desk.readPlan(name).then(setRead);
  }, [desk, name, online]);
  const plan = read?.plan;
  // Made ahead of the press, so that all its words have come by then.
  const toEdit = useMemo(() => (own ? plan : plan && translatedCopy(plan)), [own, plan, wording.value]);
  const unfilled = useMemo(
    () =>
      plan?.steps.flatMap((_, index) =>
        unfilledColumns(plan.steps, index).map((text) =>
          t("desk.plan.inStep", { step: index + 1, cause: text }),
        ),
      ),
    [plan],
  );
  const actions = (
    <>
      <Problem text={online ? refusal || (read?.refusal ?? "") : t("desk.plan.noAnswer")} />
      {own && (
        <ConfirmButton
          label={t("desk.plan.delete")}
          question={t("desk.plan.deleteQuestion")}
          act={() => desk.deletePlan(name).then(setRefusal)}
        />
      )}
      <Button
        icon={Download}
        label={t("desk.plan.export")}
        disabled={!plan}
        onClick={() =>
          read && download(t("desk.plan.fileName", { title }), "json", read.file.slice(), "application/json")
        }
      />
      <Button
        icon={Link2}
        label={t("sharing.desk.share")}
        onClick={() => shareAtDesk(desk, { case: "plan", value: name }).then(setRefusal)}
      />
      <Button
        icon={Pencil}
        label={t("desk.plan.change")}
        disabled={!plan}
        onClick={() => desk.editing.open(toEdit, own ? { name, revision: read?.revision } : {})}
      />
      <Button icon={NotebookPen} label={t("classes.homework.fromPlan")} onClick={() => setSetting(true)} />
      <ClassChoice desk={desk} />
      <Button
        look="primary"
        icon={Play}
        label={t("desk.plan.start")}
        disabled={desk.opening.value}
        onClick={() => desk.open({ case: "plan", value: name }).then(setRefusal)}
      />
    </>
  );
  if (setting) return <HomeworkDialog desk={desk} plan={name} close={() => setSetting(false)} />;
  return (
    <Dialog
      title={title || t("model.untitled")}
      close={() => (desk.reading.value = undefined)}
      actions={actions}
    >
      <div class="plan-sheet" tabIndex={0} role="document" aria-label={t("desk.plan.title")}>
        <div>
          <StartPicture of={picture} />
          <small class="quiet">{factsOf(summary)}</small>
          <p class="lead">{inOwnLanguage(summary.summary)}</p>
          {plan?.sheet && <h3>{t("plans.editor.sheet")}</h3>}
          {inOwnLanguage(plan?.sheet ?? "")
            .split(/\n\s*\n/)
            .map((paragraph, index) => (
              <p key={index}>{paragraph}</p>
            ))}
        </div>
        <div>
          <h3>{plan?.selfPaced ? t("desk.plan.stepsSelfPaced") : t("desk.plan.steps")}</h3>
          {unfilled?.map((text) => (
            <Problem key={text} text={text} />
          ))}
          <FromPlan.Provider value={plan}>
            <ol>
              {plan?.steps.map((step, index) => (
                <StepText key={index} step={step} />
              ))}
            </ol>
          </FromPlan.Provider>
          {!read && <p class="quiet">{t("desk.plan.fetching")}</p>}
        </div>
      </div>
    </Dialog>
  );
}
