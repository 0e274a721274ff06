import { UserX } from "lucide";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { t } from "../../base/text";
import { studentsOf } from "../../model/groups";
import type { Lesson } from "../../model/lesson";
import type { Seat } from "../../proto/messages_pb";
import { Button } from "../../widgets/button";
import { Choice } from "../../widgets/choice";
import { Dialog } from "../../widgets/dialog";
import { Person } from "../../widgets/people";
import { Toggle } from "../../widgets/toggle";
import { AWAY, type Crowd, LATEST, crowdsOf } from "./crowds";
import "./clearing.css";

interface ClearingProps {
  lesson: Lesson;
  /** The one that was warned of. Then locking is suggested too. */
  crowd?: Crowd["id"];
}

/** It follows the roster, since seats may still be pouring in. */
function ClearSeatsDialog({ lesson, crowd: warned, close }: ClearingProps & { close: () => void }): VNode {
  const students = studentsOf(lesson);
  const [chosen, setChosen] = useState(warned ?? AWAY);
  const [lastKept, setLastKept] = useState(Math.max(0, ...students.map(({ id }) => id)));
  const [ticks, setTicks] = useState<Record<number, boolean>>({});
  const [lock, setLock] = useState(warned !== undefined);
  const [refusal, setRefusal] = useState("");
  const crowds = crowdsOf(students, lastKept);
  const { seats = [], spared } = crowds.find(({ id }) => id === chosen) ?? {};
  const goes = ({ id }: Seat): boolean => ticks[id] ?? id !== spared;
  const going = seats.filter(goes).map(({ id }) => id);

  const clear = async (): Promise<void> => {
    const answers = await Promise.all([
      lock ? lesson.ask({ case: "lock", value: { on: true } }) : undefined,
      lesson.ask({ case: "removeStudent", value: { seats: going } }),
    ]);
    const refused = answers.find((answer) => answer?.refusal);
    setRefusal(refused?.refusal ?? "");
    if (refused) return;
    const removed = t("classroom.clearing.removed", { count: going.length });
    lesson.notices.tell(lock ? `${removed} ${t("classroom.clearing.locked")}` : removed);
    close();
  };
  const actions = (
    <>
      <p class="problem" role="alert">
        {refusal}
      </p>
      <Button label={t("classroom.clearing.cancel")} onClick={close} />
      <Button
        look="primary"
        icon={UserX}
        label={t("classroom.clearing.remove", { count: going.length })}
        disabled={going.length === 0}
        onClick={clear}
      />
    </>
  );
  return (
    <Dialog narrow title={t("classroom.clearing.title")} close={close} actions={actions}>
      <div class="clearing">
        <Choice
          label={t("classroom.clearing.who")}
          value={chosen}
          options={crowds.map(({ id, name }) => [id, name])}
          choose={setChosen}
        />
        {chosen === LATEST && (
          <Choice
            label={t("classroom.clearing.after")}
            value={`${lastKept}`}
            options={students.map(({ id, nickname }, index) => [`${id}`, `${index + 1}. ${nickname}`])}
            choose={(id) => setLastKept(Number(id))}
          />
        )}
        {!lesson.classroom.value?.locked && (
          <Toggle label={t("classroom.clearing.lock")} on={lock} turn={setLock} />
        )}
        <p class="quiet">
          {seats.length === 0 ? t("classroom.clearing.nobody") : t("classroom.clearing.explanation")}
        </p>
        <ul aria-label={t("classroom.clearing.seats")}>
          {seats.map((seat) => (
            <li key={seat.id}>
              <label>
                <input
                  type="checkbox"
                  checked={goes(seat)}
                  onChange={({ currentTarget }) => setTicks({ ...ticks, [seat.id]: currentTarget.checked })}
                />
                <Person seat={seat} />
              </label>
            </li>
          ))}
        </ul>
      </div>
    </Dialog>
  );
}

export function ClearSeatsButton({ lesson, crowd, label }: ClearingProps & { label: string }): VNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button icon={UserX} label={label} onClick={() => setOpen(true)} />
      {open && <ClearSeatsDialog lesson={lesson} crowd={crowd} close={() => setOpen(false)} />}
    </>
  );
}
