// What the teacher has put before the class.
import type { VNode } from "preact";
import { type AxisChoices, POWERS, type PlotAxis } from "../measure/table/cells";
import { FittedPoints, axesOf } from "../measure/table/plot";
import type { Lesson } from "../model/lesson";
import { type Spotlight, Spotlight_On } from "../proto/classroom_pb";
import type { DataTable } from "../proto/data_table_pb";
import { benchName } from "./groups";

export const spotlit = (lesson: Lesson): Spotlight_On =>
  lesson.classroom.value?.spotlight?.on ?? Spotlight_On.BENCH;

export const showsPlot = (lesson: Lesson): boolean =>
  [Spotlight_On.POOL, Spotlight_On.TABLE].includes(spotlit(lesson));

/** Changes some of the spotlight, and keeps the rest. */
export function turnSpotlight(
  lesson: Lesson,
  change: Partial<Omit<Spotlight, "$typeName" | "$unknown">>,
): Promise<unknown> {
  const { on, x, y, xPower, yPower, overlays } = lesson.classroom.peek()?.spotlight ?? {};
  return lesson.command({ case: "spotlight", value: { on, x, y, xPower, yPower, overlays, ...change } });
}

/** The pool without its last column, the group's number, which nobody wants on an axis. */
export function pooledValues({ pool: { value: pool } }: Lesson): DataTable | undefined {
  return pool && { ...pool, columns: pool.columns.slice(0, -1) };
}

function choiceOf({ columns }: DataTable, label = "", power = 1): AxisChoices["up"] {
  const id = columns.find((column) => column.label === label)?.id;
  return id === undefined
    ? undefined
    : { id, power: power in POWERS ? (`${power}` as PlotAxis["power"]) : "1" };
}

export function SpotlitPlot({ lesson }: { lesson: Lesson }): VNode {
  const { x, y, xPower, yPower } = lesson.classroom.value?.spotlight ?? {};
  const pooled = spotlit(lesson) === Spotlight_On.POOL;
  const data = pooled ? pooledValues(lesson) : lesson.table.value;
  const axes = data && axesOf(data, { across: choiceOf(data, x, xPower), up: choiceOf(data, y, yPower) });
  return (
    <section class="spotlit">
      <h3>{pooled ? "The whole class’s results" : `${benchName(lesson.bench.value)}: results`}</h3>
      {axes ? <FittedPoints rows={data.rows} {...axes} /> : <p class="quiet">No rows are recorded yet.</p>}
    </section>
  );
}
