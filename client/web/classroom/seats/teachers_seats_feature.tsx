import { signal } from "@preact/signals";
import type { BenchFeature } from "../../board/bench_feature";
import type { BenchSession } from "../../board/bench_session";
import { type Allowed, CrowdStrip, RequestStrip } from "./teachers_strips";

/** What must be noticed about seats, whichever panel is open. */
export function teachersSeatsFeature({ lesson }: BenchSession): BenchFeature {
  const allowed: Allowed = signal({});
  return {
    bars: [() => <RequestStrip lesson={lesson} />, () => <CrowdStrip lesson={lesson} allowed={allowed} />],
  };
}
