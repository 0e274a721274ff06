import type { ComponentChildren, VNode } from "preact";
import { useId } from "preact/hooks";
import { useGoingBack } from "./refusal";
import "./field.css";
import "./choice.css";

interface ChoiceProps {
  label: string;
  value: string;
  /** Each a value and its text. */
  options: readonly (readonly [string, string])[];
  choose: (value: string) => unknown;
  readOnly?: boolean;
  /** A control to put beside it. */
  aside?: ComponentChildren;
}

export function Choice({ label, value, options, choose, readOnly, aside }: ChoiceProps): VNode {
  const id = useId();
  const ifRefused = useGoingBack(value);
  return (
    <div class={aside ? "field choice flanked" : "field choice"}>
      <label for={id}>{label}</label>
      <select
        id={id}
        value={value}
        disabled={readOnly}
        onChange={({ currentTarget }) =>
          ifRefused(choose(currentTarget.value), (was) => (currentTarget.value = was))
        }
      >
        {options.map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
      {aside}
    </div>
  );
}
