// What the teacher came from the desk to do, until the lesson's page has opened and does it.
import { goTo } from "../../model/route";
import type { Viewer } from "../../replay/viewer";

type Purpose = "replay" | "reopen";

let pending: { code: string; purpose?: Purpose } | undefined;

export function goToLesson(code: string, purpose?: Purpose): void {
  pending = { code, purpose };
  goTo(code);
}

export function finishOpening(viewer: Viewer): void {
  const purpose = pending?.code === viewer.lesson.code ? pending.purpose : undefined;
  pending = undefined;
  if (purpose === "replay") void viewer.watchBusiest();
  if (purpose === "reopen") void viewer.lesson.command({ case: "endLesson", value: { resume: true } });
}
