import type { VNode } from "preact";
import { t } from "../../base/text";
import { benchName, membersOf, studentsOf } from "../../model/groups";
import type { Lesson } from "../../model/lesson";
import { People } from "../../widgets/people";
import { Section } from "../../widgets/section";
import { InvitationCard } from "../invitation";
import { OwnSeat } from "../seats/own_seat";
import { isHomework } from "./late_parts";

export function StudentsClassPanel({ lesson }: { lesson: Lesson }): VNode {
  const group = lesson.place.value?.group ?? 0;
  const own = lesson.welcome.value?.seat;
  const present = studentsOf(lesson).filter((seat) => seat.present);
  if (isHomework(lesson)) return <OwnSeat lesson={lesson} />;
  return (
    <>
      <OwnSeat lesson={lesson} />
      <InvitationCard lesson={lesson} />
      {group > 0 && (
        <Section title={benchName(group)}>
          <People label={t("classroom.people.ownGroup")} seats={membersOf(lesson, group)} own={own} />
        </Section>
      )}
      <Section title={t("classroom.people.students", { count: present.length })}>
        <People label={t("classroom.people.all")} seats={present} own={own} />
      </Section>
    </>
  );
}
