import type { ComponentChildren, VNode } from "preact";
import { useGoingBack } from "./refusal";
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
  const ifRefused = useGoingBack(on);
  const toggle = (
    <label class="field">
      {label}
      <input
        type="checkbox"
        role="switch"
        checked={on}
        disabled={readOnly}
        onChange={({ currentTarget }) =>
          ifRefused(turn(currentTarget.checked), (was) => (currentTarget.checked = was))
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
