import { Trash } from "lucide";
import type { VNode } from "preact";
import { t } from "../../base/text";
import { Button } from "../../widgets/button";
import type { KitProps } from "../kit";
import { heading } from "../numbers/format";
import { cellOf, showCell } from "../table/cells";
import { changeOf } from "../table/changes";
import { Entry, resolutionOf } from "../table/grid";

const MOST_ROWS = 3;
/** The plotted ones. Those that are typed in are shown too, and the Table panel has the rest. */
const FIRST_COLUMNS = 2;

export function LastRows({ kit }: KitProps): VNode {
  const { table, progress } = kit;
  const columns = progress.columns.value.filter(
    ({ source }, index) => index < FIRST_COLUMNS || source === "",
  );
  const all = table.data.value.rows;
  const isOfStep = (row: (typeof all)[number]): boolean =>
    progress.columns.value.some((column) => cellOf(row, column) !== undefined) || row.cells.length === 0;
  const live = !progress.needsInterval.value && table.measures.value;
  const rows = all.filter(isOfStep).slice(Number(live) - MOST_ROWS);
  return (
    <div class="last-rows">
      <table aria-label={t("measure.lab.rows")}>
        <thead>
          <tr>
            <td />
            {columns.map(({ id, label, unit }) => (
              <th key={id} scope="col">
                {heading(label, unit)}
              </th>
            ))}
            <td />
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => {
            const [number, isLast] = [all.indexOf(row) + 1, index === rows.length - 1];
            return (
              <tr key={row.id}>
                <th scope="row">{number}</th>
                {columns.map((column) => (
                  <td key={column.id}>
                    {isLast && column.source === "" ? (
                      <Entry kit={kit} row={row} column={column} number={number} />
                    ) : (
                      showCell(cellOf(row, column), column, resolutionOf(kit, column))
                    )}
                  </td>
                ))}
                <td>
                  {isLast && table.shared.whyNot.value === undefined && (
                    <Button
                      look="icon"
                      icon={Trash}
                      label={t("measure.grid.deleteRow", { number })}
                      onClick={() => table.shared.change(changeOf({ case: "deleteRow", value: row.id }))}
                    />
                  )}
                </td>
              </tr>
            );
          })}
        </tbody>
        {live && (
          <tfoot class="quiet">
            <tr>
              <th scope="row">{t("measure.grid.now")}</th>
              {columns.map((column) => (
                <td key={column.id}>
                  {showCell(progress.values.value?.get(column.id), column, resolutionOf(kit, column)) || "–"}
                </td>
              ))}
              <td />
            </tr>
          </tfoot>
        )}
      </table>
      {rows.length === 0 && <p class="quiet">{t("measure.lab.noRows")}</p>}
    </div>
  );
}
