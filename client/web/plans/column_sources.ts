// What a step's columns can be filled from.
import { create } from "@bufbuild/protobuf";
import { t } from "../base/text";
import { type Quantity, labelOf } from "../measure/readings/catalogue";
import { isFormula } from "../measure/table/formulas";
import { findSource, sourcesOf, unitFits } from "../measure/table/scene_sources";
import { sliderSource } from "../measure/table/slider_sources";
import type { Column } from "../proto/data_table_pb";
import { type Slider, type Step, Step_Setting } from "../proto/plan_pb";
import { type Scene, SceneSchema } from "../proto/scene_pb";

/** The step's own, or the one that it goes on from. Groups go on from their own benches, if they have had any. */
export function sceneAt<Held>(
  steps: readonly { scene?: Held; setting: Step_Setting }[],
  index: number,
): Held | undefined {
  const staged = steps
    .slice(0, index + 1)
    .filter(({ scene }) => scene)
    .reverse();
  const inGroups = (step?: { setting: Step_Setting }): boolean => step?.setting === Step_Setting.GROUPS;
  return ((inGroups(steps[index]) ? staged.find(inGroups) : undefined) ?? staged[0])?.scene;
}

export const sourcesIn = (
  scene: Scene = create(SceneSchema),
  sliders: readonly Pick<Slider, "label" | "unit">[] = [],
): Quantity[] => [...sliders.map(sliderSource), ...sourcesOf(scene)];

export const sourceAmong = (sources: readonly Quantity[], source: string): Quantity | undefined =>
  findSource(source, (plain) => sources.find((each) => each.source === plain));

/** Why a column would stay empty, if it would. */
export function whyUnfilled(
  column: Pick<Column, "unit" | "source">,
  sources: readonly Quantity[],
): string | undefined {
  if (column.source === "" || isFormula(column)) return undefined;
  const found = sourceAmong(sources, column.source);
  if (!found) return t("plans.unfilled.noSource", { source: column.source });
  if (unitFits(column.unit, found)) return undefined;
  const [reading, wanted] = [labelOf(found), column.unit];
  return found.unit
    ? t("plans.unfilled.otherUnit", { reading, unit: found.unit, wanted })
    : t("plans.unfilled.noUnit", { reading, wanted });
}

/** A sentence for each column of a step that would. `bench` stands in where no step has brought a scene. */
export function unfilledColumns(steps: readonly Step[], index: number, bench?: Scene): string[] {
  const columns = steps[index]?.columns ?? [];
  const sources =
    columns.length > 0 ? sourcesIn(sceneAt(steps, index) ?? bench, steps[index]?.display?.vary) : [];
  return columns.flatMap((column) => {
    const cause = whyUnfilled(column, sources);
    return cause ? t("plans.unfilled.column", { label: column.label, cause }) : [];
  });
}
