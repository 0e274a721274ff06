import type { VNode } from "preact";
import "./brand.css";

export function Brand(): VNode {
  return (
    <span class="brand">
      <img src="/assets/icon.svg" alt="" width={32} height={32} />
      ropelab
    </span>
  );
}
