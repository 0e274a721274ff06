import { Hand, UserCheck, UserX } from "lucide";
import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { t } from "../../base/text";
import { benchName, groupsOf, studentsOf } from "../../model/groups";
import type { Lesson } from "../../model/lesson";
import type { Seat } from "../../proto/messages_pb";
import { Button } from "../../widgets/button";
import { Choice } from "../../widgets/choice";
import { ConfirmButton } from "../../widgets/confirm_button";
import { Person } from "../../widgets/people";
import { TextField } from "../../widgets/text_field";
import { ClearSeatsButton } from "../seats/clearing";
import { giveSeatBack } from "../seats/teachers_strips";
import "./roster.css";

interface StudentProps {
  lesson: Lesson;
  student: Seat;
}

/** For a student who has joined afresh, under whatever nickname, and left their own seat empty. */
function EarlierSeat({ lesson, student }: StudentProps): VNode | null {
  const [chosen, setChosen] = useState("");
  const empty = studentsOf(lesson).filter(({ present }) => !present);
  const own = empty.find(({ id }) => `${id}` === chosen);
  if (!student.present || empty.length === 0) return null;
  return (
    <>
      <Choice
        label={t("classroom.roster.earlierSeat")}
        value={own ? chosen : ""}
        options={[
          ["", t("classroom.roster.noEarlierSeat")],
          ...empty.map(({ id, nickname }) => [`${id}`, nickname] as const),
        ]}
        choose={setChosen}
      />
      {own && (
        <div class="row fill">
          <Button
            icon={UserCheck}
            label={t("classroom.roster.giveSeatBack", { nickname: own.nickname })}
            onClick={() => giveSeatBack(lesson, student, own)}
          />
        </div>
      )}
    </>
  );
}

function StudentForm({ lesson, student }: StudentProps): VNode {
  const { id: seat, nickname, group } = student;
  const form = useRef<HTMLDivElement>(null);
  useEffect(() => form.current?.scrollIntoView({ block: "nearest" }), []);
  const groups = groupsOf(lesson).map(({ bench }) => [`${bench}`, benchName(bench)] as const);
  const rename = async (typed: string): Promise<string | undefined> =>
    (await lesson.ask({ case: "renameStudent", value: { seat, nickname: typed } })).refusal || undefined;
  return (
    <div ref={form} class="settings">
      <TextField long label={t("classroom.roster.nickname")} value={nickname} commit={rename} />
      {groups.length > 0 && (
        <Choice
          label={t("classroom.roster.moveTo")}
          value={`${group}`}
          options={[...groups, ["0", t("classroom.roster.newGroup")]]}
          choose={(chosen) => lesson.command({ case: "moveStudent", value: { seat, group: Number(chosen) } })}
        />
      )}
      <p class="field">
        {t("classroom.roster.personalCode")} <span class="code">{student.personalCode}</span>
      </p>
      <EarlierSeat lesson={lesson} student={student} />
      <div class="row fill">
        <ConfirmButton
          icon={UserX}
          label={t("classroom.roster.remove")}
          question={t("classroom.roster.removeQuestion")}
          act={() => lesson.command({ case: "removeStudent", value: { seat } })}
        />
      </div>
    </div>
  );
}

function ControlButton({ lesson, student: { id, nickname } }: StudentProps): VNode | null {
  const { everybody, seats = [] } = lesson.classroom.value?.control ?? {};
  if (everybody) return null;
  const has = seats.includes(id);
  const others = seats.filter((seat) => seat !== id);
  return (
    <Button
      look="icon"
      icon={Hand}
      label={
        has
          ? t("classroom.roster.takeControl", { nickname })
          : t("classroom.roster.giveControl", { nickname })
      }
      pressed={has}
      onClick={() => lesson.command({ case: "setControl", value: { seats: has ? others : [...others, id] } })}
    />
  );
}

export function Roster({ lesson }: { lesson: Lesson }): VNode {
  const [open, setOpen] = useState<number>();
  const students = studentsOf(lesson).sort((a, b) => a.group - b.group);
  return (
    <>
      <ul class="roster" aria-label={t("classroom.people.all")}>
        {students.map((student) => (
          <li key={student.id}>
            <button
              type="button"
              class="student"
              title={t("classroom.roster.studentTip")}
              aria-expanded={open === student.id}
              onClick={() => setOpen(open === student.id ? undefined : student.id)}
            >
              <Person seat={student} />
              {student.group > 0 && <small class="quiet">{benchName(student.group)}</small>}
            </button>
            <ControlButton lesson={lesson} student={student} />
            {open === student.id && <StudentForm lesson={lesson} student={student} />}
          </li>
        ))}
      </ul>
      {students.length > 1 && (
        <div class="row fill">
          <ClearSeatsButton lesson={lesson} label={t("classroom.roster.removeSeveral")} />
        </div>
      )}
    </>
  );
}
