import { Undo2 } from "lucide";
import type { VNode } from "preact";
import type { Lesson } from "../../model/lesson";
import { Button } from "../../widgets/button";
import "./put_back.css";

/** For a teacher: takes back the last change that a student made at this bench. */
export function PutBackCard({ lesson }: { lesson: Lesson }): VNode | null {
  const { student } = lesson.undoable.value;
  if (!student || !lesson.live.mayTouch.value) return null;
  return (
    <div class="put-back float">
      <Button
        icon={Undo2}
        label={`Undo ${lesson.nicknameOf(student) || "a student"}’s change`}
        tip="Takes back the last change that a student made here. Redo makes it again"
        disabled={!lesson.online.value}
        onClick={() => lesson.command({ case: "undo", value: { students: true } })}
      />
    </div>
  );
}
