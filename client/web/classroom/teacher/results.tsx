import { Presentation } from "lucide";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { t } from "../../base/text";
import type { BenchSession } from "../../board/bench_session";
import { CsvDownload } from "../../measure/csv_download";
import { kitOf } from "../../measure/kit";
import { PlotDownload } from "../../measure/pictures/buttons";
import { axesOf } from "../../measure/table/axes";
import { rowsOf } from "../../measure/table/cells";
import { AxisChoice, FitChoice, FittedPoints } from "../../measure/table/plot";
import type { AxisChoices } from "../../measure/table/plot_axes";
import { fitAmong, fitSwitch } from "../../measure/table/plot_fits";
import { benchName, groupsOf } from "../../model/groups";
import type { Lesson } from "../../model/lesson";
import { type Spotlight, Spotlight_On } from "../../proto/classroom_pb";
import { Button } from "../../widgets/button";
import { Choice } from "../../widgets/choice";
import { pooledValues, spotlit, spotlitAxes, turnSpotlight } from "../spotlight";
import { gather, visit } from "./gathering";
import "./results.css";

function inSpotlight(
  lesson: Lesson,
  { across, up, fit }: AxisChoices,
): Partial<Pick<Spotlight, `${"x" | "y"}${"Column" | "Power"}` | "overlays">> {
  const others = lesson.classroom.peek()?.spotlight?.overlays.filter((name) => !fitAmong([name])) ?? [];
  return {
    overlays: fit ? [...others, fitSwitch(fit)] : others,
    ...(across && { xColumn: across.id, xPower: Number(across.power) }),
    ...(up && { yColumn: up.id, yPower: Number(up.power) }),
  };
}

/** The whole class's rows or one group's, with their fit. */
export function Results({ bench: session }: { bench: BenchSession }): VNode {
  const { lesson } = session;
  const { poolAxes, table } = kitOf(session);
  const [single, setSingle] = useState(spotlit(lesson) === Spotlight_On.TABLE);
  const here = lesson.bench.value;
  const pooled = !single || here === 0;
  const data = pooled ? pooledValues(lesson) : lesson.table.value;
  const own = pooled ? poolAxes : table.axes;
  const on = pooled ? Spotlight_On.POOL : Spotlight_On.TABLE;
  const shown = spotlit(lesson) === on && (pooled || lesson.classroom.value?.stage === here);
  // While the class is looking, there is one choice of axes, and the server has it.
  const axes = data && (shown ? axesOf(lesson, data, spotlitAxes(lesson, data)) : own.of(data));
  const chooseAxes = (choices: AxisChoices): void => {
    own.choose(choices);
    if (shown) void turnSpotlight(lesson, inSpotlight(lesson, own.choices));
  };

  const choose = async (bench: number): Promise<void> => {
    if (bench === 0 || (await visit(lesson, bench))) setSingle(bench > 0);
  };
  const toggle = async (): Promise<void> => {
    // A group's table goes with its bench, so the class is brought there for as long as it is shown.
    if (!shown && !pooled) await gather(lesson, here);
    else if (spotlit(lesson) === Spotlight_On.TABLE) await gather(lesson);
    await turnSpotlight(
      lesson,
      shown
        ? { on: Spotlight_On.BENCH }
        : { on, x: "", y: "", xColumn: 0, yColumn: 0, ...inSpotlight(lesson, own.choices) },
    );
  };
  return (
    <div class="results">
      <div class="plot">
        {axes ? (
          <FittedPoints rows={data.rows} {...axes} />
        ) : (
          <p class="quiet">{t("classroom.results.empty")}</p>
        )}
      </div>
      <div>
        <Choice
          label={t("classroom.results.rowsOf")}
          value={pooled ? "0" : `${here}`}
          options={[
            ["0", t("classroom.results.allGroups")],
            ...groupsOf(lesson).map(({ bench }) => [`${bench}`, benchName(bench)] as const),
          ]}
          choose={(bench) => choose(Number(bench))}
        />
        {axes && (
          <>
            <AxisChoice columns={data.columns} choose={chooseAxes} side="up" axis={axes.up} />
            <AxisChoice columns={data.columns} choose={chooseAxes} side="across" axis={axes.across} />
            <FitChoice fit={axes.fit} choose={chooseAxes} />
          </>
        )}
        {(axes ?? shown) && (
          <div class="row fill">
            <Button
              icon={Presentation}
              label={shown ? t("classroom.results.stopShowing") : t("classroom.results.show")}
              onClick={toggle}
            />
          </div>
        )}
        {axes && (
          <PlotDownload
            lesson={lesson}
            name={t("classroom.results.fileName", { title: lesson.title })}
            rows={data.rows}
            {...axes}
          />
        )}
        {axes && (
          <CsvDownload
            name={t("classroom.results.fileName", { title: lesson.title })}
            label={t("classroom.results.rows", { count: data.rows.length })}
            rows={() => rowsOf((pooled && lesson.pool.value) || data)}
          />
        )}
      </div>
    </div>
  );
}
