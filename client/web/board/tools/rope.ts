import { signal } from "@preact/signals";
import { Spline } from "lucide";
import { type Point, distance } from "../../base/geometry";
import { t } from "../../base/text";
import { portsOf } from "../../equipment/catalogue";
import type { Moment } from "../../model/moment";
import { Rules_Tool } from "../../proto/scene_pb";
import type { Tool, Touch } from "../bench_feature";
import type { BenchSession } from "../bench_session";
import { drawGlow } from "../view/hands";
import { drawFreePorts } from "../view/highlights";
import { selectMade } from "./piece_actions";

/** In reaches of the pointer: how near a port an end ties, and how far apart a stroke's points are. */
const TIE_REACH = 2;
const SPACING = 0.25;
const MOST_POINTS = 4096;
const UNTIEABLE = ["teeth", "shaft", "rim"];

function portNear({ parts }: Moment, { at, reach }: Touch): Point | undefined {
  const ports = parts.flatMap((part) =>
    Object.entries(portsOf(part))
      .filter(([name]) => !UNTIEABLE.includes(name))
      .map(([, port]) => port),
  );
  return ports
    .filter((port) => distance(port, at) <= TIE_REACH * reach)
    .sort((a, b) => distance(a, at) - distance(b, at))[0];
}

export function ropeTool(bench: BenchSession): Tool {
  const stroke = signal<readonly Point[]>([]);

  const lay = async (drawn: readonly Point[], reach: number): Promise<void> => {
    const value = { stroke: drawn.map(({ x, y }) => ({ x, y })), reach: TIE_REACH * reach };
    selectMade(bench, await bench.lesson.edit({ case: "drawRope", value }));
    if (stroke.peek() === drawn) stroke.value = [];
  };

  const tool: Tool = {
    name: "board.tools.drawing",
    icon: Spline,
    key: "r",
    offered: (rules) => rules.offers(Rules_Tool.ROPES),
    hint: () => t("board.tools.drawingHint"),
    cursor: () => "crosshair",
    press(start) {
      bench.selection.value = undefined;
      stroke.value = [start.at];
      return {
        move({ at, reach }) {
          const points = stroke.peek();
          const far = distance(at, points[points.length - 1] ?? at) >= SPACING * reach;
          if (far && points.length < MOST_POINTS - 1) stroke.value = [...points, at];
        },
        end(touch) {
          const isClick = stroke
            .peek()
            .every((point) => distance(point, start.at) <= TIE_REACH * start.reach);
          stroke.value = isClick ? [] : [...stroke.peek(), touch.at];
          if (!isClick) void lay(stroke.peek(), touch.reach);
        },
        cancel: () => (stroke.value = []),
      };
    },
    draw(pen, moment) {
      if (bench.tool.value !== tool) return;
      drawFreePorts(pen, moment);
      pen.line(stroke.value, pen.colours.ropeEdge, 5);
      pen.paint(undefined, pen.colours.rope, 3);
      const port = bench.pointer.value && portNear(moment, bench.pointer.value);
      if (port) drawGlow(pen, port, pen.colours.accent);
    },
  };
  return tool;
}
