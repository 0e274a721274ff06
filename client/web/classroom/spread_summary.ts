import { t } from "../base/text";

export interface Bar {
  readonly label: string;
  readonly count: number;
  readonly right: number;
}

/** It says how many are right only once the answers are `judged` by a solution. */
export function spreadSummary(bars: readonly Bar[], judged: boolean): string[] {
  const total = (of: "count" | "right"): number => bars.reduce((sum, bar) => sum + bar[of], 0);
  if (total("count") === 0) return [t("classroom.spread.empty")];
  const count = Math.max(...bars.map((bar) => bar.count));
  const answers = bars.flatMap((bar) => (bar.count === count ? bar.label : [])).join("; ");
  return [
    t("classroom.words.total", { count: total("count") }),
    t("classroom.words.commonest", { count, answers }),
    ...(judged ? [t("classroom.words.right", { count: total("right") })] : []),
  ];
}
