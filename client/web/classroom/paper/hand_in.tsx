import { Send, Undo2 } from "lucide";
import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { t } from "../../base/text";
import type { Lesson } from "../../model/lesson";
import { Button } from "../../widgets/button";
import { ConfirmButton } from "../../widgets/confirm_button";
import { type Progress, allQuestions, isSolved, progressOf } from "./progress";
import { isHandedIn } from "./standing";
import { writingOf } from "./writing";

/** What is handed in is all that the student has done, so it waits for whatever is still on its way. */
export function HandIn({ lesson }: { lesson: Lesson }): VNode {
  const [stage, setStage] = useState<"idle" | "waiting" | "sent">("idle");
  const [refusal, setRefusal] = useState("");
  const handedIn = isHandedIn(lesson);
  const all = allQuestions(lesson).map((question) => progressOf(lesson, question));
  const count = (progress: Progress): number => all.filter((each) => each === progress).length;
  const online = lesson.online.value;
  const unsaved = !handedIn && count("unsaved") > 0;
  const ready =
    online && (handedIn || (count("sending") === 0 && lesson.link.outbox.waiting.value.length === 0));
  const unsolved = lesson.plan.value?.steps.filter((step) => isSolved(lesson, step) === false).length ?? 0;
  const due = Number(lesson.classroom.value?.homework?.due ?? 0);
  const wouldBeLate = due > 0 && Date.now() > 1000 * due;
  const takeBack = useRef(false);
  useEffect(() => {
    if (stage !== "waiting") return;
    // Another device may have done it while this one had no connection.
    if (unsaved || handedIn !== takeBack.current) return setStage("idle");
    if (!ready) return;
    setStage("sent");
    void lesson.ask({ case: "handIn", value: { takeBack: handedIn } }).then((answer) => {
      setRefusal(answer.refusal);
      setStage("idle");
    });
  }, [lesson, stage, ready, unsaved, handedIn]);
  const press = (): void => {
    if (stage !== "idle") return;
    takeBack.current = handedIn;
    writingOf(lesson).save();
    setRefusal("");
    setStage("waiting");
  };
  const lacking = [
    count("unanswered") > 0 && t("classroom.homework.unanswered", { count: count("unanswered") }),
    unsolved > 0 && t("classroom.homework.unsolved", { count: unsolved }),
    count("unsent") > 0 && t("classroom.homework.unsent", { count: count("unsent") }),
  ].filter(Boolean);
  const problem = refusal || (unsaved && t("classroom.homework.unsaved"));
  const note =
    stage !== "idle"
      ? t(online ? "classroom.homework.sending" : "classroom.homework.offline")
      : handedIn
        ? t("classroom.homework.done")
        : lacking.join(" ");
  return (
    <>
      <p role="status" class={problem ? "problem" : undefined}>
        {problem || note}
      </p>
      {handedIn ? (
        <ConfirmButton
          icon={Undo2}
          label={t("classroom.homework.takeBack")}
          question={t(
            wouldBeLate ? "classroom.homework.takeBackLate" : "classroom.homework.takeBackQuestion",
          )}
          act={press}
        />
      ) : (
        <Button
          look="primary"
          icon={Send}
          label={t("classroom.homework.handIn")}
          disabled={unsaved}
          onClick={press}
        />
      )}
    </>
  );
}
