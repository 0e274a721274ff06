import { CloudUpload } from "lucide";
import type { VNode } from "preact";
import type { Waiting } from "../../net/outbox";
import { Banner } from "../../widgets/banner";
import { ConfirmButton } from "../../widgets/confirm_button";
import type { BenchSession } from "../bench_session";

function whyOf(
  { lesson, source }: BenchSession,
  waiting: readonly Waiting[],
  elsewhere: readonly Waiting[],
): string {
  if (!lesson.online.value) return "This browser keeps your work, and sends it when the connection is back.";
  if (waiting.some(({ unsaved }) => unsaved)) return "The server’s disk fails. This browser keeps a copy.";
  if (elsewhere.length > 0) return "It is sent when you are back at the bench where you made it.";
  return source.mayTouch.value ? "Sending…" : "It is sent when you may touch the bench again.";
}

/** Says what the server has yet to save, and why. */
export function WaitingWork({ bench: session }: { bench: BenchSession }): VNode | null {
  const { lesson } = session;
  const { outbox } = lesson.link;
  const waiting = outbox.waiting.value;
  if (waiting.length === 0) return null;
  const elsewhere = waiting.filter(
    ({ command: { action, bench } }) => action.case === "changeTable" && bench !== lesson.bench.value,
  );
  return (
    <Banner tone="unsaved" icon={CloudUpload}>
      <p>
        <strong>
          {waiting.length === 1 ? waiting[0]?.words : `${waiting.length} changes`}: not saved yet.
        </strong>{" "}
        {whyOf(session, waiting, elsewhere)}
      </p>
      {elsewhere.length > 0 && (
        <ConfirmButton
          label="Discard"
          question="Discard for good?"
          act={() => elsewhere.forEach(({ id }) => outbox.withdraw(id))}
        />
      )}
    </Banner>
  );
}
