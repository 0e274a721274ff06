import { Plus, Undo2 } from "lucide";
import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { Button } from "../../widgets/button";
import { Section } from "../../widgets/fields";
import type { KitProps } from "../kit";
import { ConfirmButton } from "../widgets/confirm_button";
import { CsvDownload } from "../widgets/csv_download";
import { rowsOf } from "./cells";
import { ColumnForm } from "./column_form";
import { Grid } from "./grid";
import { Plot } from "./plot";
import { RecordButton } from "./record_button";

export function TablePanel({ kit }: KitProps): VNode {
  const { table, bench } = kit;
  const data = table.data.value;
  const actions = useRef<HTMLDivElement>(null);
  const [editing, setEditing] = useState<number | "new">();
  const column = data.columns.find(({ id }) => id === editing);
  const close = (): void => {
    setEditing(undefined);
    actions.current?.querySelector("button")?.focus();
  };
  return (
    <>
      <div ref={actions} class="row">
        <Button icon={Plus} label="Column" tip="Add a column" onClick={() => setEditing("new")} />
        {data.columns.length > 0 && <RecordButton kit={kit} />}
        {table.deleted.value && (
          <Button icon={Undo2} label="Put the row back" onClick={() => table.putBack()} />
        )}
      </div>
      {(editing === "new" || column) && <ColumnForm key={editing} kit={kit} column={column} close={close} />}
      {data.columns.length > 0 ? (
        <Grid kit={kit} lettered={editing !== undefined} edit={({ id }) => setEditing(id)} />
      ) : (
        <p class="quiet">
          Add a column for each thing that you change or measure, then record a row for each trial. Everybody
          at this bench shares the table, and it is saved with the bench.
        </p>
      )}
      <Plot kit={kit} />
      {data.rows.length > 0 && (
        <Section title="All rows">
          <CsvDownload name={`${bench.lesson.scene.value?.title ?? ""} table`} rows={() => rowsOf(data)} />
          <ConfirmButton
            label="Delete all rows"
            question="Delete them for everybody?"
            act={() => table.change({ case: "clear", value: {} })}
          />
        </Section>
      )}
    </>
  );
}
