import { ListPlus } from "lucide";
import type { VNode } from "preact";
import { t } from "../../base/text";
import { Button } from "../../widgets/button";
import type { KitProps } from "../kit";

export function RecordButton({ kit: { table } }: KitProps): VNode {
  return (
    <Button
      look="primary"
      icon={ListPlus}
      label={table.measures.value ? t("measure.rows.record") : t("measure.rows.add")}
      onClick={() => table.record()}
    />
  );
}
