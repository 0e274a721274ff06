import { counted } from "../base/counted";
import { inWords } from "../equipment/rule_names";
import { Step_Setting } from "../proto/plan_pb";
import type { Scene } from "../proto/scene_pb";

export const SETTINGS: Record<Step_Setting, string> = {
  [Step_Setting.DEMONSTRATION]: "You demonstrate",
  [Step_Setting.TOGETHER]: "All at one bench",
  [Step_Setting.GROUPS]: "In groups",
};

export const sceneInWords = ({ title, equipment }: Scene): string =>
  `${title || "Untitled scene"} (${counted(equipment.length, "part")})`;

export const secretsInWords = ({ rules }: Scene): string =>
  rules?.hidden.length ? `Hidden from students: ${rules.hidden.map(inWords).join("; ")}` : "";
