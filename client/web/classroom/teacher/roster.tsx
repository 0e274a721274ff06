import { Hand, UserCheck, UserX } from "lucide";
import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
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
        label="Was here as"
        value={own ? chosen : ""}
        options={[["", "Nobody else"], ...empty.map(({ id, nickname }) => [`${id}`, nickname] as const)]}
        choose={setChosen}
      />
      {own && (
        <div class="row fill">
          <Button
            icon={UserCheck}
            label={`Give back ${own.nickname}’s seat`}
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
      <TextField long label="Nickname" value={nickname} commit={rename} />
      {groups.length > 0 && (
        <Choice
          label="Move to"
          value={`${group}`}
          options={[...groups, ["0", "A new group"]]}
          choose={(chosen) => lesson.command({ case: "moveStudent", value: { seat, group: Number(chosen) } })}
        />
      )}
      <p class="field">
        Personal code <span class="code">{student.personalCode}</span>
      </p>
      <EarlierSeat lesson={lesson} student={student} />
      <div class="row fill">
        <ConfirmButton
          icon={UserX}
          label="Remove"
          question="Remove from the lesson?"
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
      label={has ? `Take control from ${nickname}` : `Give control to ${nickname}`}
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
      <ul class="roster" aria-label="People">
        {students.map((student) => (
          <li key={student.id}>
            <button
              type="button"
              class="student"
              title="Rename, move, remove, or look up the personal code"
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
          <ClearSeatsButton lesson={lesson} label="Remove several…" />
        </div>
      )}
    </>
  );
}
