import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { type Quantity, labelOf } from "./catalogue";

interface QuantitySelectProps {
  label: string;
  quantities: readonly Quantity[];
  /** A source. While it is none of the quantities', the select shows `prompt`. */
  value?: string;
  prompt: string;
  /** Whether the prompt is a choice too. */
  optional?: boolean;
  choose: (quantity?: Quantity) => unknown;
}

export function QuantitySelect({
  label,
  quantities,
  value,
  prompt,
  optional,
  choose,
}: QuantitySelectProps): VNode {
  const options = useMemo(() => {
    const groups = new Map<string, Quantity[]>();
    // Ports are many and seldom wanted, so they come last.
    const ordered = [...quantities].sort((a, b) => Number(!!a.port) - Number(!!b.port));
    for (const each of ordered) groups.set(each.group, [...(groups.get(each.group) ?? []), each]);
    return [...groups].map(([group, members]) => (
      <optgroup key={group} label={group}>
        {members.map((each) => (
          <option key={each.source} value={each.source}>
            {labelOf(each)}
          </option>
        ))}
      </optgroup>
    ));
  }, [quantities]);
  const known = quantities.some(({ source }) => source === value);
  return (
    <select
      aria-label={label}
      value={known ? value : ""}
      onChange={({ currentTarget }) =>
        choose(quantities.find(({ source }) => source === currentTarget.value))
      }
    >
      {(!known || optional) && <option value="">{prompt}</option>}
      {options}
    </select>
  );
}
