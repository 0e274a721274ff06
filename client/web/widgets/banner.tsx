import type { IconNode } from "lucide";
import type { ComponentChildren, VNode } from "preact";
import { Icon } from "./icon";
import "./banner.css";

interface BannerProps {
  tone: "info" | "refusal" | "unsaved";
  icon: IconNode;
  /** For one that is not inside a live region already. */
  role?: "status";
  children: ComponentChildren;
}

/** A message on a plate. Its children are a paragraph, and perhaps a button. */
export function Banner({ tone, icon, role, children }: BannerProps): VNode {
  return (
    <div class={`banner ${tone}`} role={role}>
      <Icon of={icon} />
      {children}
    </div>
  );
}
