import { ChartLine, ListPlus, Plus, Radio, Scan, X, ZoomIn } from "lucide";
import type { VNode } from "preact";
import { t } from "../../base/text";
import { palette } from "../../drawing/palette";
import { Button } from "../../widgets/button";
import { type Commit, NumberField } from "../../widgets/text_field";
import { CsvDownload } from "../csv_download";
import type { KitProps } from "../kit";
import { formatFixed, formatReading } from "../numbers/format";
import { nearest, summarise } from "../numbers/series";
import { type Quantity, labelOf } from "../readings/catalogue";
import { QuantitySelect } from "../readings/quantity_select";
import { areaOf, slopeOf } from "../table/scene_sources";
import { MOST_LINES } from "./graph";
import { DASHES, TimeChart } from "./time_chart";
import "../result.css";
import "./graph_panel.css";

const SLOPE = { word: "measure.graph.slope", tip: "measure.graph.recordSlope" } as const;
const AREA = { word: "measure.graph.area", tip: "measure.graph.recordArea" } as const;

function Swatch({ index }: { index: number }): VNode {
  return (
    <svg class="swatch" viewBox="0 0 24 4" aria-hidden="true">
      <path
        d="M0 2H24"
        stroke={palette().traces[index]}
        stroke-width="3"
        stroke-dasharray={DASHES[index]?.join(" ")}
      />
    </svg>
  );
}

/** At the cursor if there is one, and otherwise now. */
function Value({ kit, index }: KitProps & { index: number }): VNode | null {
  const [line, cursor] = [kit.graph.lines.value[index], kit.graph.cursor.value];
  if (!line) return null;
  const { quantity, series } = line;
  const value =
    cursor === undefined ? kit.recorder.now(quantity.source) : series.values[nearest(series.times, cursor)];
  return (
    <div class="value">
      <strong>{formatReading(value, quantity.unit)}</strong>
      <small class="quiet">
        {cursor === undefined
          ? t("measure.graph.now")
          : t("measure.graph.at", { seconds: formatFixed(cursor, 3) })}
      </small>
    </div>
  );
}

function Legend({ kit, quantity, index }: KitProps & { quantity?: Quantity; index: number }): VNode {
  const { graph, recorder } = kit;
  const several = graph.quantities.value.length > 1;
  return (
    <div class="legend">
      {several && <Swatch index={index} />}
      <QuantitySelect
        label={
          index === 0 ? t("measure.graph.reading") : t("measure.graph.nthReading", { number: index + 1 })
        }
        quantities={recorder.readings.value}
        value={quantity?.source}
        prompt={quantity ? t("measure.graph.gone", { label: labelOf(quantity) }) : t("measure.graph.choose")}
        choose={(chosen) => chosen && graph.put(index, chosen)}
      />
      <Value kit={kit} index={index} />
      {quantity && several && (
        <Button
          look="icon"
          icon={X}
          label={t("measure.graph.remove", { label: labelOf(quantity) })}
          onClick={() => graph.remove(index)}
        />
      )}
    </div>
  );
}

function Results({ kit }: KitProps): VNode {
  const { graph, recorder, table } = kit;
  const [lines, stretch] = [graph.lines.value, graph.stretch.value];
  if (!stretch) {
    const ran = (lines[0]?.series.times.length ?? 0) > 1;
    return (
      <p class="quiet">
        {ran && recorder.history.showsEarlierRun && `${t("measure.graph.beforeReset")} `}
        {recorder.history.previous && `${t("measure.graph.faintLine")} `}
        {ran ? t("measure.graph.dragHint") : t("measure.graph.playHint")}
      </p>
    );
  }
  return (
    <>
      {lines.map(({ quantity, series }, index) => {
        const summary = summarise(series, stretch);
        const label = labelOf(quantity);
        const slope = { ...SLOPE, of: slopeOf(quantity), value: summary?.line.slope };
        const area = areaOf(quantity).map((of) => ({ ...AREA, of, value: summary?.area }));
        // Of a force, it is the impulse that people are after.
        const [main = slope, other] = quantity.unit === "N" ? [...area, slope] : [slope, ...area];
        return (
          <div key={index} class="result" role="group" aria-label={t("measure.graph.stretch", { label })}>
            {lines.length > 1 && <Swatch index={index} />}
            <div>
              <p>
                {t(main.word)} <strong>{formatReading(main.value, main.of.unit)}</strong>
              </p>
              {other && (
                <p>
                  {t(other.word)} <b>{formatReading(other.value, other.of.unit)}</b>
                </p>
              )}
              <small class="quiet">
                {summary
                  ? t(summary.bent ? "measure.graph.meanIfBent" : "measure.graph.mean", {
                      mean: formatReading(summary.mean, quantity.unit),
                      seconds: formatFixed(stretch[1] - stretch[0], 3),
                    })
                  : t("measure.graph.noValues")}
              </small>
            </div>
            <Button
              icon={ListPlus}
              label={t("measure.graph.record")}
              tip={t(main.tip)}
              disabled={!summary}
              onClick={() => table.recordWith(main.of)}
            />
          </div>
        );
      })}
    </>
  );
}

