import {
  AudioWaveform,
  ChartArea,
  ChartLine,
  ListPlus,
  Plus,
  Radio,
  Rows3,
  Scan,
  Spline,
  SquareDashedMousePointer,
  Timer,
  TriangleRight,
  X,
  ZoomIn,
  ZoomOut,
} from "lucide";
import type { VNode } from "preact";
import { inOwnLanguage } from "../../base/library_text";
import { rich, t } from "../../base/text";
import { palette } from "../../drawing/palette";
import { Button } from "../../widgets/button";
import { type Commit, NumberField } from "../../widgets/text_field";
import { CsvDownload } from "../csv_download";
import type { KitProps } from "../kit";
import { formatFixed, formatReading } from "../numbers/format";
import { meanDistance } from "../numbers/series";
import { GraphDownload } from "../pictures/buttons";
import { Projecting } from "../projecting";
import { type Quantity, labelOf } from "../readings/catalogue";
import { QuantitySelect } from "../readings/quantity_select";
import { findingsOf } from "./findings";
import { type GraphLine, MOST_LINES, ZOOM_FACTOR } from "./graph";
import { DASHES, GraphCharts, valueOn } from "./graph_charts";
import "../result.css";
import "./graph_panel.css";

export const TOOL_LOOKS = {
  slope: { icon: TriangleRight, label: "measure.graph.slope", tip: "measure.graph.slopeTip" },
  area: { icon: ChartArea, label: "measure.graph.area", tip: "measure.graph.areaTip" },
  parabola: { icon: Spline, label: "measure.graph.parabola", tip: "measure.graph.parabolaTip" },
  sine: { icon: AudioWaveform, label: "measure.graph.sine", tip: "measure.graph.sineTip" },
  period: { icon: Timer, label: "measure.graph.period", tip: "measure.graph.periodTip" },
} as const;

export function Swatch({ index, solid }: { index: number; solid?: boolean }): VNode {
  return (
    <svg class="swatch" viewBox="0 0 24 4" aria-hidden="true">
      <path
        d="M0 2H24"
        stroke={palette().traces[index]}
        stroke-width="3"
        stroke-dasharray={solid ? undefined : DASHES[index]?.join(" ")}
      />
    </svg>
  );
}

