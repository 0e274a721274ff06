// A student's bench as it stood when they answered.
import { ArrowLeft } from "lucide";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { t } from "../base/text";
import type { BenchSession } from "../board/bench_session";
import type { Lesson } from "../model/lesson";
import { closeOpened } from "../model/opened";
import { ReplayScreen } from "../replay/replay_screen";
import { replaySession } from "../replay/replay_session";
import { viewerOf } from "../replay/viewer";
import { Button } from "../widgets/button";
import { Opening } from "../widgets/splash";

const sessions = new WeakMap<Lesson, BenchSession>();

function sessionOf(lesson: Lesson): BenchSession {
  const kept = sessions.get(lesson);
  if (kept) return kept;
  const session = replaySession(lesson);
  // That panel leads to other benches, and changes them.
  session.add({ hiddenPanels: [(id) => id === "replay"] });
  session.panel.value = undefined;
  sessions.set(lesson, session);
  return session;
}

interface ReplayProps {
  lesson: Lesson;
  bench: number;
  ms: number;
  name?: string;
}

export function AnswersReplay({ lesson, bench, ms, name }: ReplayProps): VNode {
  const viewer = viewerOf(lesson);
  const session = sessionOf(lesson);
  const [asked, setAsked] = useState(false);
  const [open, online] = [viewer.open.value, lesson.online.value];
  useEffect(() => {
    if (online && !asked) void viewer.watch(bench, ms).then(() => setAsked(true));
  }, [viewer, bench, ms, online, asked]);
  useEffect(() => () => viewer.leave(), [viewer]);
  // The grid shows why it was refused.
  useEffect(() => {
    if (asked && !open) closeOpened("replay");
  }, [asked, open]);
  const back = (
    <Button look="primary" icon={ArrowLeft} label={t("marks.back")} onClick={() => closeOpened("replay")} />
  );
  if (!open || !asked)
    return (
      <Opening what="replay" link={lesson.link}>
        {back}
      </Opening>
    );
  return (
    <ReplayScreen
      viewer={viewer}
      bench={session}
      whose={open.bench === bench ? name : undefined}
      actions={back}
    />
  );
}
