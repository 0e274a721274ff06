import { signal } from "@preact/signals";
import { Slice } from "lucide";
import { type Point, distance, pairs } from "../../base/geometry";
import { t } from "../../base/text";
import { Rules_Tool } from "../../proto/scene_pb";
import type { Tool } from "../bench_feature";
import type { BenchSession } from "../bench_session";

const TRAIL_MS = 450;
/** The stroke is sent in parts as it goes, so that a rope parts under the blade and not on letting go. */
const SEND_MS = 40;

export function knifeTool({ lesson }: BenchSession): Tool {
  const trail = signal<readonly (Point & { readonly ms: number })[]>([]);
  const extendTrail = ({ x, y }: Point): void => {
    const ms = performance.now();
    const kept = trail
      .peek()
      .filter((point, index, all) => ms - point.ms < TRAIL_MS || index === all.length - 1);
    trail.value = [...kept, { x, y, ms }];
  };

  return {
    name: "board.tools.knife",
    icon: Slice,
    key: "k",
    offered: (rules) => rules.offers(Rules_Tool.KNIFE),
    hint: () => t("board.tools.knifeHint"),
    cursor: () => "crosshair",
    press(start) {
      let stroke = [start.at];
      let timer: ReturnType<typeof setTimeout> | undefined;
      const send = (): void => {
        clearTimeout(timer);
        timer = undefined;
        if (stroke.length > 1) void lesson.command({ case: "cut", value: { stroke } });
        stroke = stroke.slice(-1);
      };
      trail.value = [];
      extendTrail(start.at);
      return {
        move({ at }) {
          if (distance(at, stroke[stroke.length - 1] ?? at) === 0) return;
          stroke.push(at);
          extendTrail(at);
          timer ??= setTimeout(send, SEND_MS);
        },
        end: send,
        cancel: () => clearTimeout(timer),
      };
    },
    draw(pen) {
      for (const [from, to] of pairs(trail.value)) {
        const freshness = Math.min(1 - (pen.nowMs - to.ms) / TRAIL_MS, 1);
        if (freshness <= 0) continue;
        pen.animating = true;
        pen.line([from, to], pen.colours.danger, 4 * freshness);
      }
    },
  };
}
