import { TriangleAlert } from "lucide";
import type { VNode } from "preact";
import type { Desk } from "../../proto/messages_pb";
import { Banner } from "../../widgets/banner";

const NEARLY_FULL = 0.8;

export function formatBytes(bytes: number): string {
  const [unit, size] = bytes >= 1e9 ? ["GB", 1e9] : bytes >= 1e6 ? ["MB", 1e6] : ["kB", 1e3];
  return `${Number((bytes / size).toFixed(unit === "kB" ? 0 : 1))} ${unit}`;
}

export function Quota({ desk }: { desk: Desk }): VNode | null {
  const [used, quota] = [Number(desk.usedBytes), Number(desk.quotaBytes)];
  const share = `Your lessons take ${formatBytes(used)} of ${formatBytes(quota)}.`;
  if (quota === 0) return null;
  if (used < NEARLY_FULL * quota) return <small class="quiet">{share}</small>;
  return (
    <Banner tone="refusal" icon={TriangleAlert} role="status">
      <p>
        <strong>{used < quota ? "Your space is nearly full." : "Your space is full."}</strong> {share} Export
        those that you want to keep, and delete some.
      </p>
    </Banner>
  );
}
