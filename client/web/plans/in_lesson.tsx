// Changing the plan of a lesson that is running, and asking a question beside it.
import { type Signal, signal } from "@preact/signals";
import { BookmarkPlus, MessageCircleQuestion, Pencil } from "lucide";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Lesson } from "../model/lesson";
import { teacherKey } from "../net/credentials";
import { Link } from "../net/link";
import type { ReadyScene } from "../proto/messages_pb";
import { Button } from "../widgets/button";
import { Dialog } from "../widgets/dialog";
import { applying } from "./applying";
import { type QuestionDraft, questionDraft, questionOf, refusalOf } from "./draft";
import { lessonsDraft } from "./draft_names";
import { Draft } from "./drafts";
import { Editing } from "./editing";
import { PlanEditor, type Saving } from "./editor";
import { Problem } from "./inputs";
import { QuestionForm } from "./question_form";

const NEW_QUESTION: QuestionDraft = { ...questionDraft(), kind: "number" };

interface Planning {
  readonly editing: Editing;
  readonly asking: Signal<boolean>;
  /** It waits here if its dialog is closed. */
  readonly question: Draft<QuestionDraft>;
}

const plannings = new WeakMap<Lesson, Planning>();

function planningOf(lesson: Lesson): Planning {
  const planning = plannings.get(lesson) ?? {
    editing: new Editing(() => lessonsDraft(lesson, "plan")),
    asking: signal(false),
    question: new Draft<QuestionDraft>(() => lessonsDraft(lesson, "question")),
  };
  plannings.set(lesson, planning);
  return planning;
}

function QuickQuestion({ lesson }: { lesson: Lesson }): VNode {
  const { asking, question } = planningOf(lesson);
  const [refusal, setRefusal] = useState("");
  const [sending, setSending] = useState(false);
  const typed = question.value ?? NEW_QUESTION;
  const send = async (): Promise<void> => {
    setSending(true);
    const problem = await refusalOf(
      async () => (await lesson.ask({ case: "askQuestion", value: { question: questionOf(typed) } })).refusal,
    );
    setSending(false);
    setRefusal(problem);
    if (problem) return;
    asking.value = false;
    question.set(undefined);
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
        <QuestionForm question={typed} change={(changes) => question.set({ ...typed, ...changes })} />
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
      tip: "Use it in this lesson, and keep it at your desk",
      save: applying(lesson, editing, true),
    },
    { label: "Use in this lesson", save: applying(lesson, editing, false) },
  ];
  return <PlanEditor editing={editing} work={work} supplies={{ scenes, lesson }} savings={savings} />;
}

export function PlanButtons({ lesson }: { lesson: Lesson }): VNode {
  const { editing, asking } = planningOf(lesson);
  const edit = async (): Promise<void> => {
    const { plan, revision } = (await lesson.command({ case: "readPlan", value: {} })) ?? {};
    // A second answer to a second press must not replace what has been typed since the first.
    if (!plan || editing.work.value) return;
    // A lesson that was opened from a scene has a plan with no steps.
    const title = plan.steps.length > 0 ? plan.title : lesson.title;
    editing.open({ ...plan, title }, { revision, at: lesson.place.peek()?.step ?? 0 });
  };
  return (
    <div class="row fill">
      <Button icon={MessageCircleQuestion} label="Quick question" onClick={() => (asking.value = true)} />
      <Button icon={Pencil} label="Edit the steps" onClick={edit} />
    </div>
  );
}
