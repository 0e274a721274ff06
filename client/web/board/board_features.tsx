import { Settings2, SlidersHorizontal } from "lucide";
import type { BenchFeature } from "./bench_feature";
import type { BenchSession } from "./bench_session";
import { BenchPanel } from "./panels/bench_panel";
import { PartPanel } from "./panels/part_panel";
import { building } from "./tools/building";
import { drafts } from "./tools/drafts";
import { drawTool } from "./tools/draw";
import { handTool, moveTool, selectTool } from "./tools/grab";
import { handles } from "./tools/handles";
import { keyboardCursor } from "./tools/keyboard";
import { knifeTool } from "./tools/knife";
import { pinTool } from "./tools/pin";
import { ghost } from "./tools/placing";
import { ropeTool } from "./tools/rope";
import { hands } from "./view/hands";
import { jams, selection } from "./view/highlights";

/** Taking hold of parts, and their values. */
export const toolsFeature = (bench: BenchSession): BenchFeature => ({
  tools: [
    selectTool(bench),
    handTool(bench),
    moveTool(bench),
    ropeTool(bench),
    drawTool(bench),
    pinTool(bench),
    knifeTool(bench),
  ],
  instruments: [building(bench), handles(bench)],
  overlays: [ghost(bench), drafts(bench), keyboardCursor(bench)],
  underlays: [selection(bench), jams],
  panels: [
    {
      id: "part",
      title: "board.panels.part",
      icon: SlidersHorizontal,
      Body: () => <PartPanel bench={bench} />,
    },
  ],
});

/** What is everybody's: the others' hands, and the bench's settings. */
export const sharedBenchFeature = (bench: BenchSession): BenchFeature => ({
  overlays: [hands(bench)],
  panels: [
    {
      id: "bench",
      title: "board.panels.bench",
      icon: Settings2,
      Body: () => <BenchPanel bench={bench} />,
    },
  ],
});
