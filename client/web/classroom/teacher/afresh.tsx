// Starting a step again, and taking that back.
import { ListRestart, Undo2 } from "lucide";
import type { VNode } from "preact";
import { t } from "../../base/text";
import type { Lesson } from "../../model/lesson";
import { Button } from "../../widgets/button";
import { ConfirmButton } from "../../widgets/confirm_button";
import { stepCount } from "../steps";

/** With a group's `bench`, that can be started afresh by itself too. */
export function Afresh({ lesson, bench = 0 }: { lesson: Lesson; bench?: number }): VNode {
  const start = (only?: number): unknown => lesson.command({ case: "startAfresh", value: { bench: only } });
  return (
    <>
      {stepCount(lesson) > 0 && (
        <ConfirmButton
          icon={ListRestart}
          label={t("classroom.afresh.all")}
          question={t("classroom.afresh.question")}
          act={() => start()}
        />
      )}
      {bench > 0 && (
        <Button
          icon={ListRestart}
          label={t("classroom.afresh.group", { bench })}
          onClick={() => start(bench)}
        />
      )}
      {lesson.classroom.value?.canPutBenchesBack && (
        <Button
          icon={Undo2}
          label={t("classroom.afresh.putBack")}
          tip={t("classroom.afresh.putBackTip")}
          onClick={() => lesson.command({ case: "putBenchesBack", value: {} })}
        />
      )}
    </>
  );
}
