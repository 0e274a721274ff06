import { useSignalEffect } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { t } from "../base/text";
import { guestsTasks } from "../classroom/guests_tasks";
import { Lesson } from "../model/lesson";
import { FromPlan } from "../prose/prose";
import { Button } from "../widgets/button";
import { Opening, Splash } from "../widgets/splash";
import { Toasts } from "../widgets/toasts";
import { ReplayScreen } from "../replay/replay_screen";
import { replaySession } from "../replay/replay_session";
import { viewerOf } from "../replay/viewer";

/** What a read-only link opens. */
export function GuestScreen({ code, replayToken }: { code: string; replayToken: string }): VNode {
  const lesson = useMemo(() => new Lesson(code, { replayToken }), [code, replayToken]);
  const bench = useMemo(() => replaySession(lesson, undefined, [guestsTasks]), [lesson]);
  const viewer = viewerOf(lesson);
  const status = lesson.link.status.value;
  useSignalEffect(() => {
    document.title = t("replay.guest.tabTitle");
  });
  useEffect(() => {
    lesson.link.open();
    return () => lesson.link.close();
  }, [lesson]);
  useEffect(() => {
    if (status.state === "online" && !viewer.open.peek()) void viewer.watchBusiest();
    if ("text" in status) viewer.leave();
  }, [status, viewer]);
  useEffect(() => () => viewer.leave(), [viewer]);

  if ("text" in status) {
    return (
      <Splash title={t("replay.guest.refused")}>
        <p class="sentence">{status.text}</p>
        <Button label={t("replay.guest.tryAgain")} onClick={() => lesson.link.open()} />
      </Splash>
    );
  }
  if (viewer.open.value)
    return (
      <FromPlan.Provider value={lesson.plan.value}>
        <ReplayScreen viewer={viewer} bench={bench} />
      </FromPlan.Provider>
    );
  return (
    <Opening what="replay" link={lesson.link}>
      <Toasts notices={lesson.notices} />
    </Opening>
  );
}
