import { CloudUpload } from "lucide";
import type { VNode } from "preact";
import { t } from "../../base/text";
import type { Waiting } from "../../net/outbox";
import { Banner } from "../../widgets/banner";
import { ConfirmButton } from "../../widgets/confirm_button";
import type { BenchSession } from "../bench_session";

function whyOf(
  { lesson, source }: BenchSession,
  waiting: readonly Waiting[],
  elsewhere: readonly Waiting[],
): string {
  if (!lesson.online.value) return t("board.waiting.offline");
  if (waiting.some(({ unsaved }) => unsaved)) return t("board.waiting.disk");
  if (elsewhere.length > 0) return t("board.waiting.elsewhere");
  return source.mayTouch.value ? t("board.waiting.sending") : t("board.waiting.frozen");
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
          {t("board.waiting.notSaved", { count: waiting.length, work: waiting[0]?.words ?? "" })}
        </strong>{" "}
        {whyOf(session, waiting, elsewhere)}
      </p>
      {elsewhere.length > 0 && (
        <ConfirmButton
          label={t("board.waiting.discard")}
          question={t("board.waiting.confirmDiscard")}
          act={() => elsewhere.forEach(({ id }) => outbox.withdraw(id))}
        />
      )}
    </Banner>
  );
}
