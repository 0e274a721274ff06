import { ArrowLeft } from "lucide";
import type { VNode } from "preact";
import { t } from "../base/text";
import type { BenchSession } from "../board/bench_session";
import { Transport } from "../board/panels/transport";
import { FreezeButton } from "../classroom/teacher/freeze";
import { WatchAgain } from "../replay/watch_again";
import { Button } from "../widgets/button";
import { LanguageChoice } from "../widgets/language";
import "./top_bar.css";

export function TopBar({
  bench,
  title,
  leave,
}: {
  bench: BenchSession;
  title: string;
  leave: () => void;
}): VNode {
  const { lesson } = bench;
  return (
    <header class={lesson.mayRun.value ? "top-bar runs" : "top-bar"}>
      <div class="name">
        {lesson.isTeacher.value ? (
          <Button look="icon" icon={ArrowLeft} label={t("app.backToDesk")} onClick={leave} />
        ) : (
          <img src="/assets/icon.svg" alt="" width={28} height={28} />
        )}
        <h1>{title}</h1>
        <WatchAgain lesson={lesson} />
        <LanguageChoice />
      </div>
      <Transport lesson={lesson} />
      <div class="corner">
        {lesson.isTeacher.value && <FreezeButton lesson={lesson} />}
        <button type="button" class="button code-chip" onClick={() => (bench.panel.value = "class")}>
          <span class="quiet">{t("app.join.code")}</span> <span class="code">{lesson.code}</span>
        </button>
      </div>
    </header>
  );
}
