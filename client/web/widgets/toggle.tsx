import type { VNode } from "preact";
import "./field.css";

export function Toggle({
  label,
  on,
  turn,
  readOnly,
}: {
  label: string;
  on: boolean;
  turn: (on: boolean) => unknown;
  readOnly?: boolean;
}): VNode {
  return (
    <label class="field">
      {label}
      <input
        type="checkbox"
        role="switch"
        checked={on}
        disabled={readOnly}
        onChange={({ currentTarget }) => turn(currentTarget.checked)}
      />
    </label>
  );
}
