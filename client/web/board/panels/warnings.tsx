import { useComputed } from "@preact/signals";
import { TriangleAlert, WifiOff } from "lucide";
import type { VNode } from "preact";
import { t } from "../../base/text";
import type { Jam } from "../../proto/readings_pb";
import { Banner } from "../../widgets/banner";
import type { BenchSession } from "../bench_session";
import { WaitingWork } from "./waiting_work";

const describe = ({ conflict }: Jam): string =>
  t("board.warning.jammed", {
    count: conflict.length,
    others: conflict.slice(0, -1).join(", "),
    last: conflict.slice(-1).join(),
  });

export function Warnings({ bench }: { bench: BenchSession }): VNode {
  const { lesson, source } = bench;
  // As text, so that only a change in the jams renders anything.
  const jams = useComputed(() => source.calmFrame.value?.readings.jams.map(describe).join(" ")).value;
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
