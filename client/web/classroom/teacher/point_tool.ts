import { MousePointer2 } from "lucide";
import type { Tool } from "../../board/bench_feature";

const nothing = (): void => undefined;

/** The class sees the teacher's hand with every tool. With this one, a finger moves it and nothing else. */
export const pointTool: Tool = {
  name: "Point",
  icon: MousePointer2,
  key: "o",
  hint: "Point at something. Everybody at this bench sees where, and nothing moves.",
  press: () => ({ move: nothing, end: nothing, cancel: nothing }),
  cursor: () => "crosshair",
};
