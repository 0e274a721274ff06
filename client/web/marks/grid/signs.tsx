// Each state has a shape of its own, so that none is told by its colour alone.
import {
  Check,
  CircleDot,
  Clock,
  Contrast,
  type IconNode,
  LifeBuoy,
  MessageSquare,
  PenLine,
  X,
} from "lucide";
import type { VNode } from "preact";
import { t } from "../../base/text";
import { Icon } from "../../widgets/icon";
import type { CellState } from "../sheet";
import "./signs.css";

type Flag = "stuck" | "late" | "commented";

const STATES: Record<Exclude<CellState, "unanswered">, IconNode> = {
  right: Check,
  partly: Contrast,
  wrong: X,
  toMark: PenLine,
  answered: CircleDot,
};
const ICONS = { ...STATES, stuck: LifeBuoy, late: Clock, commented: MessageSquare };

export const Sign = ({ of }: { of: CellState | Flag }): VNode => (
  <span class="marks-sign" data-sign={of} aria-hidden="true">
    {of === "unanswered" ? "–" : <Icon of={ICONS[of]} />}
  </span>
);

/** A screen reader has the words in each cell. */
export function Legend(): VNode {
  const entries: [CellState | Flag, string][] = [
    ...([...Object.keys(STATES), "unanswered"] as CellState[]).map((state): [CellState, string] => [
      state,
      t("marks.cell.state", { state }),
    ]),
    ["stuck", t("marks.stuck")],
    ["late", t("classroom.homework.late")],
    ["commented", t("marks.cell.commented")],
  ];
  return (
    <ul class="marks-legend" aria-hidden="true">
      {entries.map(([sign, words]) => (
        <li key={sign}>
          <Sign of={sign} /> {words}
        </li>
      ))}
    </ul>
  );
}