function StretchFields({ kit: { graph } }: KitProps): VNode {
  const [from, to] = graph.stretch.value ?? graph.range.value;
  // One end typed beyond the other takes that one along.
  const setFrom: Commit<number> = (time) => {
    graph.select(time, time < to ? to : time + to - from);
    return undefined;
  };
  const setTo: Commit<number> = (time) => {
    if (time <= from) return t("measure.graph.tooEarly");
    graph.select(from, time);
    return undefined;
  };
  return (
    <div class="pair">
      <NumberField
        label={t("measure.graph.start")}
        unit="s"
        value={Number(from.toFixed(3))}
        commit={setFrom}
      />
      <NumberField label={t("measure.graph.end")} unit="s" value={Number(to.toFixed(3))} commit={setTo} />
    </div>
  );
}

function Controls({ kit: { graph } }: KitProps): VNode {
  const [held, stretch] = [graph.held.value, graph.stretch.value];
  const zoom = (): void => {
    const [from, to] = stretch ?? graph.range.value;
    graph.held.value = [from - (to - from) / 8, to + (to - from) / 8];
  };
  return (
    <div class="controls">
      <Button
        look="tab"
        icon={Radio}
        label={t("measure.graph.latest")}
        tip={t("measure.graph.latestTip")}
        pressed={!held}
        onClick={() => graph.goLive()}
      />
      <Button
        look="tab"
        icon={Scan}
        label={t("measure.graph.wholeRun")}
        pressed={held === "wholeRun"}
        onClick={() => (graph.held.value = "wholeRun")}
      />
      <Button
        look="tab"
        icon={ZoomIn}
        label={t("measure.graph.zoom")}
        tip={t("measure.graph.zoomTip")}
        disabled={!stretch}
        onClick={zoom}
      />
      <Button
        look="tab"
        icon={Plus}
        label={t("measure.graph.compare")}
        tip={t("measure.graph.compareTip")}
        disabled={graph.quantities.value.length >= MOST_LINES}
        onClick={() => graph.compare()}
      />
    </div>
  );
}

export function GraphPanel({ kit }: KitProps): VNode {
  const { graph, bench } = kit;
  const quantities = graph.quantities.value;
  const { offer } = graph;
  const empty = quantities.length === 0;
  return (
    <>
      {(empty ? [undefined] : quantities).map((quantity, index) => (
        <Legend key={index} kit={kit} quantity={quantity} index={index} />
      ))}
      {empty ? (
        <p class="quiet">{t("measure.graph.empty")}</p>
      ) : (
        <>
          <TimeChart kit={kit} />
          <Results kit={kit} />
          {offer && (
            <div class="row fill">
              <Button
                icon={ChartLine}
                label={t("measure.graph.instead", { piece: offer.group })}
                onClick={() => graph.open(offer.source)}
              />
            </div>
          )}
          <Controls kit={kit} />
          <StretchFields kit={kit} />
          <CsvDownload
            name={t("measure.graph.file", { title: bench.source.scene.value?.title ?? "" })}
            rows={() => graph.rows()}
          />
        </>
      )}
    </>
  );
}
