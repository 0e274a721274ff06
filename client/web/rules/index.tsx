import type { Extension, Workbench } from "../workbench";
import { PutBackCard } from "./put_back";
import { PuzzleCard, goals } from "./puzzle";
import "./rules.css";
import { SecretsCard, secretBadges } from "./signs";
import { SlipsCard } from "./slips";

export const ruling = (bench: Workbench): Extension => ({
  overlays: [goals(bench.lesson), secretBadges(bench.lesson)],
  cards: [
    () => <PuzzleCard lesson={bench.lesson} />,
    () => <SlipsCard bench={bench} />,
    () => <SecretsCard bench={bench} />,
    () => <PutBackCard lesson={bench.lesson} />,
  ],
});
