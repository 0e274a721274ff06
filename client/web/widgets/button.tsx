import type { IconNode } from "lucide";
import type { ComponentChildren, VNode } from "preact";
import { useRef } from "preact/hooks";
import { Icon } from "./icon";
import "./button.css";

interface ButtonProps {
  label: string;
  icon?: IconNode;
  /** "icon" shows the label only as a tip; "tab" puts it under the icon; "leading" is a "primary" that outranks the others. */
  look?: "plain" | "primary" | "leading" | "icon" | "tab";
  tip?: string;
  pressed?: boolean;
  disabled?: boolean;
  /** It is meant to be pressed again and again, so both halves of a double click count. */
  repeats?: boolean;
  /** Without it, the button submits its form. */
  onClick?: (event: MouseEvent) => unknown;
  /** Shown in the label's place. */
  children?: ComponentChildren;
}

export function Button({
  label,
  icon,
  look = "plain",
  tip,
  pressed,
  disabled,
  repeats,
  onClick,
  children = label,
}: ButtonProps): VNode {
  const ref = useRef<HTMLButtonElement>(null);
  // A disabled button would drop the keyboard's focus, so the one that has it only says that it is disabled.
  const keepsFocus = disabled && ref.current?.matches(":focus-visible");
  return (
    <button
      ref={ref}
      type={onClick ? "button" : "submit"}
      class={look === "leading" ? `button primary ${look}` : `button ${look}`}
      title={tip ?? (look === "icon" ? label : undefined)}
      aria-label={look === "icon" ? label : undefined}
      aria-pressed={pressed}
      disabled={disabled && !keepsFocus}
      aria-disabled={keepsFocus ? true : undefined}
      data-repeats={repeats}
      onClick={disabled ? (event) => event.preventDefault() : onClick}
    >
      {icon && <Icon of={icon} />}
      {look !== "icon" && <span>{children}</span>}
    </button>
  );
}
