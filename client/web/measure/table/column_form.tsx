import { useComputed } from "@preact/signals";
import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Column } from "../../proto/data_table_pb";
import { Button } from "../../widgets/button";
import type { KitProps } from "../kit";
import type { Quantity } from "../readings/catalogue";
import { ConfirmButton } from "../widgets/confirm_button";
import { QuantitySelect } from "../widgets/quantity_select";
import { isFormula, problemWith } from "./formulas";
import { offeredSources } from "./sources";
import { columnLabel } from "./table";

const FORMULA: Quantity = { source: "=", group: "Formula", name: "from other columns", unit: "" };

/** Makes a column or, given one, changes or deletes it. */
export function ColumnForm({ kit, column, close }: KitProps & { column?: Column; close: () => void }): VNode {
  const { table } = kit;
  const form = useRef<HTMLFormElement>(null);
  const offered = useComputed(() => [FORMULA, ...offeredSources(kit)]).value;
  const [draft, setDraft] = useState({
    label: column?.label ?? "",
    unit: column?.unit ?? "",
    source: column?.source ?? "",
  });
  const [problem, setProblem] = useState<string>();
  useLayoutEffect(() => form.current?.querySelector<HTMLElement>("select, input")?.focus(), []);

  const choose = (quantity?: Quantity): void =>
    setDraft({
      label: quantity && quantity !== FORMULA ? columnLabel(quantity) : "",
      unit: quantity?.unit ?? "",
      source: quantity?.source ?? "",
    });
  const save = async (): Promise<void> => {
    const typed = {
      id: column?.id ?? 0,
      label: draft.label.trim(),
      unit: draft.unit.trim(),
      source: draft.source.trim(),
    };
    const { columns } = table.data.peek();
    const after = column
      ? columns.map((each) => (each.id === column.id ? typed : each))
      : [...columns, typed];
    const fault = isFormula(typed) ? problemWith(typed, after) : undefined;
    setProblem(fault);
    if (fault) return;
    if (await (column ? table.replaceColumn(column, { ...column, ...typed }) : table.putColumn(typed)))
      close();
  };
  const field = (key: "label" | "unit", name: string): VNode => (
    <label>
      {name}
      <input
        type="text"
        autocapitalize="off"
        required={key === "label"}
        pattern={key === "label" ? ".*\\S.*" : undefined}
        readOnly={key === "unit" && draft.source !== "" && !isFormula(draft)}
        value={draft[key]}
        onInput={({ currentTarget }) => setDraft({ ...draft, [key]: currentTarget.value })}
      />
    </label>
  );
  return (
    <form
      ref={form}
      class="column-form"
      aria-label={column ? "Change the column" : "New column"}
      onSubmit={(event) => {
        event.preventDefault();
        void save();
      }}
      onKeyDown={({ key }) => key === "Escape" && close()}
    >
      {!column && (
        <label class="source">
          Filled from
          <QuantitySelect
            label="Filled from"
            quantities={offered}
            value={isFormula(draft) ? FORMULA.source : draft.source}
            prompt="Typed in by hand"
            optional
            choose={choose}
          />
        </label>
      )}
      {isFormula(draft) && (
        <div class="source">
          <label>
            Formula
            <input
              type="text"
              autocomplete="off"
              spellcheck={false}
              placeholder="B - A, or 4*pi^2*A/B^2"
              aria-invalid={Boolean(problem)}
              value={draft.source.slice(1)}
              onInput={({ currentTarget }) =>
                setDraft({ ...draft, source: `=${currentTarget.value.replace(/^=/, "")}` })
              }
            />
          </label>
          <small class={problem ? "problem" : "quiet"} role="status">
            {problem ??
              "Use the columns’ letters, + - * / ^, pi, sqrt, abs, ln, exp, and sin, cos, tan of degrees."}
          </small>
        </div>
      )}
      {field("label", "Name")}
      {field("unit", "Unit")}
      <div class="row">
        <Button look="primary" label={column ? "Save" : "Add the column"} />
        <Button label="Cancel" onClick={close} />
        {column && (
          <ConfirmButton
            label="Delete column"
            question="Delete it for everybody?"
            act={() => table.replaceColumn(column).then((done) => done && close())}
          />
        )}
      </div>
    </form>
  );
}
