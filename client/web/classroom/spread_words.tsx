import { t } from "../base/text";
import { Words } from "../prose/prose";
import { showGraphWords } from "../widgets/words_dialog";
import { type Bar, spreadSummary } from "./spread_summary";

export function showSpread(bars: readonly Bar[], judged: boolean): void {
  const columns = judged ? 3 : 2;
  showGraphWords(t("classroom.words.title"), {
    summary: spreadSummary(bars, judged),
    headings: [
      t("classroom.words.answer"),
      t("classroom.words.count"),
      t("classroom.words.rightCount"),
    ].slice(0, columns),
    rows: bars.map(({ label, count, right }) =>
      [<Words key={label} inline text={label} />, count, right].slice(0, columns),
    ),
  });
}
