// All that only a teacher or a projector needs. Nothing imports it but app.tsx, on demand, so a student never loads it.
import type { VNode } from "preact";
import { t } from "../base/text";
import { HomeworkScreen } from "../classes/homework_screen";
import { teachersSeatsFeature } from "../classroom/seats/teachers_seats_feature";
import { teacherFeature } from "../classroom/teacher/teacher_feature";
import { DeskScreen } from "../desk/desk_screen";
import { MarksScreen } from "../marks/marks_screen";
import { useKeptMarking } from "../marks/unsaved";
import type { Lesson } from "../model/lesson";
import { closeOpened, opened } from "../model/opened";
import { route } from "../model/route";
import { plansFeature } from "../plans/plans_feature";
import { Role } from "../proto/messages_pb";
import { benchSharingFeature } from "../sharing/bench_sharing";
import { Opening } from "../widgets/splash";
import { BenchScreen } from "./bench_screen";
import { LessonScreen } from "./lesson_screen";
import { ProjectorScreen } from "./projector_screen";
import "../classroom/teacher/leading.css";

const OF_A_TEACHER = [teacherFeature, teachersSeatsFeature, plansFeature, benchSharingFeature];

function TeachersBench({ lesson }: { lesson: Lesson }): VNode {
  useKeptMarking(lesson);
  if (!lesson.isTeacher.value) return <BenchScreen lesson={lesson} />;
  // Only this tells homework from a lesson that is taught.
  const classroom = lesson.classroom.value;
  if (!classroom) return <Opening what="lesson" link={lesson.link} />;
  if (classroom.homework) return <HomeworkScreen lesson={lesson} homework={classroom.homework} />;
  const back = { label: t("classroom.paper.back"), go: () => closeOpened("marks") };
  const marks = opened.value.marks ? <MarksScreen lesson={lesson} back={back} /> : undefined;
  return (
    <div class="teaching">
      <BenchScreen lesson={lesson} ofRole={OF_A_TEACHER} instead={marks} />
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