function Value({ kit, line }: KitProps & { line?: GraphLine }): VNode | null {
  const cursor = kit.graph.cursor.value;
  if (!line) return null;
  return (
    <div class="value">
      <strong>{valueOn(kit, line)}</strong>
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
  const stacked = graph.stacked.value;
  const several = !stacked && graph.listed.value.length > 1;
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
      <Value kit={kit} line={graph.lines.value.find((line) => line.quantity.source === quantity?.source)} />
      {!several && !graph.across.value && graph.stack.value.length > 0 && (
        <Button
          look="tab"
          icon={Rows3}
          label={t("measure.graph.stack")}
          tip={t("measure.graph.stackTip")}
          pressed={stacked}
          onClick={() => (graph.wantsStack.value = !stacked)}
        />
      )}
      {quantity && index === 0 && <Projecting kit={kit} />}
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
  const across = graph.across.value;
  return (
    <>
      {lines.map(({ quantity }, index) => {
        const measured = graph.stretchOf(quantity.source, across?.source);
        if (!measured) return null;
        const { main, other, note } = findingsOf(
          graph.toolFor(quantity),
          measured,
          stretch[1] - stretch[0],
          quantity,
          across,
        );
        return (
          <div
            key={index}
            class="result"
            role="group"
            aria-label={t("measure.graph.stretch", { label: labelOf(quantity) })}
          >
            {lines.length > 1 && <Swatch index={index} solid={graph.stacked.value} />}
            <div>
              {graph.stacked.value && <small>{quantity.name}</small>}
              <p>
                {main.word} <strong>{main.text}</strong>
              </p>
              {other && (
                <p>
                  {other.word} <b>{other.text}</b>
                </p>
              )}
              <small class="quiet">{note}</small>
            </div>
            <Button
              icon={ListPlus}
              label={t("measure.graph.record")}
              tip={t("measure.graph.recordTip", { name: main.of.name })}
              disabled={!main.known}
              onClick={() =>
                table.recordWith(
                  other && table.has(other.of.source) && !table.has(main.of.source) ? other.of : main.of,
                )
              }
            />
          </div>
        );
      })}
    </>
  );
}

/** How near the run has come to the line that the step asks for. */
export function Match({ kit: { graph } }: KitProps): VNode | null {
  const match = graph.match.value;
  if (!match) return null;
  const gap = meanDistance(match.series, match.wanted);
  return (
    <p class="result" role="status" aria-label={t("measure.graph.match")}>
      <span>
        {gap === undefined
          ? t("measure.graph.matchHint")
          : rich("measure.graph.matchedTo", { gap: formatReading(gap, match.quantity.unit) })}
      </span>
    </p>
  );
}

function Tools({ kit: { graph } }: KitProps): VNode {
  const [first] = graph.quantities.value;
  return (
    <div class="controls" role="group" aria-label={t("measure.graph.tools")}>
      {graph.tools.map((tool) => {
        const { icon, label, tip } = TOOL_LOOKS[tool];
        const pressed = first && graph.toolFor(first) === tool;
        return (
          <Button
            key={tool}
            look="tab"
            icon={icon}
            label={t(label)}
            tip={t(tip)}
            pressed={pressed}
            onClick={() => graph.use(tool)}
          />
        );
      })}
    </div>
  );
}

function Against({ kit }: KitProps): VNode {
  const { graph, recorder } = kit;
  const across = graph.across.value;
  const readings = recorder.readings.value;
  const gone = across && !recorder.reading(across.source);
  return (
    <div class="legend">
      <span aria-hidden="true">{t("measure.plot.across")}</span>
      <QuantitySelect
        optional
        label={t("measure.graph.across")}
        quantities={gone ? [across, ...readings] : readings}
        value={across?.source}
        prompt={t("measure.source.time")}
        choose={(chosen) => (graph.against.value = chosen)}
      />
      <Value kit={kit} line={graph.acrossLine.value} />
    </div>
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
  const held = graph.held.value;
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
        repeats
        onClick={() => graph.zoomIn()}
      />
      <Button
        look="tab"
        icon={ZoomOut}
        label={t("measure.graph.wider")}
        repeats
        onClick={() => graph.zoom(1 / ZOOM_FACTOR)}
      />
      <Button
        look="tab"
        icon={Plus}
        label={t("measure.graph.compare")}
        tip={t("measure.graph.compareTip")}
        disabled={graph.stacked.value || graph.listed.value.length >= MOST_LINES}
        onClick={() => graph.compare()}
      />
    </div>
  );
}

export function GraphPanel({ kit }: KitProps): VNode {
  const { graph, bench } = kit;
  const quantities = graph.listed.value.slice(0, graph.stacked.value ? 1 : undefined);
  const { offer } = graph;
  const name = t("measure.graph.file", { title: inOwnLanguage(bench.source.scene.value?.title ?? "") });
  const empty = quantities.length === 0;
  const offered = graph.stretch.value ? undefined : graph.suggestion.value;
  return (
    <>
      {(empty ? [undefined] : quantities).map((quantity, index) => (
        <Legend key={index} kit={kit} quantity={quantity} index={index} />
      ))}
      {empty ? (
        <p class="quiet">{t("measure.graph.empty")}</p>
      ) : (
        <>
          <GraphCharts kit={kit} offered={offered} />
          <Match kit={kit} />
          <Tools kit={kit} />
          <Results kit={kit} />
          {offered && (
            <div class="row fill">
              <Button
                icon={SquareDashedMousePointer}
                label={t("measure.graph.take")}
                tip={t("measure.graph.takeTip")}
                onClick={() => graph.takeSuggestion()}
              />
            </div>
          )}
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
          <Against kit={kit} />
          <StretchFields kit={kit} />
          <CsvDownload name={name} rows={() => graph.rows()} />
          <GraphDownload kit={kit} name={name} />
        </>
      )}
    </>
  );
}
