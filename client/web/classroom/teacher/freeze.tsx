import { Snowflake } from "lucide";
import type { VNode } from "preact";
import { t } from "../../base/text";
import type { Lesson } from "../../model/lesson";
import { Button } from "../../widgets/button";
import { quickQuestion } from "../posed_question";

export function FreezeButton({ lesson }: { lesson: Lesson }): VNode {
  const frozen = lesson.classroom.value?.frozen ?? false;
  const outranked = quickQuestion(lesson) ?? lesson.classroom.value?.ended;
  return (
    <Button
      look={!frozen ? "plain" : outranked ? "primary" : "leading"}
      icon={Snowflake}
      label={frozen ? t("classroom.freeze.off") : t("classroom.freeze.on")}
      tip={frozen ? t("classroom.freeze.offTip") : t("classroom.freeze.onTip")}
      disabled={!lesson.online.value}
      onClick={() => lesson.command({ case: "freeze", value: { on: !frozen } })}
    />
  );
}
