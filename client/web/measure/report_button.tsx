import { FileText } from "lucide";
import type { VNode } from "preact";
import { t } from "../base/text";
import { openOver } from "../model/opened";
import { Button } from "../widgets/button";

/** Without a seat, it is one's own. */
export const ReportButton = ({ seat = 0, look }: { seat?: number; look?: "tab" }): VNode => (
  <Button
    look={look}
    icon={FileText}
    label={t("measure.report")}
    onClick={() => openOver({ report: seat })}
  />
);
