import { useComputed } from "@preact/signals";
import { TriangleAlert, WifiOff } from "lucide";
import type { VNode } from "preact";
import type { Jam } from "../../proto/readings_pb";
import { Banner } from "../../widgets/banner";
import type { BenchSession } from "../bench_session";
import { WaitingWork } from "./waiting_work";

const inWords = (ids: readonly string[]): string =>
  ids.length > 1 ? `${ids.slice(0, -1).join(", ")} and ${ids.slice(-1).join("")}` : ids.join("");

const describe = ({ conflict }: Jam): string =>
  `Jammed: ${inWords(conflict)} would have to turn both ways at once. Cut, unhook or remove one of them.`;

export function Warnings({ bench }: { bench: BenchSession }): VNode {
  const { lesson, source } = bench;
  // As text, so that only a change in the jams renders anything.
  const jams = useComputed(() => source.calmFrame.value?.readings.jams.map(describe).join(" ")).value;
  return (
    <div role="status">
      {!lesson.online.value && (
        <Banner tone="refusal" icon={WifiOff}>
          <p>The connection is lost. Reconnecting… Your seat and the bench are kept.</p>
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
