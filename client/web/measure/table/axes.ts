// Which two columns are plotted, and what is fitted to them.
import { signal } from "@preact/signals";
import type { Lesson } from "../../model/lesson";
import type { DataTable } from "../../proto/data_table_pb";
import type { Step } from "../../proto/plan_pb";
import { type AxisChoices, type PlotAxis, usualAxes } from "./plot_axes";
import { type FitName, fitAmong } from "./plot_fits";

export type Side = "up" | "across";
export type Plotted = Record<Side, PlotAxis> & { fit: FitName };

/** The steps that have added columns so far, the latest first. */
export function stepsWithColumns({ plan, step }: Lesson): Step[] {
  const steps = plan.value?.steps ?? [];
  const reached = steps.slice(0, steps.findIndex(({ id }) => id === step.value?.id) + 1);
  return reached.filter(({ columns }) => columns.length > 0).reverse();
}

const plottingStep = (lesson: Lesson): Step | undefined =>
  stepsWithColumns(lesson).find(({ columns }) => columns.length > 1);

/** What was chosen, if it is still there; or else the first two columns that the latest step added; or the usual. */
export function axesIn(step: Step | undefined, table: DataTable, choices: AxisChoices): Plotted | undefined {
  const { columns, rows } = table;
  const [first, second] = (step?.columns ?? []).map(({ id }) =>
    columns.find(({ planned }) => planned === id),
  );
  const usual = first && second ? { across: first, up: second } : usualAxes(table);
  const chosenOn = (side: Side): PlotAxis | undefined => {
    const column = columns.find(({ id }) => id === choices[side]?.id);
    return column && { column, power: choices[side]?.power ?? "1" };
  };
  const axisOn = (side: Side, other: Side): PlotAxis | undefined => {
    const column = usual[usual[side] === chosenOn(other)?.column ? other : side];
    return chosenOn(side) ?? (column && { column, power: "1" });
  };
  const [across, up] = [axisOn("across", "up"), axisOn("up", "across")];
  const fit = choices.fit ?? fitAmong(step?.display?.show) ?? "line";
  return across && up && rows.length > 0 ? { across, up, fit } : undefined;
}

export const axesOf = (lesson: Lesson, table: DataTable, choices: AxisChoices): Plotted | undefined =>
  axesIn(plottingStep(lesson), table, choices);

/** One person's choice. It belongs to the step whose columns it replaced, so a new experiment brings its own axes. */
export class Axes {
  readonly chosen = signal<Partial<Record<number, AxisChoices>>>({});

  constructor(private readonly lesson: Lesson) {}

  get choices(): AxisChoices {
    return this.chosen.value[this.step] ?? {};
  }

  of(table: DataTable): Plotted | undefined {
    return axesOf(this.lesson, table, this.choices);
  }

  choose(choices: AxisChoices): void {
    this.chosen.value = { ...this.chosen.peek(), [this.step]: { ...this.choices, ...choices } };
  }

  private get step(): number {
    return plottingStep(this.lesson)?.id ?? 0;
  }
}
