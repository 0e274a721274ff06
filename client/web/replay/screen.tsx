import { useComputed } from "@preact/signals";
import { GitBranch, History, Presentation, Radio } from "lucide";
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { runErrand } from "../archive/errand";
import { benchName } from "../classroom/groups";
import type { Lesson } from "../model/lesson";
import { Board } from "../panels/board";
import { SidePanel } from "../panels/side_panel";
import { Role } from "../proto/messages_pb";
import { Button } from "../widgets/button";
import { Icon } from "../widgets/icon";
import type { Workbench } from "../workbench";
import { WhichBench } from "./carry_on";
import { Controls } from "./controls";
import { listenToReplayKeys } from "./keys";
import "./replay.css";
import { enterReplay, leaveReplay, replayBench } from "./replay_bench";
import { type ViewerProps, viewerOf } from "./viewer";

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
  if (viewer.led.value) return <p class="quiet">The teacher is showing this to the class.</p>;
  return (
    <div class={lesson.isTeacher.value ? "actions several" : "actions"}>
      {lesson.isTeacher.value && (
        <>
          <Button
            icon={Presentation}
            label={shown ? "Showing the class" : "Show the class"}
            tip="Every screen follows this replay"
            pressed={shown}
            disabled={offline}
            onClick={() => viewer.show(!shown)}
          />
          <Button
            icon={GitBranch}
            label="Carry on from here"
            tip="Make this moment the live bench. The recording is kept whole"
            disabled={offline}
            onClick={carryOn}
          />
        </>
      )}
      {lesson.role.value !== Role.GUEST && (
        <Button look="primary" icon={Radio} label="Back to live" onClick={backToLive} />
      )}
    </div>
  );
}

export function ReplayScreen({ viewer, bench }: ViewerProps & { bench: Workbench }): VNode {
  const { lesson, playback } = viewer;
  const root = useRef<HTMLDivElement>(null);
  useEffect(() => listenToReplayKeys(viewer, bench), [viewer, bench]);
  // The button that led here is gone, and the keyboard must not start again from the top.
  useEffect(() => root.current?.querySelector<HTMLElement>(".buttons .primary")?.focus(), []);
  const number = viewer.open.value?.bench ?? 0;
  const title = bench.lesson.scene.value?.title || lesson.title;
  const projected = lesson.role.value === Role.PROJECTOR;
  return (
    <div ref={root} class={projected ? "bench replay projected" : "bench replay"}>
      <header class="replay-bar">
        <h1>
          <span class="badge">
            <Icon of={History} />
            Replay
          </span>
          <span class="title">{number > 0 ? `${benchName(number)} · ${title}` : title}</span>
        </h1>
        {!projected && <Actions viewer={viewer} />}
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

/** Shows the live bench, or a replay in its place. If the live one runs on, so do its readings. */
export function LiveOrReplay({ live, children }: { live: Workbench; children: ComponentChildren }): VNode {
  const viewer = viewerOf(live.lesson);
  const replay = useMemo(() => replayBench(live.lesson, live), [live]);
  const replaying = useComputed(() => viewer.open.value !== undefined).value;
  const was = useRef(false);
  if (replaying !== was.current) (replaying ? enterReplay : leaveReplay)(live, replay);
  was.current = replaying;
  useEffect(() => {
    runErrand(viewer);
    return () => viewer.leave();
  }, [viewer]);
  const origin = viewer.carrying.asking.value;
  return (
    <>
      {replaying ? <ReplayScreen viewer={viewer} bench={replay} /> : children}
      {origin && <WhichBench viewer={viewer} origin={origin} />}
    </>
  );
}

export function WatchAgain({ lesson }: { lesson: Lesson }): VNode {
  return (
    <div class="watch-again">
      <Button
        look="tab"
        icon={History}
        label="Watch again"
        tip="See the last run again, slowly"
        disabled={!lesson.online.value}
        onClick={() => viewerOf(lesson).watchAgain()}
      />
    </div>
  );
}
