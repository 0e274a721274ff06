import { TriangleAlert } from "lucide";
import type { VNode } from "preact";
import { numeral } from "../../base/numerals";
import { t } from "../../base/text";
import type { Desk } from "../../proto/messages_pb";
import { Banner } from "../../widgets/banner";

const NEARLY_FULL = 0.8;

export function formatBytes(bytes: number): string {
  const [unit, size] = bytes >= 1e9 ? ["GB", 1e9] : bytes >= 1e6 ? ["MB", 1e6] : ["kB", 1e3];
  return `${numeral(Number((bytes / size).toFixed(unit === "kB" ? 0 : 1)))} ${unit}`;
}

export function Quota({ desk }: { desk: Desk }): VNode | null {
  const [used, quota] = [Number(desk.usedBytes), Number(desk.quotaBytes)];
  const share = t("desk.quota.used", { used: formatBytes(used), quota: formatBytes(quota) });
  if (quota === 0) return null;
  if (used < NEARLY_FULL * quota) return <small class="quiet">{share}</small>;
  return (
    <Banner tone="refusal" icon={TriangleAlert} role="status">
      <p>
        <strong>{used < quota ? t("desk.quota.nearlyFull") : t("desk.quota.full")}</strong> {share}{" "}
        {t("desk.quota.advice")}
      </p>
    </Banner>
  );
}
