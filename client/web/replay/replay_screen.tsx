import { GitBranch, History, Presentation, Radio } from "lucide";
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { inOwnLanguage } from "../base/library_text";
import { t } from "../base/text";
import type { BenchSession } from "../board/bench_session";
import { Board } from "../board/board";
import { SidePanel } from "../board/panels/side_panel";
import { benchName } from "../model/groups";
import { Role } from "../proto/messages_pb";
import { Button } from "../widgets/button";
import { Icon } from "../widgets/icon";
import { LanguageChoice } from "../widgets/language";
import { Controls } from "./controls";
import { listenToReplayKeys } from "./keys";
import type { ViewerProps } from "./viewer";
import "../board/bench_grid.css";
import "./replay_screen.css";

function Actions({ viewer }: ViewerProps): VNode {
  const { lesson, playback } = viewer;
  const shown = viewer.shown.value;
  const offline = !lesson.online.value;
  const carryOn = (): void => {
    const [open, shot] = [viewer.open.peek(), playback.shot];
    if (!open || !shot) return;
    playback.head.pause();
    void viewer.carrying.start({ bench: open.bench, from: { case: "ms", value: BigInt(shot.ms) } });
  };
  const backToLive = (): void => {
    viewer.close();
    requestAnimationFrame(() => document.querySelector<HTMLElement>(".watch-again button")?.focus());
  };
  if (viewer.led.value) return <p class="quiet">{t("replay.screen.led")}</p>;
  return (
    <div class={lesson.isTeacher.value ? "actions several" : "actions"}>
      {lesson.isTeacher.value && (
        <>
          <Button
            icon={Presentation}
            label={shown ? t("replay.screen.showing") : t("replay.screen.show")}
            tip={t("replay.screen.showTip")}
            pressed={shown}
            disabled={offline}
            onClick={() => viewer.show(!shown)}
          />
          <Button
            icon={GitBranch}
            label={t("replay.screen.carryOn")}
            tip={t("replay.screen.carryOnTip")}
            disabled={offline}
            onClick={carryOn}
          />
        </>
      )}
      {lesson.role.value !== Role.GUEST && (
        <Button look="primary" icon={Radio} label={t("replay.screen.backToLive")} onClick={backToLive} />
      )}
    </div>
  );
}

interface ScreenProps extends ViewerProps {
  bench: BenchSession;
  /** These two stand in for the bench's name and for the usual buttons. */
  whose?: string;
  actions?: VNode;
}

export function ReplayScreen({ viewer, bench, whose, actions }: ScreenProps): VNode {
  const { lesson, playback } = viewer;
  const root = useRef<HTMLDivElement>(null);
  useEffect(() => listenToReplayKeys(viewer, bench), [viewer, bench]);
  // The button that led here is gone, and the keyboard must not start again from the top.
  useEffect(() => root.current?.querySelector<HTMLElement>(".buttons .primary")?.focus(), []);
  const number = viewer.open.value?.bench ?? 0;
  const title = inOwnLanguage(bench.source.scene.value?.title ?? "") || lesson.title;
  const projected = lesson.role.value === Role.PROJECTOR;
  return (
    <div ref={root} class={projected ? "bench replay projected" : "bench replay"}>
      <header class="replay-bar">
        <h1>
          <span class="badge">
            <Icon of={History} />
            {t("replay.screen.badge")}
          </span>
          <span class="title">{number > 0 ? `${whose ?? benchName(number)} · ${title}` : title}</span>
        </h1>
        <LanguageChoice />
        {actions ? <div class="actions">{actions}</div> : !projected && <Actions viewer={viewer} />}
      </header>
      <main>
        <Board bench={bench} />
        <p class="replay-problem sentence" role="status">
          {playback.problem.value || undefined}
        </p>
      </main>
      <Controls viewer={viewer} />
      {!projected && <SidePanel bench={bench} />}
    </div>
  );
}
