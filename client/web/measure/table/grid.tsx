import { Trash } from "lucide";
import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Column, Row } from "../../proto/data_table_pb";
import { Button } from "../../widgets/button";
import type { KitProps } from "../kit";
import { heading } from "../numbers/format";
import { cellOf, parseCell, showCell } from "./cells";
import { inLetters, isFormula, letterOf } from "./formulas";

/** What is being typed is safe from other people's changes, and stays if the server refuses it. */
function Entry({ kit, row, column, number }: KitProps & { row: Row; column: Column; number: number }): VNode {
  const [draft, setDraft] = useState<string>();
  const cell = cellOf(row, column);
  const settle = async (text: string): Promise<void> => {
    if (!(await kit.table.setCell(row, column, parseCell(text, column.unit)))) return;
    setDraft((newest) => (newest === text ? undefined : newest));
  };
  return (
    <input
      type="text"
      class={cell === undefined && !isFormula(column) ? "blank" : undefined}
      readOnly={isFormula(column)}
      aria-label={`${heading(column.label, column.unit)}, row ${number}`}
      autocomplete="off"
      enterkeyhint="done"
      value={draft ?? showCell(cell, column)}
      onFocus={({ currentTarget }) => currentTarget.select()}
      onInput={({ currentTarget }) => setDraft(currentTarget.value)}
      onChange={({ currentTarget }) => void settle(currentTarget.value)}
      onKeyDown={({ key }) => key === "Escape" && setDraft(undefined)}
    />
  );
}

/** What recording would write. */
function NextRow({ kit }: KitProps): VNode {
  const values = kit.bench.lesson.calmFrame.value && kit.table.now();
  return (
    <tr class="quiet">
      <th scope="row">Now</th>
      {kit.table.data.value.columns.map((column) => {
        const value = values?.get(column.id);
        const shown = value === undefined ? "–" : showCell(value, column);
        return <td key={column.id}>{column.source && shown}</td>;
      })}
      <td />
    </tr>
  );
}

export function Grid({
  kit,
  edit,
  lettered,
}: KitProps & { edit: (column: Column) => void; lettered: boolean }): VNode {
  const { columns, rows } = kit.table.data.value;
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => box.current?.scrollTo({ top: box.current.scrollHeight }), [rows[rows.length - 1]?.id]);
  return (
    <div ref={box} class="grid">
      <table aria-label="Measurements">
        <thead>
          <tr>
            <th scope="col">
              <span class="unseen">Row</span>
            </th>
            {columns.map((column, index) => (
              <th key={column.id} scope="col">
                <button type="button" title="Change or delete the column" onClick={() => edit(column)}>
                  {(lettered || columns.some(isFormula)) && (
                    <small class="letter">
                      {letterOf(index)}
                      {isFormula(column) && inLetters(column, columns)}
                    </small>
                  )}
                  {heading(column.label, column.unit)}
                </button>
              </th>
            ))}
            <td />
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={row.id}>
              <th scope="row">{index + 1}</th>
              {columns.map((column) => (
                <td key={column.id}>
                  <Entry kit={kit} row={row} column={column} number={index + 1} />
                </td>
              ))}
              <td>
                <Button
                  look="icon"
                  icon={Trash}
                  label={`Delete row ${index + 1}`}
                  onClick={() => kit.table.deleteRow(row)}
                />
              </td>
            </tr>
          ))}
        </tbody>
        {kit.table.measures.value && (
          <tfoot>
            <NextRow kit={kit} />
          </tfoot>
        )}
      </table>
    </div>
  );
}
