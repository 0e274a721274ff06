import { signal } from "@preact/signals";
import { Download } from "lucide";
import type { VNode } from "preact";
import { t } from "../base/text";
import { Button } from "../widgets/button";
import { download } from "../widgets/download";
import { type Cell, type Dialect, toCsv } from "./numbers/csv";
import "./csv_download.css";

const dialect = signal<Dialect>((0.5).toLocaleString().includes(",") ? "semicolon" : "comma");

interface CsvDownloadProps {
  name: string;
  label?: string;
  /** Gives nothing if they could not be had. */
  rows: () => Cell[][] | Promise<Cell[][] | undefined>;
}

export function CsvDownload({ name, label = t("measure.csv.download"), rows }: CsvDownloadProps): VNode {
  const save = async (): Promise<void> => {
    const cells = await rows();
    if (cells) download(name, "csv", toCsv(cells, dialect.value), "text/csv;charset=utf-8");
  };
  return (
    <div class="row csv">
      <select
        aria-label={t("measure.csv.dialect")}
        value={dialect.value}
        onChange={({ currentTarget }) => (dialect.value = currentTarget.value as Dialect)}
      >
        <option value="comma">{t("measure.csv.commas")}</option>
        <option value="semicolon">{t("measure.csv.semicolons")}</option>
      </select>
      <Button icon={Download} label={label} onClick={save} />
    </div>
  );
}
