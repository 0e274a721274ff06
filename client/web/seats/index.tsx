import { signal } from "@preact/signals";
import type { Extension, Workbench } from "../workbench";
import { NamesakeStrip } from "./own_seat";
import "./seats.css";
import { type Allowed, CrowdStrip, RequestStrip } from "./teachers_strips";

/** What must be noticed about seats, whichever panel is open. */
export function seating({ lesson }: Workbench): Extension {
  if (!lesson.isTeacher.peek()) return { bars: [() => <NamesakeStrip lesson={lesson} />] };
  const allowed: Allowed = signal({});
  return {
    bars: [() => <RequestStrip lesson={lesson} />, () => <CrowdStrip lesson={lesson} allowed={allowed} />],
  };
}
