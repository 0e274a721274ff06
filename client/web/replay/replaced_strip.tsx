import { Undo2, X } from "lucide";
import type { VNode } from "preact";
import { Button } from "../widgets/button";
import { benchInWords } from "./carrying_on";
import type { ViewerProps } from "./viewer";
import "../board/strip.css";
import "./replaced_strip.css";

export function ReplacedStrip({ viewer: { lesson, carrying } }: ViewerProps): VNode | null {
  const bench = carrying.replaced.value;
  if (bench !== lesson.bench.value) return null;
  const undo = async (): Promise<void> => {
    if (await lesson.command({ case: "undo", value: {} }))
      lesson.notices.tell(`${benchInWords(bench)} is as it was.`);
  };
  return (
    <div class="strip replaced">
      <p class="grow sentence" role="status">
        {benchInWords(bench)} now carries on from that moment.
      </p>
      <Button icon={Undo2} label="Undo that" onClick={undo} />
      <Button look="icon" icon={X} label="Keep it" onClick={() => (carrying.replaced.value = undefined)} />
    </div>
  );
}
