import type { BenchFeature } from "../board/bench_feature";
import type { BenchSession } from "../board/bench_session";
import { Role } from "../proto/messages_pb";
import { followOverlays } from "./shared_overlays";
import { studentFeature } from "./student/student_feature";

/** The part in the class of anybody but a teacher. A seat keeps its role for good. */
export function classroomFeature(bench: BenchSession): BenchFeature {
  followOverlays(bench);
  return bench.lesson.role.peek() === Role.PROJECTOR ? {} : studentFeature(bench);
}
