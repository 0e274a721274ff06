import { t } from "../base/text";
import type { Group } from "../proto/classroom_pb";
import { Role, type Seat } from "../proto/messages_pb";
import type { Lesson } from "./lesson";

export const benchName = (bench: number): string =>
  bench === 0 ? t("model.demonstration") : t("model.group", { number: bench });

export const groupsOf = (lesson: Lesson): Group[] =>
  lesson.classroom.value?.groups.filter(({ bench, retired }) => bench > 0 && !retired) ?? [];

export const groupAt = (lesson: Lesson, number: number): Group | undefined =>
  groupsOf(lesson).find(({ bench }) => bench === number);

export const studentsOf = (lesson: Lesson): Seat[] =>
  lesson.seats.value.filter(({ role }) => role === Role.STUDENT);

export const membersOf = (lesson: Lesson, bench: number): Seat[] =>
  studentsOf(lesson).filter(({ group }) => group === bench);
