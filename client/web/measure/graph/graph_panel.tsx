import { ChartLine, ListPlus, Plus, Radio, Scan, X, ZoomIn } from "lucide";
import type { VNode } from "preact";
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
      <small class="quiet">{cursor === undefined ? "now" : `at ${formatFixed(cursor, 3)} s`}</small>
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
        label={index === 0 ? "Reading" : `Reading ${index + 1}`}
        quantities={recorder.readings.value}
        value={quantity?.source}
        prompt={quantity ? `${labelOf(quantity)} (gone)` : "Choose a reading…"}
        choose={(chosen) => chosen && graph.put(index, chosen)}
      />
      <Value kit={kit} index={index} />
      {quantity && several && (
        <Button
          look="icon"
          icon={X}
          label={`Remove ${labelOf(quantity)}`}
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
        {ran && recorder.history.showsEarlierRun && "This is the run before the reset. "}
        {recorder.history.previous && "The faint line is an earlier run. "}
        {ran
          ? "Drag across the graph for a stretch’s slope and area."
          : "The line starts when the bench plays."}
      </p>
    );
  }
  return (
    <>
      {lines.map(({ quantity, series }, index) => {
        const summary = summarise(series, stretch);
        const label = labelOf(quantity);
        const slope = { word: "Slope", of: slopeOf(quantity), value: summary?.line.slope };
        const area = areaOf(quantity).map((of) => ({ word: "Area", of, value: summary?.area }));
        // Of a force, it is the impulse that people are after.
        const [main = slope, other] = quantity.unit === "N" ? [...area, slope] : [slope, ...area];
        return (
          <div key={index} class="result" role="group" aria-label={`Stretch of ${label}`}>
            {lines.length > 1 && <Swatch index={index} />}
            <div>
              <p>
                {main.word} <strong>{formatReading(main.value, main.of.unit)}</strong>
              </p>
              {other && (
                <p>
                  {other.word} <b>{formatReading(other.value, other.of.unit)}</b>
                </p>
              )}
              <small class="quiet">
                {summary
                  ? `Mean ${formatReading(summary.mean, quantity.unit)} over ${formatFixed(stretch[1] - stretch[0], 3)} s`
                  : "There are no values in this stretch"}
                {summary?.bent && ". Not a straight line"}
              </small>
            </div>
            <Button
              icon={ListPlus}
              label="Record"
              tip={`Record a row of the table, with this ${main.word.toLowerCase()} in it`}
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
    if (time <= from) return "Type a time after the start.";
    graph.select(from, time);
    return undefined;
  };
  return (
    <div class="pair">
      <NumberField label="From" unit="s" value={Number(from.toFixed(3))} commit={setFrom} />
      <NumberField label="To" unit="s" value={Number(to.toFixed(3))} commit={setTo} />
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
        label="Latest"
        tip="Follow the bench"
        pressed={!held}
        onClick={() => graph.goLive()}
      />
      <Button
        look="tab"
        icon={Scan}
        label="Whole run"
        pressed={held === "whole run"}
        onClick={() => (graph.held.value = "whole run")}
      />
      <Button
        look="tab"
        icon={ZoomIn}
        label="Zoom"
        tip="Zoom in on the stretch"
        disabled={!stretch}
        onClick={zoom}
      />
      <Button
        look="tab"
        icon={Plus}
        label="Compare"
        tip="Add another reading"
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
        <p class="quiet">
          Tap a part on the bench, or choose a reading above. What has already happened is there too.
        </p>
      ) : (
        <>
          <TimeChart kit={kit} />
          <Results kit={kit} />
          {offer && (
            <div class="row fill">
              <Button
                icon={ChartLine}
                label={`Graph ${offer.group} instead`}
                onClick={() => graph.open(offer.source)}
              />
            </div>
          )}
          <Controls kit={kit} />
          <StretchFields kit={kit} />
          <CsvDownload name={`${bench.source.scene.value?.title ?? ""} graph`} rows={() => graph.rows()} />
        </>
      )}
    </>
  );
}
