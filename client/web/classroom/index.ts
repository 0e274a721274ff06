import { Role } from "../proto/messages_pb";
import type { Extension, Workbench } from "../workbench";
import { followOverlays } from "./overlays";
import { attending } from "./student";
import { teaching } from "./teacher";

/** A person's part in the class. A seat keeps its role for good. */
export function classroom(bench: Workbench): Extension {
  if (bench.lesson.isTeacher.peek()) return teaching(bench);
  followOverlays(bench);
  return bench.lesson.role.peek() === Role.PROJECTOR ? {} : attending(bench);
}
