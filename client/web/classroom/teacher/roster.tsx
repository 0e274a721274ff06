import { Hand, UserX } from "lucide";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { ConfirmButton } from "../../measure/widgets/confirm_button";
import type { Lesson } from "../../model/lesson";
import type { Seat } from "../../proto/messages_pb";
import { Button } from "../../widgets/button";
import { Choice, TextField } from "../../widgets/fields";
import { benchName, groupsOf, studentsOf } from "../groups";
import { Person } from "../people";

interface StudentProps {
  lesson: Lesson;
  student: Seat;
}

function StudentForm({ lesson, student: { id: seat, nickname, group } }: StudentProps): VNode {
  const groups = groupsOf(lesson).map(({ bench }) => [`${bench}`, benchName(bench)] as const);
  const rename = async (typed: string): Promise<string | undefined> =>
    (await lesson.ask({ case: "renameStudent", value: { seat, nickname: typed } })).refusal || undefined;
  return (
    <div class="settings">
      <TextField long label="Nickname" value={nickname} commit={rename} />
      {groups.length > 0 && (
        <Choice
          label="Move to"
          value={`${group}`}
          options={[...groups, ["0", "A new group"]]}
          choose={(chosen) => lesson.command({ case: "moveStudent", value: { seat, group: Number(chosen) } })}
        />
      )}
      <ConfirmButton
        icon={UserX}
        label="Remove"
        question="Remove from the lesson?"
        act={() => lesson.command({ case: "removeStudent", value: { seat } })}
      />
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
    <ul class="roster" aria-label="People">
      {students.map((student) => (
        <li key={student.id}>
          <button
            type="button"
            class="student"
            title="Rename, move or remove"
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
  );
}
