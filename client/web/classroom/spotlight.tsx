// What the teacher has put before the class.
import { create } from "@bufbuild/protobuf";
import type { VNode } from "preact";
import { t } from "../base/text";
import { PlotDownload } from "../measure/pictures/buttons";
import { axesOf } from "../measure/table/axes";
import { FittedPoints } from "../measure/table/plot";
import { type AxisChoices, POWERS, type PlotAxis } from "../measure/table/plot_axes";
import { fitAmong } from "../measure/table/plot_fits";
import { benchName } from "../model/groups";
import type { Lesson } from "../model/lesson";
import { type Spotlight, SpotlightSchema, Spotlight_On } from "../proto/classroom_pb";
import type { DataTable } from "../proto/data_table_pb";
import "./spotlight.css";

export const spotlit = (lesson: Lesson): Spotlight_On =>
  lesson.classroom.value?.spotlight?.on ?? Spotlight_On.BENCH;

export const showsPlot = (lesson: Lesson): boolean =>
  [Spotlight_On.POOL, Spotlight_On.TABLE].includes(spotlit(lesson));

/** Changes some of the spotlight, and keeps the rest. */
export function turnSpotlight(
  lesson: Lesson,
  change: Partial<Omit<Spotlight, "$typeName" | "$unknown">>,
): Promise<unknown> {
  const value = { ...(lesson.classroom.peek()?.spotlight ?? create(SpotlightSchema)), ...change };
  return lesson.command({ case: "spotlight", value });
}

/** The pool without its last column, the group's number, which nobody wants on an axis. */
export function pooledValues({ pool: { value: pool } }: Lesson): DataTable | undefined {
  return pool && { ...pool, columns: pool.columns.slice(0, -1) };
}

/** The columns that the class is shown. A program may name them by their labels alone. */
export function spotlitAxes(lesson: Lesson, { columns }: DataTable): AxisChoices {
  const { x, y, xColumn, yColumn, xPower, yPower, overlays } = lesson.classroom.value?.spotlight ?? {};
  const choiceOf = (given = 0, label = "", power = 1): AxisChoices["up"] => {
    const id = given || columns.find((column) => column.label === label)?.id;
    return id ? { id, power: power in POWERS ? (`${power}` as PlotAxis["power"]) : "1" } : undefined;
  };
  return { across: choiceOf(xColumn, x, xPower), up: choiceOf(yColumn, y, yPower), fit: fitAmong(overlays) };
}

export function SpotlitPlot({ lesson, toKeep }: { lesson: Lesson; toKeep?: boolean }): VNode {
  const pooled = spotlit(lesson) === Spotlight_On.POOL;
  const data = pooled ? pooledValues(lesson) : lesson.table.value;
  const axes = data && axesOf(lesson, data, spotlitAxes(lesson, data));
  return (
    <section class="spotlit">
      <h3>
        {pooled
          ? t("classroom.plot.ofClass")
          : t("classroom.plot.ofBench", { bench: benchName(lesson.bench.value) })}
      </h3>
      {axes ? (
        <FittedPoints rows={data.rows} {...axes} />
      ) : (
        <p class="quiet">
          {data?.rows.length ? t("classroom.plot.needsColumns") : t("classroom.plot.noRows")}
        </p>
      )}
      {axes && toKeep && (
        <PlotDownload
          lesson={lesson}
          name={t("classroom.results.fileName", { title: lesson.title })}
          rows={data.rows}
          {...axes}
        />
      )}
    </section>
  );
}
