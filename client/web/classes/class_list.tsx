// Classes as the desk shows them.
import { Plus } from "lucide";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { t } from "../base/text";
import { goToClass } from "../model/route";
import { Button } from "../widgets/button";
import { Choice } from "../widgets/choice";
import type { ClassesDesk } from "./classes_desk";
import { NameDialog } from "./dialogs";
import "./class_list.css";

export function NewClassDialog({
  desk,
  advice,
  close,
}: {
  desk: ClassesDesk;
  advice: string;
  close: () => void;
}): VNode {
  const keep = async (name: string): Promise<string> => {
    const { refusal, schoolClass } = await desk.link.command({ case: "keepClass", value: { name } });
    if (schoolClass) goToClass(schoolClass.code);
    return refusal;
  };
  return (
    <NameDialog
      title={t("classes.list.new")}
      verb={t("classes.list.make")}
      advice={advice}
      keep={keep}
      close={close}
    />
  );
}

export function ClassList({ desk }: { desk: ClassesDesk }): VNode {
  const [making, setMaking] = useState(false);
  const classes = [...(desk.contents.value?.classes ?? [])].sort((a, b) =>
    a.name.localeCompare(b.name, undefined, { numeric: true }),
  );
  return (
    <section class="class-list" aria-label={t("classes.list.title")}>
      <div class="heading">
        {classes.length > 0 ? (
          <h2>{t("classes.list.title")}</h2>
        ) : (
          <p class="quiet">{t("classes.list.none")}</p>
        )}
        <Button icon={Plus} label={t("classes.list.new")} onClick={() => setMaking(true)} />
      </div>
      {classes.length > 0 && (
        <ul>
          {classes.map(({ code, name, students }) => (
            <li key={code}>
              <button type="button" onClick={() => goToClass(code)}>
                <strong>
                  <bdi>{name}</bdi>
                </strong>
                <span class="quiet">{t("classes.studentCount", { count: students })}</span>
              </button>
            </li>
          ))}
        </ul>
      )}
      {making && (
        <NewClassDialog desk={desk} advice={t("classes.list.nameAdvice")} close={() => setMaking(false)} />
      )}
    </section>
  );
}

/** Whom the next lesson is for. A teacher without classes is not asked. */
export function ClassChoice({ desk }: { desk: ClassesDesk }): VNode | null {
  const classes = desk.contents.value?.classes ?? [];
  if (classes.length === 0) return null;
  return (
    <div class="class-choice">
      <Choice
        label={t("classes.choice.label")}
        value={desk.forClass.value}
        options={[["", t("classes.choice.none")], ...classes.map(({ code, name }) => [code, name] as const)]}
        choose={(code) => (desk.forClass.value = code)}
      />
    </div>
  );
}
