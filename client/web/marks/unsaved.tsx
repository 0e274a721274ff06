import { TriangleAlert, WifiOff } from "lucide";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { t } from "../base/text";
import type { Lesson } from "../model/lesson";
import { openOver, opened } from "../model/opened";
import { Banner } from "../widgets/banner";
import { Button } from "../widgets/button";
import { ConfirmButton } from "../widgets/confirm_button";
import { markingOf } from "./marking";
import type { Sheet } from "./sheet";

/** Drafts end with the tab, so the browser asks before it closes on any. */
export function useKeptMarking(lesson: Lesson): void {
  useEffect(() => {
    const marking = markingOf(lesson);
    const warn = (event: Event): void => {
      marking.save();
      if (marking.unsaved.peek().length > 0) event.preventDefault();
    };
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [lesson]);
}

export function SaveState({ lesson }: { lesson: Lesson }): VNode {
  const { unsaved, saves } = markingOf(lesson);
  const isStopped = !lesson.online.value || unsaved.value.some(({ problem }) => problem);
  const state = unsaved.value.length === 0 ? "saved" : isStopped ? "unsaved" : "saving";
  return (
    <small class="quiet save-state">
      {(state !== "saved" || saves.value > 0) && t("marks.saving.state", { state })}
    </small>
  );
}

/** Says what cannot be saved, unless its own field is there to say so. */
export function Unsaved({ lesson, sheet }: { lesson: Lesson; sheet?: Sheet }): VNode {
  const marking = markingOf(lesson);
  const { spot } = opened.value;
  const typed = marking.unsaved.value.find(
    ({ seat, question, problem }) => problem && (seat !== spot?.seat || question !== spot.question),
  );
  const row = sheet?.rows.find(({ seat }) => seat === typed?.seat);
  return (
    <div role="status">
      {!lesson.online.value && (
        <Banner tone="refusal" icon={WifiOff}>
          <p>{t("marks.saving.offline")}</p>
        </Banner>
      )}
      {typed && (
        <Banner tone="refusal" icon={TriangleAlert}>
          <p>
            {t("marks.saving.failed", {
              text: typed.text,
              name: row?.name ?? "?",
              cause: typed.problem ?? "",
            })}
          </p>
          {row && (
            <Button
              label={t("marks.saving.open")}
              onClick={() => openOver({ spot: { seat: typed.seat, question: typed.question } })}
            />
          )}
          <ConfirmButton
            label={t("board.waiting.discard")}
            question={t("board.waiting.confirmDiscard")}
            act={() => marking.discard(typed)}
          />
        </Banner>
      )}
    </div>
  );
}
