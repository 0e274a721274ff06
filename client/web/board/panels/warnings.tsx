import { useComputed } from "@preact/signals";
import { TriangleAlert, WifiOff } from "lucide";
import type { VNode } from "preact";
import { t } from "../../base/text";
import { titleIn } from "../../model/part";
import type { Rulebook } from "../../model/rules";
import type { Jam } from "../../proto/readings_pb";
import { Rules_Tool, type Scene } from "../../proto/scene_pb";
import { Banner } from "../../widgets/banner";
import type { BenchSession } from "../bench_session";
import { WaitingWork } from "./waiting_work";

function describe({ conflict }: Jam, rules: Rulebook, scene?: Scene): string {
  const titles = conflict.map((id) => titleIn(scene, id));
  return t("board.warning.jammed", {
    count: titles.length,
    others: titles.slice(0, -1).join(", "),
    last: titles.slice(-1).join(),
    tools: rules.offers(Rules_Tool.HOOKS, Rules_Tool.TRAY)
      ? "all"
      : rules.offers(Rules_Tool.KNIFE)
        ? "knife"
        : "none",
  });
}

export function Warnings({ bench }: { bench: BenchSession }): VNode {
  const { lesson, source } = bench;
  // As text, so that only a change in the jams renders anything.
  const jams = useComputed(() =>
    source.calmFrame.value?.readings.jams
      .map((jam) => describe(jam, source.rules.value, source.scene.value))
      .join(" "),
  ).value;
  return (
    <div role="status">
      {!lesson.online.value && (
        <Banner tone="refusal" icon={WifiOff}>
          <p>{t("board.warning.offline")}</p>
        </Banner>
      )}
      <WaitingWork bench={bench} />
      {jams && (
        <Banner tone="refusal" icon={TriangleAlert}>
          <p>{jams}</p>
        </Banner>
      )}
    </div>
  );
}
