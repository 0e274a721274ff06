// Everything that plugs into a live bench, listed once. Panels and tools appear in this order.
import type { BenchFeature } from "../board/bench_feature";
import type { BenchSession } from "../board/bench_session";
import { sharedBenchFeature, toolsFeature } from "../board/board_features";
import { rulesFeature } from "../board/rules/rules_feature";
import { classroomFeature } from "../classroom/classroom_feature";
import { seatsFeature } from "../classroom/seats/seats_feature";
import { keptKitFeature } from "../measure/kept_kit";
import { measureFeature } from "../measure/measure_feature";
import { plansFeature } from "../plans/plans_feature";
import { refillFeature } from "../replay/refill";
import { replayFeature } from "../replay/replay_feature";

export const BENCH_FEATURES: readonly ((bench: BenchSession) => BenchFeature)[] = [
  keptKitFeature,
  toolsFeature,
  rulesFeature,
  classroomFeature,
  seatsFeature,
  plansFeature,
  measureFeature,
  refillFeature,
  replayFeature,
  sharedBenchFeature,
];
