import type { VNode } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { QuickBar } from "../classroom/quick_bar";
import { EXTENSIONS } from "../extensions";
import type { Lesson } from "../model/lesson";
import { Board } from "../panels/board";
import { SidePanel } from "../panels/side_panel";
import { ToolRail } from "../panels/tool_rail";
import { TopBar } from "../panels/top_bar";
import { Tray } from "../panels/tray";
import { Rules_Tool } from "../proto/scene_pb";
import { LiveOrReplay } from "../replay/screen";
import { may } from "../rules/access";
import { listenToShortcuts } from "../tools/shortcuts";
import { Workbench } from "../workbench";
import { goTo } from "./route";

export function BenchScreen({ lesson }: { lesson: Lesson }): VNode {
  const bench = useMemo(() => new Workbench(lesson, EXTENSIONS), [lesson]);
  return (
    <div class="under-quick">
      <QuickBar bench={bench} />
      <LiveOrReplay live={bench}>
        <LiveBench bench={bench} />
      </LiveOrReplay>
    </div>
  );
}

function LiveBench({ bench }: { bench: Workbench }): VNode {
  const { lesson } = bench;
  const title = (!lesson.step.value && lesson.scene.value?.title) || lesson.title;
  useEffect(() => listenToShortcuts(bench), [bench]);
  useEffect(() => {
    document.title = `${title} · ropelab`;
  }, [title]);
  return (
    <div class="bench">
      <TopBar bench={bench} title={title} leave={() => goTo()} />
      <ToolRail bench={bench} />
      <main>
        {bench.all("bars").map((Bar, index) => (
          <Bar key={index} />
        ))}
        <Board bench={bench} />
        {bench.trayOpen.value && !bench.cover.value && may(lesson, Rules_Tool.TRAY) && <Tray bench={bench} />}
      </main>
      <SidePanel bench={bench} />
    </div>
  );
}
