import type { VNode } from "preact";
import { t } from "../../base/text";
import { heading } from "../../measure/numbers/format";
import { cellOf, showCell } from "../../measure/table/cells";
import { accuracyOf } from "../../model/accuracy";
import type { Column } from "../../proto/data_table_pb";
import type { Report } from "../../proto/homework_pb";
import type { Experiment } from "./experiments";
import "./measurements.css";

/** As many as fit across a page. More go in a second table, whose rows have the same numbers. */
const MOST_COLUMNS = 6;

interface MeasurementsProps {
  report: Report;
  experiment: Experiment;
}

/** What an instrument has rounded keeps its digits, and gains none. */
function resolutionOf({ report, experiment }: MeasurementsProps, column: Column): number | undefined {
  if (!report.apparatus.some(({ snapshot }) => accuracyOf(snapshot?.scene, column.source)?.resolution))
    return undefined;
  const decimals = experiment.rows.map((row) => /\.(\d+)$/.exec(`${cellOf(row, column)}`)?.[1]?.length ?? 0);
  return Number(`1e-${Math.max(...decimals)}`);
}

export function Measurements(props: MeasurementsProps): VNode {
  const { columns, rows } = props.experiment;
  const tables = Math.ceil(columns.length / MOST_COLUMNS);
  const width = Math.ceil(columns.length / tables);
  const parts = Array.from({ length: tables }, (_, index) =>
    columns
      .slice(index * width, (index + 1) * width)
      .map((column) => ({ column, resolution: resolutionOf(props, column) })),
  );
  return (
    <>
      {parts.map((part, index) => (
        <table key={index} class="measurements">
          <thead>
            <tr>
              <th scope="col">{t("marks.report.row")}</th>
              {part.map(({ column: { id, label, unit } }) => (
                <th key={id} scope="col">
                  {heading(label, unit)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row, place) => (
              <tr key={row.id}>
                <th scope="row">{place + 1}</th>
                {part.map(({ column, resolution }) => (
                  <td key={column.id}>{showCell(cellOf(row, column), column, resolution)}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      ))}
    </>
  );
}
