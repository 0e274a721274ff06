import { Redo2, Shapes, Undo2 } from "lucide";
import type { VNode } from "preact";
import { t } from "../../base/text";
import { Rules_Tool } from "../../proto/scene_pb";
import { Button } from "../../widgets/button";
import type { BenchSession } from "../bench_session";
import type { Undo } from "../tools/undo";
import "./rail.css";
import "./tool_rail.css";

export function ToolRail({ bench, undo }: { bench: BenchSession; undo: Undo }): VNode | null {
  const { lesson, tool, trayOpen } = bench;
  const watching = !lesson.live.mayTouch.value;
  const rules = lesson.live.rules.value;
  // With nothing to choose, the bench has the room.
  if (bench.tools.value.length < 2 && !rules.offers(Rules_Tool.TRAY) && !rules.offers(Rules_Tool.UNDO))
    return null;
  return (
    <nav class={watching ? "rail tools idle" : "rail tools"} aria-label={t("board.tools.title")}>
      {bench.tools.value.map((each) => (
        <Button
          key={each.name}
          look="tab"
          icon={each.icon}
          label={t(each.name)}
          tip={`${each.hint()} (${each.key.toUpperCase()})`}
          disabled={watching}
          pressed={tool.value === each}
          onClick={() => (tool.value = each)}
        />
      ))}
      {rules.offers(Rules_Tool.TRAY) && (
        <>
          <hr />
          <Button
            look="tab"
            icon={Shapes}
            label={t("board.tools.add")}
            tip={t("board.tools.addTip")}
            disabled={watching}
            pressed={trayOpen.value}
            onClick={() => (trayOpen.value = !trayOpen.value)}
          />
        </>
      )}
      {rules.offers(Rules_Tool.UNDO) && (
        <>
          <hr />
          <Button
            look="tab"
            icon={Undo2}
            label={t("board.tools.undo")}
            repeats
            disabled={watching || !undo.can("undo")}
            onClick={() => undo.go("undo")}
          />
          <Button
            look="tab"
            icon={Redo2}
            label={t("board.tools.redo")}
            repeats
            disabled={watching || !undo.can("redo")}
            onClick={() => undo.go("redo")}
          />
        </>
      )}
    </nav>
  );
}
