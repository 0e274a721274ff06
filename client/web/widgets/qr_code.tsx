import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { encode } from "uqr";
import { t } from "../base/text";
import "./qr_code.css";

export function QrCode({ text }: { text: string }): VNode {
  const { size, path } = useMemo(() => {
    const { size, data } = encode(text, { ecc: "M", border: 3 });
    return {
      size,
      path: data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : ""))).join(""),
    };
  }, [text]);
  return (
    <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label={t("widgets.qrCode", { text })}>
      <path d={path} shape-rendering="crispEdges" />
    </svg>
  );
}
