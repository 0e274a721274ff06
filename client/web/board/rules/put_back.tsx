import { Undo2 } from "lucide";
import type { VNode } from "preact";
import { t } from "../../base/text";
import type { Lesson } from "../../model/lesson";
import { Button } from "../../widgets/button";
import "./put_back.css";

/** For a teacher: takes back the last change that a student made at this bench. */
export function PutBackCard({ lesson }: { lesson: Lesson }): VNode | null {
  const { student } = lesson.undoable.value;
  if (!student || !lesson.live.mayTouch.value) return null;
  const nickname = lesson.nicknameOf(student);
  return (
    <div class="put-back float">
      <Button
        icon={Undo2}
        label={nickname ? t("board.putBack.named", { nickname }) : t("board.putBack.unnamed")}
        tip={t("board.putBack.tip")}
        disabled={!lesson.online.value}
        onClick={() => lesson.command({ case: "undo", value: { students: true } })}
      />
    </div>
  );
}
