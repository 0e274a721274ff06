import { Plus, Undo2 } from "lucide";
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { Button } from "../../widgets/button";
import { ConfirmButton } from "../../widgets/confirm_button";
import { Section } from "../../widgets/section";
import { CsvDownload } from "../csv_download";
import type { KitProps } from "../kit";
import { rowsOf } from "./cells";
import { type Change, changeOf } from "./changes";
import { ColumnForm } from "./column_form";
import { Grid, Problems } from "./grid";
import { Plot } from "./plot";
import { RecordButton } from "./record_button";

const PUT_BACK: Partial<Record<NonNullable<Change["case"]>, string>> = {
  deleteRow: "Put the row back",
  deleteColumn: "Put the column back",
  clear: "Put the rows back",
};

export function TablePanel({ kit }: KitProps): VNode {
  const { table, bench } = kit;
  const data = table.data.value;
  const actions = useRef<HTMLDivElement>(null);
  const { form, shared } = table;
  const draft = form.value;
  const column = data.columns.find(({ id }) => draft && id === bench.lesson.link.outbox.realId(draft.id));
  const editing = draft?.id === 0 || column ? draft : undefined;
  const { lastChange } = shared.history;
  const putBack = lastChange && PUT_BACK[lastChange];
  const close = (): void => {
    form.value = undefined;
    actions.current?.querySelector("button")?.focus();
  };
  return (
    <>
      <div ref={actions} class="row">
        <Button
          icon={Plus}
          label="Column"
          tip="Add a column"
          onClick={() => (form.value = { id: 0, label: "", unit: "", source: "" })}
        />
        {data.columns.length > 0 && <RecordButton kit={kit} />}
        {putBack && <Button icon={Undo2} label={putBack} onClick={() => shared.history.go("undo", true)} />}
      </div>
      {editing && <ColumnForm key={editing.id} kit={kit} draft={editing} column={column} close={close} />}
      {data.columns.length > 0 ? (
        <Grid
          kit={kit}
          lettered={editing !== undefined}
          edit={({ id, label, unit, source }) => (form.value = { id, label, unit, source })}
        />
      ) : (
        <p class="quiet">
          Add a column for each thing that you change or measure, then record a row for each trial. Everybody
          at this bench shares the table, and it is saved with the bench.
        </p>
      )}
      <Problems kit={kit} />
      <Plot kit={kit} />
      {data.rows.length > 0 && (
        <Section title="All rows">
          <CsvDownload name={`${bench.source.scene.value?.title ?? ""} table`} rows={() => rowsOf(data)} />
          <ConfirmButton
            label="Delete all rows"
            question="Delete them for everybody?"
            act={() => shared.change(changeOf({ case: "clear", value: {} }))}
          />
        </Section>
      )}
    </>
  );
}
