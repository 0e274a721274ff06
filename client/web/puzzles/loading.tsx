// Fetches the rest of this folder for the few benches that need it.
import type { BenchFeature } from "../board/bench_feature";
import type { BenchSession } from "../board/bench_session";
import { addWhenNeeded } from "../board/late_feature";
import { windings } from "../board/view/winding";
import { Trait, is } from "../model/schema";
import { hasLevels } from "./levels";

function isNeeded({ lesson, source, panel, selectedPiece }: BenchSession): boolean {
  const piece = panel.value === "part" ? selectedPiece.value : undefined;
  return (
    Boolean(source.scene.value?.goals.length) || hasLevels(lesson) || (!!piece && is(piece, Trait.TOOTHED))
  );
}

export function puzzlesFeature(bench: BenchSession): BenchFeature {
  const fetchPlay = async (): Promise<BenchFeature> => (await import("./play")).playFeature(bench);
  addWhenNeeded(bench, () => isNeeded(bench), fetchPlay, "puzzles.notArrived");
  return { overlays: [windings()] };
}
