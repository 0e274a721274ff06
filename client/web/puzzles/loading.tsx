// Fetches the rest of this folder for the few benches that need it.
import { computed, effect } from "@preact/signals";
import type { VNode } from "preact";
import { t } from "../base/text";
import type { BenchFeature } from "../board/bench_feature";
import type { BenchSession } from "../board/bench_session";
import { windings } from "../board/view/winding";
import { Trait, is } from "../model/schema";
import { Button } from "../widgets/button";
import { hasLevels } from "./levels";

function isNeeded({ lesson, source, panel, selectedPiece }: BenchSession): boolean {
  const piece = panel.value === "part" ? selectedPiece.value : undefined;
  return (
    Boolean(source.scene.value?.goals.length) || hasLevels(lesson) || (!!piece && is(piece, Trait.TOOTHED))
  );
}

/** A browser remembers that an import failed, so only a reload helps. */
function NotArrived(): VNode {
  return (
    <div class="strip" role="alert">
      <p class="grow">{t("puzzles.notArrived")}</p>
      <Button label={t("puzzles.reload")} onClick={() => location.reload()} />
    </div>
  );
}

export function puzzlesFeature(bench: BenchSession): BenchFeature {
  const needed = computed(() => isNeeded(bench));
  let asked = false;
  effect(() => {
    if (asked || !needed.value) return;
    asked = true;
    import("./play").then(
      ({ playFeature }) => bench.add(playFeature(bench)),
      (error: unknown) => {
        console.error(error);
        bench.add({ bars: [NotArrived] });
      },
    );
  });
  return { overlays: [windings()] };
}
