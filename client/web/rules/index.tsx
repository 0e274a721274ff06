import type { Extension, Workbench } from "../workbench";
import { PuzzleCard, goals } from "./puzzle";
import "./rules.css";
import { SecretsCard, secretBadges } from "./signs";

export const ruling = (bench: Workbench): Extension => ({
  overlays: [goals(bench.lesson), secretBadges(bench.lesson)],
  cards: [() => <PuzzleCard lesson={bench.lesson} />, () => <SecretsCard bench={bench} />],
});
