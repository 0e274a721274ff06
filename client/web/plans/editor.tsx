import { ArrowDown, ArrowUp, Copy, type IconNode, Plus, Trash, Undo2 } from "lucide";
import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { t } from "../base/text";
import type { Plan } from "../proto/plan_pb";
import { Button } from "../widgets/button";
import { Dialog } from "../widgets/dialog";
import { Toggle } from "../widgets/toggle";
import { sceneAt } from "./column_sources";
import { type Consult, useConsulting } from "./consulting";
import type { Editing, Work } from "./editing";
import { Line, Paragraphs, Problem } from "./inputs";
import { Mistake, copyOf, planOf, stepDraft } from "./plan_draft";
import { StepForm, type Supplies } from "./step_form";
import { InEditor } from "./writing/rich_field";
import "./plan_form.css";
import "./editor.css";

/** A button in the editor's foot. The last is the main one. */
export interface Saving {
  readonly label: string;
  readonly icon?: IconNode;
  readonly tip?: string;
  /** Closes the editor, or gives what it should say. Throws a Mistake if the plan is refused. */
  readonly save: (plan: Plan, work: Work, consult: Consult) => Promise<string>;
}

interface WorkProps {
  editing: Editing;
  work: Work;
}

function Outline({ editing, work: { plan, at, removed } }: WorkProps): VNode {
  const held = editing.awaited.value > 0;
  const item = (text: string, index?: number): VNode => (
    <li key={index}>
      <button type="button" aria-current={at === index} onClick={() => editing.update({ at: index })}>
        {text}
      </button>
    </li>
  );
  return (
    <nav class="outline" aria-label={t("plans.editor.steps")}>
      <ul>
        {item(t("plans.editor.about"))}
        {plan.steps.map(({ title }, index) => item(`${index + 1}. ${title || t("model.untitled")}`, index))}
      </ul>
      <Button
        icon={Plus}
        label={t("plans.editor.addStep")}
        disabled={held}
        onClick={() => editing.addStep(at === undefined ? plan.steps.length : at + 1, stepDraft())}
      />
      {removed.length > 0 && (
        <Button
          icon={Undo2}
          label={t("plans.editor.putStepBack")}
          disabled={held}
          onClick={() => editing.putStepBack()}
        />
      )}
    </nav>
  );
}

function About({ editing, work: { plan } }: WorkProps): VNode {
  return (
    <>
      <div class="cells">
        <Line
          label={t("plans.editor.title")}
          value={plan.title}
          type={(title) => editing.change({ title })}
        />
        <Line
          label={t("plans.editor.topic")}
          value={plan.topic}
          type={(topic) => editing.change({ topic })}
        />
      </div>
      <Paragraphs
        label={t("plans.editor.summary")}
        value={plan.summary}
        type={(summary) => editing.change({ summary })}
      />
      <Toggle
        label={t("plans.editor.selfPaced")}
        on={plan.selfPaced}
        turn={(selfPaced) => editing.change({ selfPaced })}
      />
      <Paragraphs
        label={t("plans.editor.sheet")}
        placeholder={t("plans.editor.sheetPrompt")}
        value={plan.sheet}
        type={(sheet) => editing.change({ sheet })}
      />
    </>
  );
}

