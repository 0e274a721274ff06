// Pins or clamps a part to another that it overlaps, or to the board.
import { signal } from "@preact/signals";
import { Bolt, Pin } from "lucide";
import { distance } from "../../base/geometry";
import { t } from "../../base/text";
import { titleOf } from "../../model/part";
import { Rules_Tool } from "../../proto/scene_pb";
import { Button } from "../../widgets/button";
import type { Tool, Touch } from "../bench_feature";
import type { BenchSession } from "../bench_session";
import { drawPromise, spotsOf } from "./catching";
import { type Joint, jointAt } from "./joining";

/** A double click is one decision, and its second half would pin both parts to the board. */
const DOUBLE_MS = 500;

export function pinTool(bench: BenchSession): Tool {
  const { lesson, camera } = bench;
  const clamps = signal(false);
  let last: Touch | undefined;

  const jointFor = (touch: Touch): Joint | undefined =>
    bench.moment &&
    jointAt(bench.moment.parts, bench.moment.scene.connections, touch, 1 / camera.view.peek().scale);

  const wordsFor = ({ part, other }: Joint): string => {
    const values = { how: clamps.value ? "clamp" : "pin", part: titleOf(part.piece) };
    return other
      ? t("board.pin.toPart", { ...values, other: titleOf(other.piece) })
      : t("board.pin.toBoard", values);
  };

  const pin = (touch: Touch): void => {
    const isDouble =
      last && (touch.ms ?? NaN) - (last.ms ?? NaN) < DOUBLE_MS && distance(last.at, touch.at) < touch.reach;
    last = touch;
    if (isDouble) return;
    const joint = jointFor(touch);
    if (!joint) return lesson.notices.tell(t("board.pin.nothing"));
    const { at, part, other } = joint;
    void lesson.edit({
      case: "pin",
      value: { a: part.id, b: other?.id, at: { x: at.x, y: at.y }, clamp: clamps.peek() },
    });
  };

  const tool: Tool = {
    name: "board.pin.tool",
    icon: Pin,
    key: "i",
    offered: (rules) => rules.offers(Rules_Tool.HOOKS) && rules.offers(Rules_Tool.TRAY),
    hint() {
      return t(clamps.value ? "board.pin.clampHint" : "board.pin.hint");
    },
    cursor: (touch) => (bench.partAt(touch) ? "crosshair" : undefined),
    press(start) {
      bench.selection.value = undefined;
      // It is made on letting go, so that a finger can read what it is about to do, and slide to aim.
      return bench.partAt(start) && { move: () => undefined, end: pin, cancel: () => undefined };
    },
    stops: () => (bench.moment?.parts ?? []).flatMap(spotsOf).map(({ at }) => at),
    draw(pen) {
      const touch = bench.tool.value === tool ? bench.pointer.value : undefined;
      const joint = touch && jointFor(touch);
      if (joint) drawPromise(pen, joint.at, wordsFor(joint));
    },
    Options: () => (
      <>
        <Button
          look="tab"
          icon={Pin}
          label={t("board.pin.hinge")}
          pressed={!clamps.value}
          onClick={() => (clamps.value = false)}
        />
        <Button
          look="tab"
          icon={Bolt}
          label={t("board.pin.clamp")}
          pressed={clamps.value}
          onClick={() => (clamps.value = true)}
        />
      </>
    ),
  };
  return tool;
}
