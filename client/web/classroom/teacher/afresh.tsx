// Starting a step again, and taking that back.
import { ListRestart, Undo2 } from "lucide";
import type { VNode } from "preact";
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
          label="Start this step afresh"
          question="Replace what was built in it?"
          act={() => start()}
        />
      )}
      {bench > 0 && (
        <Button icon={ListRestart} label={`Start only group ${bench} afresh`} onClick={() => start(bench)} />
      )}
      {lesson.classroom.value?.canPutBenchesBack && (
        <Button
          icon={Undo2}
          label="Put the benches back"
          tip="As they were before they were last replaced. A second press takes that back too"
          onClick={() => lesson.command({ case: "putBenchesBack", value: {} })}
        />
      )}
    </>
  );
}
