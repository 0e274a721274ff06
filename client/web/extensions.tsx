// Everything that plugs into a bench, listed once. Panels and tools appear in this order.
import { Settings2, SlidersHorizontal } from "lucide";
import { classroom } from "./classroom";
import { measuring } from "./measure";
import { remembering } from "./measure/memory";
import { BenchPanel } from "./panels/bench_panel";
import { PartPanel } from "./panels/part_panel";
import { PlanDialogs } from "./plans/in_lesson";
import { replaying } from "./replay";
import { refilling } from "./replay/refill";
import { ruling } from "./rules";
import { seating } from "./seats";
import { handTool, moveTool, selectTool } from "./tools/grab";
import { keyboardCursor } from "./tools/keyboard";
import { knifeTool } from "./tools/knife";
import { ghost } from "./tools/placing";
import { ropeTool } from "./tools/rope";
import { hands } from "./view/hands";
import { jams, selection } from "./view/highlights";
import type { Extension, Workbench } from "./workbench";

const handling = (bench: Workbench): Extension => ({
  tools: [selectTool(bench), handTool(bench), moveTool(bench), ropeTool(bench), knifeTool(bench)],
  overlays: [ghost(bench), keyboardCursor(bench)],
  underlays: [selection(bench), jams],
  panels: [{ title: "Part", icon: SlidersHorizontal, Body: () => <PartPanel bench={bench} /> }],
});

const sharing = (bench: Workbench): Extension => ({
  overlays: [hands(bench)],
  panels: [{ title: "Bench", icon: Settings2, Body: () => <BenchPanel bench={bench} /> }],
});

const planning = ({ lesson }: Workbench): Extension => ({ bars: [() => <PlanDialogs lesson={lesson} />] });

export const EXTENSIONS: readonly ((bench: Workbench) => Extension)[] = [
  remembering,
  handling,
  ruling,
  classroom,
  seating,
  planning,
  measuring,
  refilling,
  replaying,
  sharing,
];
