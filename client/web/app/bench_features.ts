// Everything that plugs into a live bench, listed once. Panels and tools appear in this order.
import type { BenchFeature } from "../board/bench_feature";
import type { BenchSession } from "../board/bench_session";
import { sharedBenchFeature, toolsFeature } from "../board/board_features";
import { rulesFeature } from "../board/rules/rules_feature";
import { classroomFeature } from "../classroom/classroom_feature";
import { ownSeatFeature } from "../classroom/seats/own_seat_feature";
import { displayFeature } from "../measure/display";
import { keptKitFeature } from "../measure/kept_kit";
import { measureFeature } from "../measure/measure_feature";
import { puzzlesFeature } from "../puzzles/loading";
import { refillFeature } from "../replay/refill";
import { replayFeature } from "../replay/replay_feature";

export type Installers = readonly ((bench: BenchSession) => BenchFeature)[];

/** A teacher's own features are in teachers_app.tsx, which no student loads. */
export const benchFeatures = (ofRole: Installers = [classroomFeature, ownSeatFeature]): Installers => [
  keptKitFeature,
  toolsFeature,
  rulesFeature,
  puzzlesFeature,
  ...ofRole,
  measureFeature,
  displayFeature,
  refillFeature,
  replayFeature,
  sharedBenchFeature,
];
