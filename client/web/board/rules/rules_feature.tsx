import type { BenchFeature } from "../bench_feature";
import type { BenchSession } from "../bench_session";
import { PutBackCard } from "./put_back";
import { PuzzleCard, goals } from "./puzzle";
import { SecretsCard, secretBadges } from "./secret_signs";
import { SlipsCard } from "./slips";

export const rulesFeature = (bench: BenchSession): BenchFeature => ({
  overlays: [goals(bench.source), secretBadges(bench)],
  cards: [
    () => <PuzzleCard lesson={bench.lesson} />,
    () => <SlipsCard bench={bench} />,
    () => <SecretsCard bench={bench} />,
    () => <PutBackCard lesson={bench.lesson} />,
  ],
});
