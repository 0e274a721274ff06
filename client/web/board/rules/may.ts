import type { Lesson } from "../../model/lesson";
import { Rules_Tool } from "../../proto/scene_pb";

/** Whether this seat may use a tool now, on a piece or a value if one is named. */
export const may = (lesson: Lesson, tool: Rules_Tool, name?: string): boolean =>
  lesson.live.mayTouch.value &&
  lesson.live.rules.value.offers(tool) &&
  !(name && lesson.live.rules.value.locks(name));
