import { Undo2, X } from "lucide";
import type { VNode } from "preact";
import { t } from "../base/text";
import { Button } from "../widgets/button";
import type { ViewerProps } from "./viewer";
import "../board/strip.css";
import "./replaced_strip.css";

export function ReplacedStrip({ viewer: { lesson, carrying } }: ViewerProps): VNode | null {
  const bench = carrying.replaced.value;
  if (bench !== lesson.bench.value) return null;
  const undo = async (): Promise<void> => {
    if (await lesson.command({ case: "undo", value: {} }))
      lesson.notices.tell(t("replay.carryOn.undone", { bench }));
  };
  return (
    <div class="strip replaced">
      <p class="grow sentence" role="status">
        {t("replay.carryOn.done", { bench })}
      </p>
      <Button icon={Undo2} label={t("replay.carryOn.undo")} onClick={undo} />
      <Button
        look="icon"
        icon={X}
        label={t("replay.carryOn.keep")}
        onClick={() => (carrying.replaced.value = undefined)}
      />
    </div>
  );
}
