import { CloudUpload } from "lucide";
import type { VNode } from "preact";
import type { Lesson } from "../model/lesson";
import type { Waiting } from "../net/outbox";
import { ConfirmButton } from "../measure/widgets/confirm_button";
import { Icon } from "../widgets/icon";

function whyOf(lesson: Lesson, waiting: readonly Waiting[], elsewhere: readonly Waiting[]): string {
  if (!lesson.online.value) return "This browser keeps your work, and sends it when the connection is back.";
  if (waiting.some(({ unsaved }) => unsaved)) return "The server’s disk fails. This browser keeps a copy.";
  if (elsewhere.length > 0) return "It is sent when you are back at the bench where you made it.";
  return lesson.mayTouch.value ? "Sending…" : "It is sent when you may touch the bench again.";
}

/** Says what the server has yet to save, and why. */
export function WaitingWork({ lesson }: { lesson: Lesson }): VNode | null {
  const { outbox } = lesson.link;
  const waiting = outbox.waiting.value;
  if (waiting.length === 0) return null;
  const elsewhere = waiting.filter(
    ({ command: { action, bench } }) => action.case === "changeTable" && bench !== lesson.bench.value,
  );
  return (
    <div class="banner unsaved">
      <Icon of={CloudUpload} />
      <p>
        <strong>
          {waiting.length === 1 ? waiting[0]?.words : `${waiting.length} changes`}: not saved yet.
        </strong>{" "}
        {whyOf(lesson, waiting, elsewhere)}
      </p>
      {elsewhere.length > 0 && (
        <ConfirmButton
          label="Discard"
          question="Discard for good?"
          act={() => elsewhere.forEach(({ id }) => outbox.withdraw(id))}
        />
      )}
    </div>
  );
}
