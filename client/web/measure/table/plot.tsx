import type { VNode } from "preact";
import { t } from "../../base/text";
import { withUnit } from "../../base/units";
import { palette } from "../../drawing/palette";
import type { Column, Row } from "../../proto/data_table_pb";
import { Section } from "../../widgets/section";
import { type Axis, Chart, padded } from "../chart";
import type { KitProps } from "../kit";
import { type Line, fitLine } from "../numbers/fit";
import { formatEstimate, formatFixed, formatSignificant, heading, unitPer } from "../numbers/format";
import { extent } from "../numbers/series";
import type { Side } from "./axes";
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
            {label}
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

function Fit({ line, up, across }: { line: Line; up: PlotAxis; across: PlotAxis }): VNode {
  const { slope, slopeError, intercept, rSquared } = line;
  return (
    <div class="result" role="status" aria-label={t("measure.plot.fit")}>
      <div>
        <p>
          {t("measure.graph.slope")}{" "}
          <strong>
            {withUnit(formatEstimate(slope, slopeError), unitPer(axisUnit(up), axisUnit(across)))}
          </strong>
        </p>
        <small class="quiet">
          {t("measure.plot.intercept", { value: withUnit(formatSignificant(intercept), axisUnit(up)) })}
          {rSquared !== undefined && `, ${t("measure.plot.rSquared", { value: formatFixed(rSquared, 4) })}`}
        </small>
      </div>
    </div>
  );
}

export function FittedPoints({ rows, across, up }: { rows: readonly Row[] } & Record<Side, PlotAxis>): VNode {
  const { xs, ys } = pointsOf(rows, across, up);
  const line = fitLine(xs, ys);
  const axis = (plotted: PlotAxis, values: number[]): Axis => ({
    label: heading(axisLabel(plotted), axisUnit(plotted)),
    range: padded(extent(values)),
  });
  return (
    <>
      <div
        role="img"
        aria-label={t("measure.plot.points", {
          count: xs.length,
          up: axisLabel(up),
          across: axisLabel(across),
        })}
      >
        <Chart
          x={axis(across, xs)}
          ys={[axis(up, ys)]}
          traces={[{ axis: 0, colour: palette().accent, look: "points" }]}
          data={[xs, ys]}
          mark={(marker) => line && marker.line((x) => line.intercept + line.slope * x, 0)}
        />
      </div>
      {line ? (
        <Fit line={line} up={up} across={across} />
      ) : (
        <p class="quiet">{t("measure.plot.noLine", { column: across.column.label })}</p>
      )}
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
    <Section title={t("measure.plot.fit")}>
      <AxisChoice columns={data.columns} choose={choose} side="up" axis={axes.up} />
      <AxisChoice columns={data.columns} choose={choose} side="across" axis={axes.across} />
      <FittedPoints rows={data.rows} {...axes} />
    </Section>
  );
}
