// What the teacher came from the desk to do, until the lesson's page has opened and does it.
import type { Viewer } from "../replay/viewer";
import { goTo } from "../screens/route";

type Errand = "replay" | "reopen";

let pending: { code: string; errand?: Errand } | undefined;

export function goToLesson(code: string, errand?: Errand): void {
  pending = { code, errand };
  goTo(code);
}

export function runErrand(viewer: Viewer): void {
  const errand = pending?.code === viewer.lesson.code ? pending.errand : undefined;
  pending = undefined;
  if (errand === "replay") void viewer.watch(0);
  if (errand === "reopen") void viewer.lesson.command({ case: "endLesson", value: { resume: true } });
}
