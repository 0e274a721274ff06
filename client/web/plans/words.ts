import { inOwnLanguage } from "../base/library_text";
import { type TextKey, t } from "../base/text";
import { inWords } from "../equipment/rule_names";
import { labelOf } from "../measure/readings/catalogue";
import { Step_Setting } from "../proto/plan_pb";
import type { Scene } from "../proto/scene_pb";
import { unknownsIn } from "./unknowns";

export const SETTINGS: Record<Step_Setting, TextKey> = {
  [Step_Setting.DEMONSTRATION]: "plans.setting.demonstration",
  [Step_Setting.TOGETHER]: "plans.setting.together",
  [Step_Setting.GROUPS]: "plans.setting.groups",
};

export const sceneInWords = ({ title, equipment }: Scene): string =>
  t("plans.scene.withParts", {
    title: inOwnLanguage(title) || t("plans.scene.untitled"),
    count: equipment.length,
  });

export const secretsInWords = (scene: Scene): string =>
  [
    scene.rules?.hidden.length &&
      t("plans.scene.hidden", { values: scene.rules.hidden.map((rule) => inWords(rule, scene)).join("; ") }),
    scene.unknowns.length && t("plans.scene.unknowns", { values: unknownsIn(scene).map(labelOf).join("; ") }),
  ]
    .filter(Boolean)
    .join(" ");
