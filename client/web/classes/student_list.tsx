import { Eye, EyeOff, KeyRound, Pencil, Printer, Trash, UserPlus } from "lucide";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { rich, t } from "../base/text";
import { goToClass } from "../model/route";
import type { Action } from "../net/link";
import type { SchoolClass, Student } from "../proto/classes_pb";
import { Button } from "../widgets/button";
import { Icon } from "../widgets/icon";
import { FormDialog, RenameDialog } from "./dialogs";
import { AddStudents } from "./names/add_students";

/** Sends a command that changes the class. Gives the refusal, if any. */
export type Change = (action: Action, news?: string) => Promise<string>;

interface RowProps {
  code: string;
  student: Student;
  change: Change;
}

function StudentRow({ code, student: { id, name, personalCode }, change }: RowProps): VNode {
  // Put away at first, since the desk may be on the projector.
  const [open, setOpen] = useState(false);
  const [asking, setAsking] = useState<"name" | "reset" | "delete">();
  const close = (): void => setAsking(undefined);
  const who = { code, student: id };
  return (
    <li aria-label={name}>
      <button type="button" class="who" aria-expanded={open} onClick={() => setOpen(!open)}>
        <bdi>{name}</bdi>
        <span class="quiet">{open ? t("classes.students.hide") : t("classes.students.show")}</span>
        <Icon of={open ? EyeOff : Eye} />
      </button>
      {open && (
        <div class="row">
          <p aria-live="polite">
            <span class="quiet">{t("classes.personalCode")}</span> <span class="code">{personalCode}</span>
          </p>
          <Button
            look="tab"
            icon={Printer}
            label={t("classes.students.slip")}
            onClick={() => goToClass(code, id)}
          />
          <Button
            look="tab"
            icon={KeyRound}
            label={t("classes.students.reset")}
            onClick={() => setAsking("reset")}
          />
          <Button look="tab" icon={Pencil} label={t("classes.rename")} onClick={() => setAsking("name")} />
          <Button
            look="tab"
            icon={Trash}
            label={t("classes.students.delete")}
            onClick={() => setAsking("delete")}
          />
        </div>
      )}
      {asking === "name" && (
        <RenameDialog
          name={name}
          keep={(name) => change({ case: "changeStudent", value: { ...who, name } })}
          close={close}
        />
      )}
      {asking === "reset" && (
        <FormDialog
          grave
          title={t("classes.students.resetTitle", { name })}
          verb={t("classes.students.resetVerb")}
          act={() =>
            change(
              { case: "changeStudent", value: { ...who, resetCode: true } },
              t("classes.students.wasReset", { name }),
            )
          }
          close={close}
        >
          <p>{t("classes.students.resetWarning")}</p>
        </FormDialog>
      )}
      {asking === "delete" && (
        <FormDialog
          grave
          title={t("classes.deleteTitle", { name })}
          verb={t("classes.deleteForGood")}
          act={() => change({ case: "deleteStudent", value: who }, t("classes.deleted", { name }))}
          close={close}
        >
          <p>{rich("classes.students.deleteWarning", { name })}</p>
        </FormDialog>
      )}
    </li>
  );
}

export function StudentList({ schoolClass, change }: { schoolClass: SchoolClass; change: Change }): VNode {
  const { code, students } = schoolClass;
  const [adding, setAdding] = useState(false);
  const add = (newStudents: string[]): Promise<string> =>
    change(
      { case: "keepClass", value: { code, newStudents } },
      t("classes.students.added", { count: newStudents.length }),
    );
  return (
    <section class="student-list" aria-label={t("classes.students.title")}>
      <h3>
        {students.length > 0
          ? t("classes.studentCount", { count: students.length })
          : t("classes.students.title")}
      </h3>
      <div class="row">
        <Button
          look={students.length === 0 ? "primary" : "plain"}
          icon={UserPlus}
          label={t("classes.students.add")}
          onClick={() => setAdding(true)}
        />
        {students.length > 0 && (
          <Button icon={Printer} label={t("classes.students.slips")} onClick={() => goToClass(code, "all")} />
        )}
      </div>
      {students.length === 0 && <p class="quiet">{t("classes.students.none")}</p>}
      <ul>
        {students.map((student) => (
          <StudentRow key={student.id} code={code} student={student} change={change} />
        ))}
      </ul>
      {adding && <AddStudents to={schoolClass} add={add} close={() => setAdding(false)} />}
    </section>
  );
}
