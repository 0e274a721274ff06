import { ListPlus } from "lucide";
import type { VNode } from "preact";
import { Button } from "../../widgets/button";
import type { KitProps } from "../kit";

export function RecordButton({ kit: { table } }: KitProps): VNode {
  return (
    <Button
      look="primary"
      icon={ListPlus}
      label={table.measures.value ? "Record this row" : "Add a row"}
      onClick={() => table.record()}
    />
  );
}
