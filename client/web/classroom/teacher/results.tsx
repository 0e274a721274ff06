import { type Signal, signal } from "@preact/signals";
import { Presentation } from "lucide";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { type AxisChoices, rowsOf } from "../../measure/table/cells";
import { AxisChoice, FittedPoints, axesOf } from "../../measure/table/plot";
import { CsvDownload } from "../../measure/widgets/csv_download";
import { Spotlight_On } from "../../proto/classroom_pb";
import { Button } from "../../widgets/button";
import { Choice } from "../../widgets/fields";
import type { Workbench } from "../../workbench";
import { benchName, counted, groupsOf } from "../groups";
import { pooledValues, spotlit, turnSpotlight } from "../spotlight";
import { gather, visit } from "./actions";

/** The pool and a bench's table number their columns differently. */
const CHOICES: Record<"pool" | "table", Signal<AxisChoices>> = { pool: signal({}), table: signal({}) };

/** The whole class's rows or one group's, with their straight line. */
export function Results({ bench: { lesson } }: { bench: Workbench }): VNode {
  const [single, setSingle] = useState(spotlit(lesson) === Spotlight_On.TABLE);
  const here = lesson.bench.value;
  const pooled = !single || here === 0;
  const data = pooled ? pooledValues(lesson) : lesson.table.value;
  const choices = CHOICES[pooled ? "pool" : "table"];
  const axes = data && axesOf(data, choices.value);
  const on = pooled ? Spotlight_On.POOL : Spotlight_On.TABLE;
  const shown = spotlit(lesson) === on && (pooled || lesson.classroom.value?.stage === here);
  const plotted = axes && {
    x: axes.across.column.label,
    y: axes.up.column.label,
    xPower: Number(axes.across.power),
    yPower: Number(axes.up.power),
  };
  // While the class is looking, its plot follows the teacher's choice of axes.
  useEffect(() => {
    if (shown && plotted) void turnSpotlight(lesson, plotted);
  }, [choices.value]);

  const choose = async (bench: number): Promise<void> => {
    if (bench === 0 || (await visit(lesson, bench))) setSingle(bench > 0);
  };
  const toggle = async (): Promise<void> => {
    // A group's table goes with its bench, so the class is brought there for as long as it is shown.
    if (!shown && !pooled) await gather(lesson, here);
    else if (spotlit(lesson) === Spotlight_On.TABLE) await gather(lesson);
    await turnSpotlight(lesson, shown ? { on: Spotlight_On.BENCH } : { on, ...plotted });
  };
  return (
    <div class="results">
      <div class="plot">
        {axes ? (
          <FittedPoints rows={data.rows} {...axes} />
        ) : (
          <p class="quiet">Rows that the groups record in their tables appear here as one plot.</p>
        )}
      </div>
      <div>
        <Choice
          label="Rows of"
          value={pooled ? "0" : `${here}`}
          options={[
            ["0", "All groups"],
            ...groupsOf(lesson).map(({ bench }) => [`${bench}`, benchName(bench)] as const),
          ]}
          choose={(bench) => choose(Number(bench))}
        />
        {axes && (
          <>
            <AxisChoice columns={data.columns} choices={choices} side="up" axis={axes.up} />
            <AxisChoice columns={data.columns} choices={choices} side="across" axis={axes.across} />
            <div class="row fill">
              <Button
                icon={Presentation}
                label={shown ? "Stop showing it" : "Show to the class"}
                onClick={toggle}
              />
            </div>
            <CsvDownload
              name={`${lesson.title} results`}
              label={counted(data.rows.length, "row")}
              rows={() => rowsOf((pooled && lesson.pool.value) || data)}
            />
          </>
        )}
      </div>
    </div>
  );
}
