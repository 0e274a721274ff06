import { Plus, Undo2 } from "lucide";
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { inOwnLanguage } from "../../base/library_text";
import { type TextKey, t } from "../../base/text";
import { Button } from "../../widgets/button";
import { ConfirmButton } from "../../widgets/confirm_button";
import { Section } from "../../widgets/section";
import { CsvDownload } from "../csv_download";
import type { KitProps } from "../kit";
import { PlotDownload } from "../pictures/buttons";
import { ReportButton } from "../report_button";
import { rowsOf } from "./cells";
import { type Change, changeOf } from "./changes";
import { ColumnForm, draftOf } from "./column_form";
import { Grid, Problems } from "./grid";
import { Plot } from "./plot";
import { RecordButton } from "./record_button";

const PUT_BACK: Partial<Record<NonNullable<Change["case"]>, TextKey>> = {
  deleteRow: "measure.rows.putRowBack",
  deleteColumn: "measure.rows.putColumnBack",
  clear: "measure.rows.putRowsBack",
};

export function TablePanel({ kit }: KitProps): VNode {
  const { table, bench } = kit;
  const data = table.data.value;
  const axes = table.axes.of(data);
  const name = t("measure.rows.file", { title: inOwnLanguage(bench.source.scene.value?.title ?? "") });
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
          label={t("measure.rows.column")}
          tip={t("measure.rows.columnTip")}
          onClick={() => (form.value = { id: 0, label: "", unit: "", source: "" })}
        />
        {data.columns.length > 0 && <RecordButton kit={kit} />}
        {putBack && (
          <Button icon={Undo2} label={t(putBack)} onClick={() => shared.history.go("undo", true)} />
        )}
      </div>
      {editing && <ColumnForm key={editing.id} kit={kit} draft={editing} column={column} close={close} />}
      {data.columns.length > 0 ? (
        <Grid kit={kit} lettered={editing !== undefined} edit={(column) => (form.value = draftOf(column))} />
      ) : (
        <p class="quiet">
          {t(bench.lesson.isCopy.value ? "measure.rows.emptyInCopy" : "measure.rows.empty")}
        </p>
      )}
      <Problems kit={kit} />
      <Plot kit={kit} />
      {axes && <PlotDownload lesson={bench.lesson} name={name} rows={data.rows} {...axes} />}
      {data.rows.length > 0 && (
        <Section title={t("measure.rows.all")}>
          <CsvDownload name={name} rows={() => rowsOf(data)} />
          {!bench.lesson.isTeacher.value && <ReportButton />}
          <ConfirmButton
            label={t("measure.rows.deleteAll")}
            question={t("measure.rows.confirmDeleteAll")}
            act={() => shared.change(changeOf({ case: "clear", value: {} }))}
          />
        </Section>
      )}
    </>
  );
}
