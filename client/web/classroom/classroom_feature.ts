import type { BenchFeature } from "../board/bench_feature";
import type { BenchSession } from "../board/bench_session";
import { Role } from "../proto/messages_pb";
import { followOverlays } from "./shared_overlays";
import { studentFeature } from "./student/student_feature";
import { teacherFeature } from "./teacher/teacher_feature";

/** A person's part in the class. A seat keeps its role for good. */
export function classroomFeature(bench: BenchSession): BenchFeature {
  if (bench.lesson.isTeacher.peek()) return teacherFeature(bench);
  followOverlays(bench);
  return bench.lesson.role.peek() === Role.PROJECTOR ? {} : studentFeature(bench);
}
