import type { Signal } from "@preact/signals";
import { TriangleAlert, UserCheck } from "lucide";
import type { VNode } from "preact";
import { rich, t } from "../../base/text";
import { studentsOf } from "../../model/groups";
import type { Lesson } from "../../model/lesson";
import type { Seat } from "../../proto/messages_pb";
import { Button } from "../../widgets/button";
import { Icon } from "../../widgets/icon";
import { ClearSeatsButton } from "./clearing";
import { type Crowd, warningsAbout } from "./crowds";
import "../../board/strip.css";
import "./seat_strip.css";
import "./teachers_strips.css";

/** A warning that was waved away comes back once its crowd has grown by this much. */
const GROWTH = 1.5;

export async function giveSeatBack(lesson: Lesson, student: Seat, own: Seat): Promise<void> {
  if (await lesson.command({ case: "giveSeatBack", value: { seat: student.id, to: own.id } }))
    lesson.notices.tell(t("classroom.request.granted", { nickname: student.nickname, name: own.nickname }));
}

/** One request at a time, so that the bench stays in sight. */
export function RequestStrip({ lesson }: { lesson: Lesson }): VNode | null {
  const students = studentsOf(lesson);
  const [student, ...waiting] = students.filter(({ asksFor }) => asksFor > 0);
  const own = students.find(({ id }) => id === student?.asksFor);
  if (!student || !own) return null;
  return (
    <div class="strip seats" role="status">
      <p class="grow">
        {rich("classroom.request.claim", { nickname: student.nickname, name: own.nickname })}
        {waiting.length > 0 && ` ${t("classroom.request.more", { count: waiting.length })}`}
      </p>
      <Button
        icon={UserCheck}
        label={t("classroom.request.grant")}
        onClick={() => giveSeatBack(lesson, student, own)}
      />
      <Button
        label={t("classroom.request.refuse")}
        onClick={() => lesson.command({ case: "giveSeatBack", value: { seat: student.id } })}
      />
    </div>
  );
}

/** How large each crowd was when the teacher said that it is fine. */
export type Allowed = Signal<Readonly<Record<Crowd["id"], number>>>;

export function CrowdStrip({ lesson, allowed }: { lesson: Lesson; allowed: Allowed }): VNode | null {
  const warning = warningsAbout(studentsOf(lesson)).find(
    ({ crowd, count }) => count >= GROWTH * (allowed.value[crowd] ?? 0),
  );
  if (!warning) return null;
  const { crowd, count, text } = warning;
  return (
    <div class="strip seats crowded">
      <Icon of={TriangleAlert} />
      <p class="grow" role="status">
        {text}
      </p>
      <ClearSeatsButton lesson={lesson} crowd={crowd} label={t("classroom.crowd.clear")} />
      <Button
        label={t("classroom.crowd.allow")}
        onClick={() => (allowed.value = { ...allowed.value, [crowd]: count })}
      />
    </div>
  );
}
