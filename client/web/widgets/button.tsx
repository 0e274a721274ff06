import type { IconNode } from "lucide";
import type { VNode } from "preact";
import { Icon } from "./icon";

interface ButtonProps {
  label: string;
  icon?: IconNode;
  /** "icon" shows the label only as a tip; "tab" puts it under the icon. */
  look?: "plain" | "primary" | "icon" | "tab";
  tip?: string;
  pressed?: boolean;
  disabled?: boolean;
  /** Without it, the button submits its form. */
  onClick?: (event: MouseEvent) => unknown;
}

export function Button({ label, icon, look = "plain", tip, pressed, disabled, onClick }: ButtonProps): VNode {
  return (
    <button
      type={onClick ? "button" : "submit"}
      class={`button ${look}`}
      title={tip ?? (look === "icon" ? label : undefined)}
      aria-label={look === "icon" ? label : undefined}
      aria-pressed={pressed}
      disabled={disabled}
      onClick={onClick}
    >
      {icon && <Icon of={icon} />}
      {look !== "icon" && <span>{label}</span>}
    </button>
  );
}