function Page({ editing, work, supplies }: WorkProps & { supplies: Supplies }): VNode {
  const { at = -1, plan } = work;
  const step = plan.steps[at];
  if (!step) return <About editing={editing} work={work} />;
  const held = editing.awaited.value > 0;
  return (
    <>
      <div class="step-head">
        <h3>{t("plans.step.ofAll", { step: at + 1, count: plan.steps.length })}</h3>
        <Button
          look="icon"
          icon={ArrowUp}
          label={t("plans.step.moveEarlier")}
          disabled={held || at === 0}
          onClick={() => editing.moveStep(at, at - 1)}
        />
        <Button
          look="icon"
          icon={ArrowDown}
          label={t("plans.step.moveLater")}
          disabled={held || at === plan.steps.length - 1}
          onClick={() => editing.moveStep(at, at + 1)}
        />
        <Button
          look="icon"
          icon={Copy}
          label={t("plans.step.copy")}
          disabled={held}
          onClick={() => editing.addStep(at + 1, copyOf(step))}
        />
        <Button
          look="icon"
          icon={Trash}
          label={t("plans.step.remove")}
          disabled={held || plan.steps.length === 1}
          onClick={() => editing.removeStep(at)}
        />
      </div>
      <StepForm
        key={`${at} of ${plan.steps.length}`}
        step={step}
        startsFrom={sceneAt(plan.steps, at)}
        change={(changes) => editing.changeStep(at, changes)}
        awaitScene={(fetching) => editing.awaitScene(fetching)}
        {...supplies}
      />
    </>
  );
}

function useWarningOnLeaving(unsaved: boolean): void {
  useEffect(() => {
    const warn = (event: Event): void => event.preventDefault();
    if (unsaved) addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [unsaved]);
}

export function PlanEditor({
  editing,
  work,
  supplies,
  savings,
}: WorkProps & { supplies: Supplies; savings: readonly Saving[] }): VNode {
  const [outcome, setOutcome] = useState({ refusal: "", done: "", of: work.plan });
  const [saving, setSaving] = useState(false);
  const [closing, setClosing] = useState(false);
  const [consult, consultation] = useConsulting();
  const body = useRef<HTMLDivElement>(null);
  useWarningOnLeaving(work.unsaved);
  useEffect(() => {
    body.current?.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
    body.current?.querySelector(".plan-form")?.scrollTo({ top: 0 });
  }, [work.at]);

  const save = async ({ save: send }: Saving): Promise<void> => {
    let [refusal, done] = ["", ""];
    setSaving(true);
    try {
      done = await send(planOf(work.plan, supplies.lesson?.live.scene.peek()), work, consult);
    } catch (error) {
      if (!(error instanceof Mistake)) throw error;
      refusal = error.message;
      if (error.step) editing.update({ at: error.step - 1 });
    } finally {
      setSaving(false);
    }
    setClosing(false);
    setOutcome({ refusal, done, of: editing.work.value?.plan ?? work.plan });
  };
  const actions = closing ? (
    <>
      <p role="alert">{t("plans.editor.unsaved")}</p>
      <Button icon={Trash} label={t("plans.editor.discard")} onClick={() => editing.close()} />
      <Button look="primary" label={t("plans.editor.keepEditing")} onClick={() => setClosing(false)} />
    </>
  ) : (
    <>
      {outcome.refusal ? (
        <Problem text={outcome.refusal} />
      ) : (
        <p role="status">{outcome.of === work.plan && outcome.done}</p>
      )}
      {savings.map((each, index) => (
        <Button
          key={each.label}
          look={index === savings.length - 1 ? "primary" : "plain"}
          icon={each.icon}
          label={each.label}
          tip={each.tip}
          disabled={saving || editing.awaited.value > 0}
          onClick={() => save(each)}
        />
      ))}
    </>
  );
  return (
    <>
      <Dialog
        title={work.plan.title || t("plans.editor.newLesson")}
        close={() => (work.unsaved ? setClosing(true) : editing.close())}
        actions={actions}
      >
        {/* What was typed while the plan is on its way would be in neither version. */}
        <div ref={body} class="plan-editor" inert={saving}>
          <Outline editing={editing} work={work} />
          <div class="plan-form">
            {work.unsaved && !editing.work.isStored && <Problem text={t("plans.editor.notStored")} />}
            <InEditor.Provider value={editing}>
              <Page editing={editing} work={work} supplies={supplies} />
            </InEditor.Provider>
          </div>
        </div>
      </Dialog>
      {consultation}
    </>
  );
}
