import { computed, effect } from "@preact/signals";
import type { VNode } from "preact";
import { type TextKey, t } from "../base/text";
import { Button } from "../widgets/button";
import type { BenchFeature } from "./bench_feature";
import type { BenchSession } from "./bench_session";

/** Adds a feature that few benches have, whose code is fetched when it is first needed. */
export function addWhenNeeded(
  bench: BenchSession,
  isNeeded: () => boolean,
  fetchFeature: () => Promise<BenchFeature>,
  notArrived: TextKey,
): void {
  const needed = computed(isNeeded);
  // A browser remembers that an import failed, so only a reload helps.
  const NotArrived = (): VNode => (
    <div class="strip" role="alert">
      <p class="grow">{t(notArrived)}</p>
      <Button label={t("board.reload")} onClick={() => location.reload()} />
    </div>
  );
  let asked = false;
  effect(() => {
    if (asked || !needed.value) return;
    asked = true;
    fetchFeature().then(
      (feature) => bench.add(feature),
      (error: unknown) => {
        console.error(error);
        bench.add({ bars: [NotArrived] });
      },
    );
  });
}
