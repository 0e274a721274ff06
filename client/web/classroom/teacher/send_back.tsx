import { Undo2 } from "lucide";
import type { VNode } from "preact";
import { t } from "../../base/text";
import type { Lesson } from "../../model/lesson";
import { Button } from "../../widgets/button";
import { isStepForAll } from "../steps";
import { gather } from "./gathering";

/** Returns a gathered class to where its step has it, unless it is there. */
export function SendBack({ lesson }: { lesson: Lesson }): VNode | null {
  const forAll = isStepForAll(lesson);
  if (forAll && lesson.classroom.value?.stage === 0) return null;
  return (
    <Button
      icon={Undo2}
      label={forAll ? t("classroom.gathering.backToDemonstration") : t("classroom.gathering.sendBack")}
      onClick={() => gather(lesson)}
    />
  );
}
