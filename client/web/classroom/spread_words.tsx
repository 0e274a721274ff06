import { t } from "../base/text";
import { Words } from "../prose/prose";
import { showGraphWords } from "../widgets/words_dialog";

interface Bar {
  readonly label: string;
  readonly count: number;
  readonly right: number;
}

/** It says nothing of what is right until the solution is `judged` by. */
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

export function showSpread(bars: readonly Bar[], judged: boolean): void {
  const columns = judged ? 3 : 2;
  showGraphWords(t("classroom.words.title"), {
    summary: spreadSummary(bars, judged),
    headings: [t("classroom.words.answer"), t("classroom.words.count"), t("classroom.words.rightCount")].slice(0, columns),
    rows: bars.map(({ label, count, right }) => [<Words key={label} inline text={label} />, count, right].slice(0, columns)),
  });
}
