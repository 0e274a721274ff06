import { computed, signal } from "@preact/signals";
import { Download } from "lucide";
import type { VNode } from "preact";
import { ENGLISH, decimalMarkOf, wording } from "../base/language";
import { t } from "../base/text";
import { Button } from "../widgets/button";
import { download } from "../widgets/download";
import { type Cell, type Dialect, toCsv } from "./numbers/csv";
import "./csv_download.css";

const chosen = signal<Dialect | undefined>(undefined);

/** Somebody who reads English for want of French still has a French spreadsheet. */
const dialect = computed<Dialect>(() => {
  const { language, mark } = wording.value;
  return chosen.value ?? ((language === ENGLISH ? decimalMarkOf() : mark) === "," ? "semicolon" : "comma");
});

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
        onChange={({ currentTarget }) => (chosen.value = currentTarget.value as Dialect)}
      >
        <option value="comma">{t("measure.csv.commas")}</option>
        <option value="semicolon">{t("measure.csv.semicolons")}</option>
      </select>
      <Button icon={Download} label={label} onClick={save} />
    </div>
  );
}
