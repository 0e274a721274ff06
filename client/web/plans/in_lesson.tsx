// Changing the plan of a lesson that is running.
import { create } from "@bufbuild/protobuf";
import { type Signal, signal } from "@preact/signals";
import { BookmarkPlus, MessageCircleQuestion, Pencil } from "lucide";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Lesson } from "../model/lesson";
import { teacherKey } from "../net/credentials";
import { Link } from "../net/link";
import type { ReadyScene } from "../proto/messages_pb";
import { type Plan, PlanSchema, StepSchema, Step_Setting } from "../proto/plan_pb";
import { Button } from "../widgets/button";
import { Dialog } from "../widgets/dialog";
import { type QuestionDraft, PLAN_VERSION, questionDraft, questionOf, refusalOf } from "./draft";
import { Editing } from "./editing";
import { PlanEditor, type Saving } from "./editor";
import { Problem } from "./inputs";
import { QuestionForm } from "./question_form";

const NEW_QUESTION: QuestionDraft = { ...questionDraft(), kind: "number" };

interface Planning {
  readonly editing: Editing;
  readonly asking: Signal<boolean>;
  /** It waits here if its dialog is closed. */
  readonly question: Signal<QuestionDraft>;
}

const plannings = new WeakMap<Lesson, Planning>();

function planningOf(lesson: Lesson): Planning {
  const planning = plannings.get(lesson) ?? {
    editing: new Editing(lesson.code),
    asking: signal(false),
    question: signal(NEW_QUESTION),
  };
  plannings.set(lesson, planning);
  return planning;
}

/** With its scenes. A lesson that was opened from a scene starts with a plan that has no steps. */
async function readPlan(lesson: Lesson): Promise<{ plan: Plan; refusal: string }> {
  const { title } = lesson.classroom.peek() ?? {};
  const blank = create(PlanSchema, { version: PLAN_VERSION, title });
  if (!lesson.plan.peek()?.steps.length) return { plan: blank, refusal: "" };
  const { plan = blank, refusal } = await lesson.ask({ case: "readPlan", value: {} });
  return { plan, refusal };
}

/** The setting in which a new step leaves everybody where they are. */
function settingNow({ classroom }: Lesson): Step_Setting {
  const { groupSize, stage, control } = classroom.peek() ?? {};
  if (groupSize && stage === undefined) return Step_Setting.GROUPS;
  return control?.everybody ? Step_Setting.TOGETHER : Step_Setting.DEMONSTRATION;
}

/** Puts the question in a step of its own, after the class's, and goes there. Gives the refusal, if any. */
async function ask(lesson: Lesson, draft: QuestionDraft): Promise<string> {
  const question = questionOf(draft);
  const { plan, refusal } = await readPlan(lesson);
  if (refusal) return refusal;
  const step = Math.min((lesson.classroom.peek()?.step ?? 0) + 1, plan.steps.length);
  plan.steps.splice(
    step,
    0,
    create(StepSchema, { title: "Quick question", setting: settingNow(lesson), question }),
  );
  const changed = await lesson.ask({ case: "changePlan", value: { plan } });
  if (!changed.refusal) await lesson.command({ case: "goToStep", value: { step } });
  return changed.refusal.replace(/^step \d+: /i, "");
}

function QuickQuestion({ lesson }: { lesson: Lesson }): VNode {
  const { asking, question } = planningOf(lesson);
  const [refusal, setRefusal] = useState("");
  const [sending, setSending] = useState(false);
  const send = async (): Promise<void> => {
    setSending(true);
    const problem = await refusalOf(() => ask(lesson, question.peek()));
    setSending(false);
    setRefusal(problem);
    if (problem) return;
    asking.value = false;
    question.value = NEW_QUESTION;
  };
  return (
    <Dialog
      narrow
      title="Quick question"
      close={() => (asking.value = false)}
      actions={
        <>
          <Problem text={refusal} />
          <Button look="primary" label="Ask the class" disabled={sending} onClick={send} />
        </>
      }
    >
      <div class="plan-form">
        <QuestionForm
          question={question.value}
          change={(changes) => (question.value = { ...question.value, ...changes })}
        />
      </div>
    </Dialog>
  );
}

/** Only the desk lists them, so this calls there for a moment. */
function useReadyScenes(wanted: boolean): readonly ReadyScene[] {
  const [scenes, setScenes] = useState<readonly ReadyScene[]>([]);
  const lacking = wanted && scenes.length === 0;
  useEffect(() => {
    if (!lacking) return;
    const desk = new Link(
      "desk",
      { teacherKey: teacherKey() },
      (message) => message.case === "desk" && setScenes(message.value.scenes),
    );
    desk.open();
    return () => desk.close();
  }, [lacking]);
  return scenes;
}

/** Whichever of the two is open. They stay while panels come and go. */
export function PlanDialogs({ lesson }: { lesson: Lesson }): VNode | null {
  const { editing, asking } = planningOf(lesson);
  const work = lesson.isTeacher.value ? editing.work.value : undefined;
  const scenes = useReadyScenes(work !== undefined);
  if (!work) return asking.value ? <QuickQuestion lesson={lesson} /> : null;
  const savings: Saving[] = [
    {
      label: "Keep as my own",
      icon: BookmarkPlus,
      done: "It is kept at your desk.",
      async save(value, { name }) {
        const { refusal, planName } = await lesson.ask({
          case: "keepPlan",
          value: { name, from: { case: "plan", value } },
        });
        if (!refusal) editing.update({ name: planName });
        return refusal;
      },
    },
    {
      label: "Use in this lesson",
      save: async (plan) => (await lesson.ask({ case: "changePlan", value: { plan } })).refusal,
    },
  ];
  return <PlanEditor editing={editing} work={work} supplies={{ scenes, lesson }} savings={savings} />;
}

export function PlanButtons({ lesson }: { lesson: Lesson }): VNode {
  const { editing, asking } = planningOf(lesson);
  const edit = async (): Promise<void> => {
    const { plan, refusal } = await readPlan(lesson);
    if (refusal) lesson.notices.tell(refusal, "refusal");
    else editing.open(plan, "", lesson.place.peek()?.step ?? 0);
  };
  return (
    <div class="row fill">
      <Button icon={MessageCircleQuestion} label="Quick question" onClick={() => (asking.value = true)} />
      <Button icon={Pencil} label="Edit the steps" onClick={edit} />
    </div>
  );
}
