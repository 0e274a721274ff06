import type { BenchFeature } from "../bench_feature";
import type { BenchSession } from "../bench_session";
import { PutBackCard } from "./put_back";
import { SecretsCard, secretBadges } from "./secret_signs";
import { SlipsCard } from "./slips";

export const rulesFeature = (bench: BenchSession): BenchFeature => ({
  overlays: [secretBadges(bench)],
  cards: [
    () => <SlipsCard bench={bench} />,
    () => <SecretsCard bench={bench} />,
    () => <PutBackCard lesson={bench.lesson} />,
  ],
});
