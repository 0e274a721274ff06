import type { VNode } from "preact";
import { inOwnLanguage } from "../../base/library_text";
import { numeral } from "../../base/numerals";
import { t } from "../../base/text";
import type { Column, Row } from "../../proto/data_table_pb";
import { InWords } from "../../widgets/in_words";
import { Section } from "../../widgets/section";
import { type Axis, Chart, type Marker, padded, useChartColours } from "../chart";
import type { KitProps } from "../kit";
import { formatMean, heading, tidy } from "../numbers/format";
import { type Repeat, repeatsIn } from "../numbers/repeats";
import { extent } from "../numbers/series";
import type { Plotted, Side } from "./axes";
import { FITS, FIT_NAMES, type FitName, type Fitted } from "./plot_fits";
import { type AxisChoices, POWERS, type PlotAxis, axisLabel, axisUnit, pointsOf } from "./plot_axes";
import "../result.css";
import "./plot.css";

interface AxisChoiceProps {
  columns: readonly Column[];
  choose: (choices: AxisChoices) => void;
  side: Side;
  axis: PlotAxis;
}

export function AxisChoice({ columns, choose, side, axis }: AxisChoiceProps): VNode {
  const name = side === "up" ? t("measure.plot.up") : t("measure.plot.across");
  const set = (id: number, power: PlotAxis["power"]): void => choose({ [side]: { id, power } });
  return (
    <div class="axis-choice">
      <span aria-hidden="true">{name}</span>
      <select
        aria-label={name}
        value={axis.column.id}
        onChange={({ currentTarget }) => set(Number(currentTarget.value), axis.power)}
      >
        {columns.map(({ id, label }) => (
          <option key={id} value={id}>
            {inOwnLanguage(label)}
          </option>
        ))}
      </select>
      <select
        aria-label={t(side === "up" ? "measure.plot.upPower" : "measure.plot.acrossPower")}
        value={axis.power}
        onChange={({ currentTarget }) => set(axis.column.id, currentTarget.value as PlotAxis["power"])}
      >
        {Object.entries(POWERS).map(([power, { name: text }]) => (
          <option key={power} value={power}>
            {t(text)}
          </option>
        ))}
      </select>
    </div>
  );
}

export function FitChoice({ fit, choose }: { fit: FitName; choose: (choices: AxisChoices) => void }): VNode {
  return (
    <div class="axis-choice">
      <span aria-hidden="true">{t("measure.plot.with")}</span>
      <select
        aria-label={t("measure.plot.chooseFit")}
        value={fit}
        onChange={({ currentTarget }) => choose({ fit: currentTarget.value as FitName })}
      >
        {FIT_NAMES.map((name) => (
          <option key={name} value={name}>
            {t(FITS[name].choice)}
          </option>
        ))}
      </select>
    </div>
  );
}

/** Unfolded while there is no fit to read instead. */
export function Means({
  repeats,
  x,
  y,
  open,
}: {
  repeats: readonly Repeat[];
  x: string;
  y: string;
  open: boolean;
}): VNode {
  return (
    <details class="fold means" open={open}>
      <summary>{t("measure.means.title")}</summary>
      <table>
        <tr>
          <th>{x}</th>
          <th>{t("measure.means.rows")}</th>
          <th>{y}</th>
        </tr>
        {repeats.map((each) => (
          <tr key={each.x}>
            <td>{numeral(each.x).replace(/^-/, "−")}</td>
            <td>{each.count}</td>
            <td>{formatMean(each.mean, each.error)}</td>
          </tr>
        ))}
      </table>
      <small class="quiet">{t("measure.means.note")}</small>
    </details>
  );
}

export interface PointsProps extends Plotted {
  rows: readonly Row[];
}

interface Analysis {
  readonly xs: number[];
  readonly ys: number[];
  readonly x: Axis;
  readonly y: Axis;
  readonly fitted?: Fitted;
  readonly repeats: readonly Repeat[];
}

/** The fit is through every row, which weighs each mean by its number of rows. */
export function analyse({ rows, across, up, fit }: PointsProps): Analysis {
  const { xs, ys } = pointsOf(rows, across, up);
  const fitted = FITS[fit].of(xs, ys, axisUnit(across), axisUnit(up));
  const axis = (plotted: PlotAxis, values: number[]): Axis => ({
    label: heading(axisLabel(plotted), axisUnit(plotted)),
    range: padded(extent(values)),
  });
  return { xs, ys, x: axis(across, xs), y: axis(up, ys), fitted, repeats: repeatsIn(xs, ys) };
}

export function Points({ xs, ys, x, y, fitted, repeats }: Analysis): VNode {
  const repeated = new Set(repeats.map((each) => each.x));
  const only = (wanted: boolean): (number | null)[] =>
    ys.map((value, index) => (repeated.has(tidy(xs[index] ?? NaN)) === wanted ? value : null));
  const point = { axis: 0, colour: useChartColours().accent };
  const mark = (marker: Marker): void => {
    if (fitted?.at) marker.curve(fitted.at, 0);
    for (const { x: at, mean, error } of repeats) {
      marker.dot(at, mean, point);
      if (error > 0) marker.bar(at, [mean - error, mean + error]);
    }
  };
  return (
    <Chart
      x={x}
      ys={[y]}
      traces={[
        { ...point, look: "points" },
        { ...point, look: "repeats" },
      ]}
      data={[xs, only(false), only(true)]}
      mark={mark}
    />
  );
}

export function PlotInWords({ xs, ys, x, y, fitted }: Analysis): VNode {
  const fit = fitted ? [`${fitted.word} ${fitted.figure}`, fitted.note] : [];
  const show = async (): Promise<void> =>
    (await import("../words/showing")).showPlot(
      { name: x.label, values: xs },
      { name: y.label, values: ys },
      fit,
    );
  return <InWords label={t("measure.words.plot")} show={show} />;
}

export function FittedPoints({ rows, across, up, fit }: PointsProps): VNode {
  const analysis = analyse({ rows, across, up, fit });
  const { xs, x, y, fitted, repeats } = analysis;
  return (
    <>
      <PlotInWords {...analysis} />
      <div
        role="img"
        aria-label={t("measure.plot.points", {
          count: xs.length,
          up: axisLabel(up),
          across: axisLabel(across),
        })}
      >
        <Points {...analysis} />
      </div>
      {fitted ? (
        <div class="result" role="status" aria-label={t(FITS[fit].title)}>
          <div>
            <p>
              {fitted.word} <strong>{fitted.figure}</strong>
            </p>
            <small class="quiet">{fitted.note}</small>
          </div>
        </div>
      ) : (
        <p class="quiet">{t(FITS[fit].needs, { column: inOwnLanguage(across.column.label) })}</p>
      )}
      {repeats.length > 0 && <Means repeats={repeats} x={x.label} y={y.label} open={!fitted} />}
    </>
  );
}

/** Any column against any other. */
export function Plot({ kit: { table } }: KitProps): VNode | null {
  const data = table.data.value;
  const axes = table.axes.of(data);
  if (!axes) return null;
  const choose = (choices: AxisChoices): void => table.axes.choose(choices);
  return (
    <Section title={t(FITS[axes.fit].title)}>
      <AxisChoice columns={data.columns} choose={choose} side="up" axis={axes.up} />
      <AxisChoice columns={data.columns} choose={choose} side="across" axis={axes.across} />
      <FitChoice fit={axes.fit} choose={choose} />
      <FittedPoints rows={data.rows} {...axes} />
    </Section>
  );
}
