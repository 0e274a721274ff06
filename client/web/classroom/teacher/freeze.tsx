import { Snowflake } from "lucide";
import type { VNode } from "preact";
import type { Lesson } from "../../model/lesson";
import { Button } from "../../widgets/button";

export function FreezeButton({ lesson }: { lesson: Lesson }): VNode {
  const frozen = lesson.classroom.value?.frozen ?? false;
  return (
    <Button
      look={frozen ? "primary" : "plain"}
      icon={Snowflake}
      label={frozen ? "Unfreeze" : "Freeze"}
      tip={frozen ? "Let the class carry on" : "Pause every bench, and stop every student’s hand"}
      disabled={!lesson.online.value}
      onClick={() => lesson.command({ case: "freeze", value: { on: !frozen } })}
    />
  );
}
