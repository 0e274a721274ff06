import { type JsonValue, fromJson } from "@bufbuild/protobuf";
import { Plus, Table2, X } from "lucide";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { Quantity } from "../measure/readings/catalogue";
import { QuantitySelect } from "../measure/readings/quantity_select";
import { isFormula } from "../measure/table/formulas";
import { unitFits } from "../measure/table/scene_sources";
import { columnLabel } from "../measure/table/table";
import type { Lesson } from "../model/lesson";
import { SceneSchema } from "../proto/scene_pb";
import { Button } from "../widgets/button";
import { Section } from "../widgets/section";
import { sourcesIn, whyUnfilled } from "./column_sources";
import { Line, Problem } from "./inputs";
import type { ColumnDraft } from "./plan_draft";
import "./columns_form.css";

const FORMULA: Quantity = { source: "=", group: "Formula", name: "from other columns", unit: "" };

/** A slope, mean or area is chosen after its reading, which keeps the first list short. */
const readingOf = (source: string): string => source.replace(/\.(slope|mean|area)$/, "");

interface ColumnProps {
  column: ColumnDraft;
  sources: readonly Quantity[];
  change: (changes: Partial<ColumnDraft>) => void;
}

function FilledFrom({ column, sources, change }: ColumnProps): VNode {
  const { label, unit, source } = column;
  const readings = useMemo(
    () => [FORMULA, ...sources.filter((each) => readingOf(each.source) === each.source)],
    [sources],
  );
  const chosen = sources.find((each) => each.source === source);
  const aspects = chosen ? sources.filter((each) => readingOf(each.source) === readingOf(source)) : [];
  const lacking = { source, group: "Not in the scene", name: source, unit };
  const lacks = source !== "" && !chosen && !isFormula(column);
  const choose = (quantity?: Quantity): void => {
    if (!quantity || quantity === FORMULA) return change({ source: quantity?.source ?? "" });
    const named = label !== "" && !(chosen && label === columnLabel(chosen));
    change({
      source: quantity.source,
      label: named ? label : columnLabel(quantity),
      unit: unit !== "" && unitFits(unit, quantity) ? unit : quantity.unit,
    });
  };
  return (
    <div class="cells">
      <label class="text">
        Filled from
        <QuantitySelect
          optional
          label="Filled from"
          prompt="Typed by hand"
          quantities={lacks ? [lacking, ...readings] : readings}
          value={isFormula(column) ? FORMULA.source : lacks ? source : readingOf(source)}
          choose={choose}
        />
      </label>
      {isFormula(column) && (
        <Line
          label="Formula"
          value={source.slice(1)}
          placeholder="2 * [a column’s name]"
          type={(typed) => change({ source: `=${typed.replace(/^=/, "")}` })}
        />
      )}
      {aspects.length > 1 && (
        <label class="text">
          Taking
          <QuantitySelect label="Taking" prompt="" quantities={aspects} value={source} choose={choose} />
        </label>
      )}
    </div>
  );
}

interface ColumnsProps {
  columns: readonly ColumnDraft[];
  /** That the step's benches start from. */
  scene?: JsonValue;
  lesson?: Lesson;
  change: (columns: readonly ColumnDraft[]) => void;
}

export function ColumnsForm({ columns, scene, lesson, change }: ColumnsProps): VNode {
  const bench = lesson?.live.scene.value;
  const sources = useMemo(() => sourcesIn(scene ? fromJson(SceneSchema, scene) : bench), [scene, bench]);
  const missing = (lesson?.table.value?.columns ?? [])
    .map(({ planned, label, unit, source }) => ({ id: planned, label, unit, source }))
    .filter(
      (column) => !columns.some(({ id, label }) => label === column.label || (id > 0 && id === column.id)),
    );
  return (
    <Section title="Columns that it adds to the table">
      {columns.map((column, index) => {
        const set = (changes: Partial<ColumnDraft>): void =>
          change(columns.map((each) => (each === column ? { ...column, ...changes } : each)));
        return (
          <div key={index} class="column" role="group" aria-label={`Column ${index + 1}`}>
            <div class="cells">
              <Line label="Name" value={column.label} type={(label) => set({ label })} />
              <Line label="Unit" value={column.unit} type={(unit) => set({ unit })} />
              <Button
                look="icon"
                icon={X}
                label={`Remove column ${index + 1}`}
                onClick={() => change(columns.filter((each) => each !== column))}
              />
            </div>
            <FilledFrom column={column} sources={sources} change={set} />
            <Problem text={whyUnfilled(column, sources) ?? ""} />
          </div>
        );
      })}
      <div class="row">
        <Button
          icon={Plus}
          label="Add a column"
          onClick={() => change([...columns, { id: 0, label: "", unit: "", source: "" }])}
        />
        {missing.length > 0 && (
          <Button
            icon={Table2}
            label="Those of this bench’s table"
            onClick={() => change([...columns, ...missing])}
          />
        )}
      </div>
    </Section>
  );
}
