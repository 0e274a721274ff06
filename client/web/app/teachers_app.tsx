// All that only a teacher or a projector needs. Nothing imports it but app.tsx, on demand, so a student never loads it.
import type { VNode } from "preact";
import { teachersSeatsFeature } from "../classroom/seats/teachers_seats_feature";
import { teacherFeature } from "../classroom/teacher/teacher_feature";
import { DeskScreen } from "../desk/desk_screen";
import type { Lesson } from "../model/lesson";
import { route } from "../model/route";
import { plansFeature } from "../plans/plans_feature";
import { Role } from "../proto/messages_pb";
import { benchSharingFeature } from "../sharing/bench_sharing";
import { BenchScreen } from "./bench_screen";
import { LessonScreen } from "./lesson_screen";
import { ProjectorScreen } from "./projector_screen";
import "../classroom/teacher/leading.css";

const OF_A_TEACHER = [teacherFeature, teachersSeatsFeature, plansFeature, benchSharingFeature];

function TeachersBench({ lesson }: { lesson: Lesson }): VNode {
  if (!lesson.isTeacher.value) return <BenchScreen lesson={lesson} />;
  return (
    <div class="teaching">
      <BenchScreen lesson={lesson} ofRole={OF_A_TEACHER} />
    </div>
  );
}

export function TeachersApp(): VNode {
  const { code, teacherKey, role, projectorToken } = route.value;
  if (teacherKey !== undefined && !code) return <DeskScreen key={teacherKey} teacherKey={teacherKey} />;
  return (
    <LessonScreen
      key={[role, teacherKey, projectorToken].join()}
      {...route.value}
      Seated={role === Role.PROJECTOR ? ProjectorScreen : TeachersBench}
    />
  );
}
