import type { VNode } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { inOwnLanguage } from "../base/library_text";
import { BenchSession } from "../board/bench_session";
import { Board } from "../board/board";
import { SidePanel } from "../board/panels/side_panel";
import { ToolRail } from "../board/panels/tool_rail";
import { Tray } from "../board/panels/tray";
import { may } from "../board/rules/may";
import { listenToShortcuts } from "../board/tools/shortcuts";
import { QuickBar } from "../classroom/quick_bar";
import { finishOpening } from "../desk/past/opening";
import { kitOf } from "../measure/kit";
import { Lab } from "../measure/lab/lab";
import { placeOfLab } from "../measure/lab/place";
import { sharedTableOf } from "../measure/table/shared_table";
import type { Lesson } from "../model/lesson";
import { opened } from "../model/opened";
import { goTo } from "../model/route";
import { Rules_Tool } from "../proto/scene_pb";
import { LiveOrReplay } from "../replay/live_or_replay";
import { viewerOf } from "../replay/viewer";
import { type Installers, benchFeatures } from "./bench_features";
import { onDemand } from "./fetching";
import { TopBar } from "./top_bar";
import "../board/bench_grid.css";
import "./bench_screen.css";

const FetchedReport = onDemand(async () => (await import("../marks/report/report_screen")).ReportScreen);

interface ScreenProps {
  lesson: Lesson;
  ofRole?: Installers;
  /** Shown in place of the bench, whose readings and tools stay as they are. */
  instead?: VNode;
}

export function BenchScreen({ lesson, ofRole, instead }: ScreenProps): VNode {
  const bench = useMemo(() => new BenchSession(lesson, lesson.live, benchFeatures(ofRole)), [lesson]);
  useEffect(() => finishOpening(viewerOf(lesson)), [lesson]);
  if (instead) return instead;
  if (opened.value.report !== undefined) return <FetchedReport lesson={lesson} seat={0} />;
  return (
    <div class="under-quick">
      <QuickBar bench={bench} />
      <LiveOrReplay live={bench}>
        <LiveScreen bench={bench} />
      </LiveOrReplay>
    </div>
  );
}

function LiveScreen({ bench }: { bench: BenchSession }): VNode {
  const { lesson } = bench;
  const title = (!lesson.step.value && inOwnLanguage(lesson.live.scene.value?.title ?? "")) || lesson.title;
  const undo = sharedTableOf(lesson).history;
  useEffect(() => listenToShortcuts(bench, undo), [bench, undo]);
  useEffect(() => {
    document.title = `${title} · ropelab`;
  }, [title]);
  const place = placeOfLab(bench);
  return (
    <div class={place ? `bench lab-${place}` : "bench"}>
      <TopBar bench={bench} title={title} leave={() => goTo()} />
      <ToolRail bench={bench} undo={undo} />
      <main>
        <div class={lesson.isTeacher.value ? "bars across" : "bars"}>
          {bench.all("bars").map((Bar, index) => (
            <Bar key={index} />
          ))}
        </div>
        <Board bench={bench} />
        {place && place !== "task" && <Lab kit={kitOf(bench)} brief={place === "brief"} />}
        {bench.trayOpen.value && !bench.cover.value && may(lesson, Rules_Tool.TRAY) && <Tray bench={bench} />}
      </main>
      <SidePanel bench={bench} />
    </div>
  );
}
