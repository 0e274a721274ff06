import { Redo2, Shapes, Undo2 } from "lucide";
import type { VNode } from "preact";
import { sharedTableOf } from "../measure/table/shared_table";
import { Rules_Tool } from "../proto/scene_pb";
import { Button } from "../widgets/button";
import type { Workbench } from "../workbench";

export function ToolRail({ bench }: { bench: Workbench }): VNode {
  const { lesson, tool, trayOpen } = bench;
  const { trail } = sharedTableOf(lesson);
  const watching = !lesson.mayTouch.value;
  const rules = lesson.rules.value;
  return (
    <nav class="rail tools" aria-label="Tools">
      {bench.tools.value.map((each) => (
        <Button
          key={each.name}
          look="tab"
          icon={each.icon}
          label={each.name}
          tip={`${each.hint} (${each.key.toUpperCase()})`}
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
            label="Add"
            tip="The tray of equipment (A)"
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
            label="Undo"
            repeats
            disabled={watching || !trail.can("undo")}
            onClick={() => trail.go("undo")}
          />
          <Button
            look="tab"
            icon={Redo2}
            label="Redo"
            repeats
            disabled={watching || !trail.can("redo")}
            onClick={() => trail.go("redo")}
          />
        </>
      )}
    </nav>
  );
}
