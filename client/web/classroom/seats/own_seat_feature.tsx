import type { BenchFeature } from "../../board/bench_feature";
import type { BenchSession } from "../../board/bench_session";
import { NamesakeStrip } from "./own_seat";

export const ownSeatFeature = ({ lesson }: BenchSession): BenchFeature => ({
  bars: [() => <NamesakeStrip lesson={lesson} />],
});
