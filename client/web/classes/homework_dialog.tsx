import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { inOwnLanguage } from "../base/library_text";
import { t } from "../base/text";
import { goToClass } from "../model/route";
import type { PlanSummary } from "../proto/plan_pb";
import { NewClassDialog } from "./class_list";
import type { ClassesDesk } from "./classes_desk";
import { inWords } from "../model/dates";
import { FormDialog } from "./dialogs";
import { TermsFields, homeworkOf, termsOf } from "./homework_terms";

const shelfOf = ({ own, puzzle, topic }: PlanSummary): string =>
  own ? t("classes.homework.ownPlans") : puzzle ? t("classes.homework.puzzles") : inOwnLanguage(topic);

function PlanOptions({ plans }: { plans: readonly PlanSummary[] }): VNode {
  const ordered = [...plans].sort((a, b) => Number(b.own) - Number(a.own));
  return (
    <>
      <option value="">{t("classes.homework.choose")}</option>
      {[...new Set(ordered.map(shelfOf))].map((shelf) => (
        <optgroup key={shelf} label={shelf}>
          {plans
            .filter((plan) => shelfOf(plan) === shelf)
            .map(({ name, title }) => (
              <option key={name} value={name}>
                {inOwnLanguage(title) || t("model.untitled")}
              </option>
            ))}
        </optgroup>
      ))}
    </>
  );
}

interface HomeworkProps {
  desk: ClassesDesk;
  /** Whichever of these two is left out is asked for. */
  plan?: string;
  classCode?: string;
  /** Called once it is set. */
  done?: () => unknown;
  close: () => void;
}

export function HomeworkDialog({ desk, plan, classCode, done, close }: HomeworkProps): VNode {
  const { classes = [], plans = [] } = desk.contents.value ?? {};
  const onlyClass = classes.length === 1 ? classes[0]?.code : undefined;
  const [form, setForm] = useState({
    plan: plan ?? "",
    classCode: classCode ?? onlyClass ?? desk.forClass.peek(),
    title: "",
  });
  const [terms, setTerms] = useState(termsOf);
  if (classes.length === 0)
    return <NewClassDialog desk={desk} advice={t("classes.homework.noClass")} close={close} />;

  const bound = (name: keyof typeof form) => ({
    value: form[name],
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) =>
      setForm((before) => ({ ...before, [name]: currentTarget.value })),
  });
  const plansTitle = inOwnLanguage(plans.find(({ name }) => name === form.plan)?.title ?? "");
  const { due, ...telling } = homeworkOf(terms);
  const act = async (): Promise<string> => {
    if (!form.classCode) return t("classes.homework.classMissing");
    if (!form.plan) return t("classes.homework.planMissing");
    if (due === undefined) return t("classes.homework.dueMissing");
    if (Number(due) * 1000 <= Date.now()) return t("classes.homework.duePassed", { time: inWords(due) });
    // Without a title of its own, each student reads the plan's in their language.
    const title = form.title.trim();
    const { refusal } = await desk.link.command({
      case: "openLesson",
      value: {
        from: { case: "plan", value: form.plan },
        classCode: form.classCode,
        title,
        homework: { due, ...telling },
      },
    });
    if (refusal) return refusal;
    desk.notices.tell(t("classes.homework.isSet", { title: title || plansTitle, time: inWords(due) }));
    done?.();
    goToClass(form.classCode);
    return "";
  };
  return (
    <FormDialog title={t("classes.homework.title")} verb={t("classes.homework.set")} act={act} close={close}>
      {classCode === undefined && (
        <label class="half">
          {t("classes.homework.class")}
          <select autofocus {...bound("classCode")}>
            <option value="">{t("classes.homework.choose")}</option>
            {classes.map(({ code, name }) => (
              <option key={code} value={code}>
                {name}
              </option>
            ))}
          </select>
        </label>
      )}
      {plan === undefined && (
        <label class="half">
          {t("classes.homework.plan")}
          <select autofocus {...bound("plan")}>
            <PlanOptions plans={plans} />
          </select>
        </label>
      )}
      <label class="half">
        {t("classes.homework.name")}
        <input autocomplete="off" placeholder={plansTitle} {...bound("title")} />
      </label>
      <TermsFields terms={terms} change={setTerms} />
    </FormDialog>
  );
}
