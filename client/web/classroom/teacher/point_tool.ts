import { MousePointer2 } from "lucide";
import { t } from "../../base/text";
import type { Tool } from "../../board/bench_feature";

const nothing = (): void => undefined;

/** The class sees the teacher's hand with every tool. With this one, a finger moves it and nothing else. */
export const pointTool = (): Tool => ({
  name: "classroom.point.name",
  icon: MousePointer2,
  key: "o",
  hint: () => t("classroom.point.hint"),
  press: () => ({ move: nothing, end: nothing, cancel: nothing }),
  cursor: () => "crosshair",
});
