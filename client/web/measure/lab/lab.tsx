// All that a step's measurement takes, in one place beside the bench: sliders, readings, a chart and the last rows.
import { ChartLine, ChartScatter } from "lucide";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { t } from "../../base/text";
import { Button } from "../../widgets/button";
import { findingsOf } from "../graph/findings";
import { GraphCharts } from "../graph/graph_charts";
import { Match, Swatch } from "../graph/graph_panel";
import type { KitProps } from "../kit";
import { Projecting } from "../projecting";
import { labelOf } from "../readings/catalogue";
import { FittedPoints } from "../table/plot";
import { Actions } from "./actions";
import { graphedIn, hasPlot } from "./contents";
import { LastRows } from "./last_rows";
import { Sliders } from "./sliders";
import "./lab.css";

function Figures({ kit: { bench, recorder } }: KitProps): VNode {
  const readings = bench.lesson.step.value?.display?.readings.flatMap((each) => recorder.reading(each) ?? []);
  return (
    <dl class="figures">
      {readings?.map((reading) => (
        <div key={reading.source}>
          <dt>{labelOf(reading)}</dt>
          <dd>{recorder.format(reading.source, recorder.now(reading.source), reading.unit)}</dd>
        </div>
      ))}
    </dl>
  );
}

/** What the interval gives, or else what to do for one. */
function Finding({ kit: { bench, graph, progress } }: KitProps): VNode {
  // No tool gives a mean alone, so it shows where the row takes one and no tool was asked for.
  const isAveraged = (source: string): boolean =>
    !graph.wantedTool.value &&
    !!bench.lesson.step.value?.columns.some((each) => each.source === `${source}.mean`);
  const [range, across] = [graph.stretch.value, graph.across.value];
  const found = graph.quantities.value.flatMap((quantity) => {
    const stretch = range && graph.stretchOf(quantity.source, across?.source);
    const tool = isAveraged(quantity.source) ? "mean" : graph.toolFor(quantity);
    return stretch ? findingsOf(tool, stretch, range[1] - range[0], quantity, across) : [];
  });
  const next = progress.next.value;
  const [first] = found;
  // Lines of one kind are there to be compared.
  const compares = found.length > 1 && found.every(({ main }) => main.of.unit === first?.main.of.unit);
  return (
    <p
      class="finding"
      role="group"
      aria-live="polite"
      aria-atomic="true"
      aria-label={t("measure.lab.finding")}
    >
      {first ? (
        <>
          {first.main.word}{" "}
          {(compares ? found : [first]).map(({ main }, index) => (
            <strong key={index}>
              {compares && <Swatch index={index} />} {main.text}{" "}
            </strong>
          ))}
          <small class="quiet">
            {progress.recorded.value && progress.varies
              ? t("measure.lab.nextValue")
              : !compares && first.note}
          </small>
        </>
      ) : (
        <small class="quiet">
          {t(
            next === "run"
              ? "measure.graph.playHint"
              : next === "take"
                ? "measure.lab.takeHint"
                : "measure.graph.dragHint",
          )}
        </small>
      )}
    </p>
  );
}

function LiveGraph({ kit }: KitProps): VNode {
  const { graph, progress } = kit;
  const offered = progress.next.value === "take" ? graph.suggestion.value : undefined;
  const onTap = (): void => {
    const time = graph.cursor.peek() ?? NaN;
    if (offered && !graph.stretch.peek() && time >= offered[0] && time <= offered[1]) graph.takeSuggestion();
  };
  return (
    <>
      <div class="picture" onClick={onTap}>
        <GraphCharts kit={kit} offered={offered} />
      </div>
      {graph.match.value ? <Match kit={kit} /> : <Finding kit={kit} />}
    </>
  );
}

function Charts({ kit }: KitProps): VNode | null {
  const { bench, graph, table } = kit;
  const step = bench.lesson.step.value;
  const [graphs, plots] = [graphedIn(step).length > 0 && graph.listed.value.length > 0, hasPlot(step)];
  const data = table.data.value;
  const axes = table.axes.of(data);
  // The next run brings the graph back, since its interval is taken there.
  const [plottedIn, plotIn] = useState<number>();
  const run = bench.source.run.value;
  const plotted = plots && (!graphs || plottedIn === run);
  if (!graphs && !plots) return null;
  const lines = graph.listed.value.slice(0, graph.stacked.value ? 1 : undefined);
  return (
    <div class="charts">
      <header>
        <h3>
          {plotted
            ? t("measure.lab.plotTitle")
            : lines.map((line, index) => (
                <span key={index}>
                  {lines.length > 1 && <Swatch index={index} />}
                  {graph.stacked.value ? line.group : labelOf(line)}
                </span>
              ))}
        </h3>
        {!plotted && <Projecting kit={kit} />}
        {graphs && plots && (
          <Button
            icon={plotted ? ChartLine : ChartScatter}
            label={t(plotted ? "measure.lab.toGraph" : "measure.lab.toPlot")}
            onClick={() => plotIn(plotted ? undefined : run)}
          />
        )}
      </header>
      {!plotted ? (
        <LiveGraph kit={kit} />
      ) : axes ? (
        <FittedPoints rows={data.rows} {...axes} />
      ) : (
        <p class="picture empty quiet">{t("measure.lab.noPoints")}</p>
      )}
    </div>
  );
}

/** A `brief` one leaves the chart and the rows to a panel that shows them in full. */
export function Lab({ kit, brief }: KitProps & { brief?: boolean }): VNode {
  const step = kit.bench.lesson.step.value;
  const hasRows = kit.progress.columns.value.length > 0;
  return (
    <section class="lab" aria-label={t("measure.lab.title")}>
      <Sliders kit={kit} />
      <Figures kit={kit} />
      {!brief && (
        <>
          <Charts key={step?.id} kit={kit} />
          {(hasRows || graphedIn(step).length > 0) && <Actions kit={kit} />}
          {hasRows && <LastRows kit={kit} />}
        </>
      )}
    </section>
  );
}
