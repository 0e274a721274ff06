import { Hand, MousePointer2, Move } from "lucide";
import type { Point } from "../../base/geometry";
import { t } from "../../base/text";
import { isFixed } from "../../equipment/catalogue";
import type { Part } from "../../model/part";
import { Rules_Tool } from "../../proto/scene_pb";
import type { Gesture, Tool, Touch } from "../bench_feature";
import type { BenchSession } from "../bench_session";
import { may } from "../rules/may";
import { drawFreePorts } from "../view/highlights";
import { seatedGrip } from "./seating";
import { isDrag } from "./touches";

/**
 * A pull takes hold at once, to catch what moves. Carrying waits for the pointer to move, so that a
 * click only selects.
 */
export function hold(
  bench: BenchSession,
  part: Part,
  start: Touch,
  carry: boolean,
  along: string[] = [],
  aim = (touch: Touch): Point => seatedGrip(bench, part, start.at, touch) ?? touch.at,
): Gesture {
  const { lesson } = bench;
  let holding = false;
  const takeHold = (): void => {
    holding = true;
    void lesson.command({ case: "grab", value: { piece: part.id, at: start.at, carry, along } });
  };
  const letGo = (): void => {
    // After a reset the server has let go already, and has said so.
    if (holding) void lesson.ask({ case: "release", value: {} });
  };
  if (!carry && !isFixed(part.piece)) takeHold();
  return {
    aim: (touch) => (carry && holding ? aim(touch) : touch.at),
    move(touch) {
      if (!holding && isDrag(start, touch)) takeHold();
    },
    end: letGo,
    cancel(why = lesson.online.peek() ? undefined : t("board.tools.connectionBroke")) {
      if (holding && why) lesson.notices.tell(`${t("board.tools.lostHold")} ${why}`);
      letGo();
    },
  };
}

type Grip = "pull" | "carry";

/** `grips` gives the ways to take hold, the best first. A part that the rules leave none for is only selected. */
function grabbing(bench: BenchSession, grips: () => Grip[]): Pick<Tool, "press" | "cursor" | "carries"> {
  const gripOn = ({ id, cord }: Part): Grip | undefined =>
    grips().find((grip) =>
      grip === "carry"
        ? may(bench.lesson, Rules_Tool.MOVE, id)
        : may(bench.lesson, cord ? Rules_Tool.PULL_ROPES : Rules_Tool.PULL_PARTS),
    );
  return {
    carries: () => grips()[0] === "carry",
    press(touch) {
      const part = bench.partAt(touch);
      bench.select(part ? [part.id] : []);
      const grip = part && gripOn(part);
      return grip && hold(bench, part, touch, grip === "carry");
    },
    cursor(touch) {
      const part = bench.partAt(touch);
      return part && (gripOn(part) ? "grab" : "pointer");
    },
  };
}

export const handTool = (bench: BenchSession): Tool => ({
  name: "board.tools.hand",
  icon: Hand,
  reshapes: true,
  key: "h",
  offered: (rules) => rules.offers(Rules_Tool.PULL_ROPES, Rules_Tool.PULL_PARTS),
  hint() {
    const rules = bench.source.rules.value;
    const pull = !rules.offers(Rules_Tool.PULL_PARTS)
      ? t(rules.offers(Rules_Tool.KNIFE) ? "board.tools.pullOrCut" : "board.tools.pullRopes")
      : rules.offers(Rules_Tool.PULL_ROPES)
        ? t("board.tools.pullAny")
        : t("board.tools.pullParts");
    return rules.offers(Rules_Tool.MOVE) ? `${pull} ${t("board.tools.handMoves")}` : pull;
  },
  ...grabbing(bench, () => (bench.source.playing.peek() ? ["pull"] : ["carry", "pull"])),
  draw(pen, moment) {
    const own = moment.hands.find(({ seat }) => seat === bench.source.ownSeat.value);
    if (own?.piece && may(bench.lesson, Rules_Tool.HOOKS)) drawFreePorts(pen, moment, bench.part(own.piece));
  },
});

/** For a scene that lets nothing be taken hold of. */
export const selectTool = (bench: BenchSession): Tool => ({
  name: "board.tools.select",
  icon: MousePointer2,
  reshapes: true,
  key: "h",
  offered: (rules) => !rules.offers(Rules_Tool.PULL_ROPES, Rules_Tool.PULL_PARTS, Rules_Tool.MOVE),
  hint: () => t("board.tools.selectHint"),
  ...grabbing(bench, () => []),
});

export const moveTool = (bench: BenchSession): Tool => ({
  name: "board.tools.move",
  icon: Move,
  reshapes: true,
  boxes: true,
  key: "m",
  offered: (rules) => rules.offers(Rules_Tool.MOVE),
  hint: () => t("board.tools.moveHint"),
  ...grabbing(bench, () => ["carry"]),
});
