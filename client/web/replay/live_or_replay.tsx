import { useComputed } from "@preact/signals";
import type { ComponentChildren, ComponentType, VNode } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import type { BenchSession } from "../board/bench_session";
import { ReplayScreen } from "./replay_screen";
import { enterReplay, leaveReplay, replaySession } from "./replay_session";
import { viewerOf } from "./viewer";
import { WhichBench } from "./which_bench";

interface ScreenProps {
  live: BenchSession;
  children: ComponentChildren;
  BesideReplay?: ComponentType<{ bench: BenchSession }>;
}

/** Shows the live bench, or a replay in its place. If the live one runs on, so do its readings. */
export function LiveOrReplay({ live, children, BesideReplay }: ScreenProps): VNode {
  const viewer = viewerOf(live.lesson);
  const replay = useMemo(() => replaySession(live.lesson, live), [live]);
  const replaying = useComputed(() => viewer.open.value !== undefined).value;
  const was = useRef(false);
  if (replaying !== was.current) (replaying ? enterReplay : leaveReplay)(live, replay);
  was.current = replaying;
  useEffect(() => () => viewer.leave(), [viewer]);
  const origin = viewer.carrying.asking.value;
  return (
    <>
      {replaying ? <ReplayScreen viewer={viewer} bench={replay} /> : children}
      {replaying && BesideReplay && <BesideReplay bench={replay} />}
      {origin && <WhichBench viewer={viewer} origin={origin} />}
    </>
  );
}
