import { signal } from "@preact/signals";
import type { BenchFeature } from "../../board/bench_feature";
import type { BenchSession } from "../../board/bench_session";
import { NamesakeStrip } from "./own_seat";
import { type Allowed, CrowdStrip, RequestStrip } from "./teachers_strips";

/** What must be noticed about seats, whichever panel is open. */
export function seatsFeature({ lesson }: BenchSession): BenchFeature {
  if (!lesson.isTeacher.peek()) return { bars: [() => <NamesakeStrip lesson={lesson} />] };
  const allowed: Allowed = signal({});
  return {
    bars: [() => <RequestStrip lesson={lesson} />, () => <CrowdStrip lesson={lesson} allowed={allowed} />],
  };
}
