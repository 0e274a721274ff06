import type { ComponentChildren, VNode } from "preact";
import { ifRefused } from "./refusal";
import "./field.css";

interface ToggleProps {
  label: string;
  on: boolean;
  turn: (on: boolean) => unknown;
  readOnly?: boolean;
  /** A control to put beside it. */
  aside?: ComponentChildren;
}

export function Toggle({ label, on, turn, readOnly, aside }: ToggleProps): VNode {
  const toggle = (
    <label class="field">
      {label}
      <input
        type="checkbox"
        role="switch"
        checked={on}
        disabled={readOnly}
        onChange={({ currentTarget }) =>
          ifRefused(turn(currentTarget.checked), () => (currentTarget.checked = on))
        }
      />
    </label>
  );
  if (!aside) return toggle;
  return (
    <div class="field">
      {toggle}
      {aside}
    </div>
  );
}
