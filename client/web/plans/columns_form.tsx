import { type JsonValue, fromJson } from "@bufbuild/protobuf";
import { Plus, Table2, X } from "lucide";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { t } from "../base/text";
import { aspectsOf, partsOfSource } from "../measure/graph/aspects";
import type { Quantity } from "../measure/readings/catalogue";
import { QuantitySelect } from "../measure/readings/quantity_select";
import { isFormula } from "../measure/table/formulas";
import { isReading, unitFits } from "../measure/table/scene_sources";
import { columnLabel } from "../measure/table/table";
import type { Lesson } from "../model/lesson";
import { SceneSchema } from "../proto/scene_pb";
import { Button } from "../widgets/button";
import { Section } from "../widgets/section";
import { sourceAmong, sourcesIn, whyUnfilled } from "./column_sources";
import { Line, Problem } from "./inputs";
import type { ColumnDraft, SliderDraft } from "./plan_draft";
import "./columns_form.css";

/** The source of a formula that is still empty. */
const FORMULA = "=";

/** What the graph gives is chosen after its reading, which keeps the first list short. */
const readingOf = (source: string): string => partsOfSource(source)?.reading ?? source;

interface ColumnProps {
  column: ColumnDraft;
  sources: readonly Quantity[];
  change: (changes: Partial<ColumnDraft>) => void;
}

function FilledFrom({ column, sources, change }: ColumnProps): VNode {
  const { label, unit, source } = column;
  const formula = {
    source: FORMULA,
    group: t("plans.columns.formula"),
    name: t("plans.columns.fromOthers"),
    unit: "",
  };
  const [chosen, reading] = [sourceAmong(sources, source), sourceAmong(sources, readingOf(source))];
  const usual = chosen && reading && isReading(reading.source) ? [reading, ...aspectsOf(reading)] : [];
  // One against another reading comes from a bench's table, or from a file.
  const aspects = chosen && partsOfSource(source)?.across ? [...usual, chosen] : usual;
  const lacking = { source, group: t("plans.columns.notInScene"), name: source, unit };
  const lacks = source !== "" && !chosen && !isFormula(column);
  const choose = (quantity?: Quantity): void => {
    if (!quantity || quantity.source === FORMULA) return change({ source: quantity?.source ?? "" });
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
        {t("plans.columns.filledFrom")}
        <QuantitySelect
          optional
          label={t("plans.columns.filledFrom")}
          prompt={t("plans.columns.byHand")}
          quantities={lacks ? [lacking, formula, ...sources] : [formula, ...sources]}
          value={isFormula(column) ? FORMULA : lacks ? source : readingOf(source)}
          choose={choose}
        />
      </label>
      {isFormula(column) && (
        <Line
          label={t("plans.columns.formula")}
          value={source.slice(1)}
          placeholder={t("plans.columns.formulaPrompt")}
          type={(typed) => change({ source: `=${typed.replace(/^=/, "")}` })}
        />
      )}
      {aspects.length > 1 && (
        <label class="text">
          {t("plans.columns.taking")}
          <QuantitySelect
            label={t("plans.columns.taking")}
            prompt=""
            quantities={aspects}
            value={source}
            choose={choose}
          />
        </label>
      )}
    </div>
  );
}

interface ColumnsProps {
  columns: readonly ColumnDraft[];
  /** That the step's benches start from. */
  scene?: JsonValue;
  sliders?: readonly SliderDraft[];
  lesson?: Lesson;
  change: (columns: readonly ColumnDraft[]) => void;
}

export function ColumnsForm({ columns, scene, sliders, lesson, change }: ColumnsProps): VNode {
  const bench = lesson?.live.scene.value;
  const sources = useMemo(
    () => sourcesIn(scene ? fromJson(SceneSchema, scene) : bench, sliders),
    [scene, bench, sliders],
  );
  const missing = (lesson?.table.value?.columns ?? [])
    .map(({ planned, label, unit, source }) => ({ id: planned, label, unit, source }))
    .filter(
      (column) => !columns.some(({ id, label }) => label === column.label || (id > 0 && id === column.id)),
    );
  return (
    <Section title={t("plans.columns.title")}>
      {columns.map((column, index) => {
        const set = (changes: Partial<ColumnDraft>): void =>
          change(columns.map((each) => (each === column ? { ...column, ...changes } : each)));
        return (
          <div
            key={index}
            class="column"
            role="group"
            aria-label={t("plans.columns.column", { number: index + 1 })}
          >
            <div class="cells">
              <Line label={t("plans.columns.name")} value={column.label} type={(label) => set({ label })} />
              <Line label={t("plans.columns.unit")} value={column.unit} type={(unit) => set({ unit })} />
              <Button
                look="icon"
                icon={X}
                label={t("plans.columns.remove", { number: index + 1 })}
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
          label={t("plans.columns.add")}
          onClick={() => change([...columns, { id: 0, label: "", unit: "", source: "" }])}
        />
        {missing.length > 0 && (
          <Button
            icon={Table2}
            label={t("plans.columns.addFromTable")}
            onClick={() => change([...columns, ...missing])}
          />
        )}
      </div>
    </Section>
  );
}
