// What a teacher does from more than one place.
import type { Lesson } from "../../model/lesson";
import { Role } from "../../proto/messages_pb";
import { addressOf } from "../../screens/route";

/** A window that a page opens starts with a copy of the tab's storage, so no key is in its address. */
function openWindow(lesson: Lesson, role: Role): void {
  const address = addressOf(lesson.code, role);
  // Named, so that a second press finds the same window.
  const opened = open(address, address, "popup,width=1280,height=720");
  if (opened) opened.focus();
  else lesson.notices.tell("The browser blocked the new window. Allow pop-ups for this page.", "refusal");
}

export const openProjector = (lesson: Lesson): void => openWindow(lesson, Role.PROJECTOR);

export const openPreview = (lesson: Lesson): void => openWindow(lesson, Role.PREVIEW);

/** Without a bench, everybody goes back to their own. */
export const gather = (lesson: Lesson, bench?: number): Promise<unknown> =>
  lesson.command({ case: "gather", value: { bench } });

export const visit = async (lesson: Lesson, bench: number): Promise<boolean> =>
  (await lesson.command({ case: "visit", value: { bench } })) !== undefined;
