import { ArrowLeft, Feather, Pause, Play, RotateCcw, StepForward } from "lucide";
import type { VNode } from "preact";
import { useComputed } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { FreezeButton } from "../classroom/teacher/freeze";
import type { Lesson } from "../model/lesson";
import { Rules_Tool } from "../proto/scene_pb";
import { WatchAgain } from "../replay/screen";
import { Button } from "../widgets/button";
import { Icon } from "../widgets/icon";
import type { Workbench } from "../workbench";

const SPEEDS = [1, 0.5, 0.25, 0.1];
const CLOCK_MS = 100;

export function Clock({ lesson }: { lesson: Lesson }): VNode {
  const [time, setTime] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTime(lesson.player.time(performance.now())), CLOCK_MS);
    return () => clearInterval(timer);
  }, [lesson]);
  return (
    <span class="clock" role="timer" aria-label="Bench time">
      {time.toFixed(2)} s
    </span>
  );
}

function Transport({ lesson }: { lesson: Lesson }): VNode {
  const playing = lesson.playing.value;
  const speed = useComputed(() => lesson.frame.value?.speed ?? 1).value;
  const disabled = !lesson.online.value;
  const send = (action: "play" | "pause" | "reset" | "singleStep" | "still") => () =>
    lesson.command({ case: action, value: {} });
  const reset = (
    <Button
      look="tab"
      icon={RotateCcw}
      label="Reset"
      tip="Back to the set-up"
      disabled={disabled}
      onClick={send("reset")}
    />
  );
  if (!lesson.mayRun.value || !lesson.rules.value.offers(Rules_Tool.RUN)) {
    return (
      <div class="transport">
        <span class="state" role="status">
          <Icon of={playing ? Play : Pause} />
          {!playing ? "Paused" : speed < 1 ? `Slow, ${speed}×` : "Playing"}
        </span>
        {lesson.mayRun.value && reset}
        <Clock lesson={lesson} />
      </div>
    );
  }
  return (
    <div class="transport" role="group" aria-label="Time">
      <Button
        look="primary"
        icon={playing ? Pause : Play}
        label={playing ? "Pause" : "Play"}
        tip="Play or pause (P)"
        disabled={disabled}
        onClick={send(playing ? "pause" : "play")}
      />
      {reset}
      <Button
        look="tab"
        icon={StepForward}
        label="Step"
        repeats
        tip="On by 1/60 s (.)"
        disabled={disabled}
        onClick={send("singleStep")}
      />
      <Button
        look="tab"
        icon={Feather}
        label="Still"
        tip="Take all motion away"
        disabled={disabled}
        onClick={send("still")}
      />
      <select
        aria-label="Playing speed"
        title="Slow motion"
        value={speed}
        disabled={disabled}
        onChange={({ currentTarget }) =>
          void lesson.command({ case: "setSpeed", value: { speed: Number(currentTarget.value) } })
        }
      >
        {[...new Set([...SPEEDS, speed])].map((option) => (
          <option key={option} value={option}>
            {option}×
          </option>
        ))}
      </select>
      <Clock lesson={lesson} />
    </div>
  );
}

export function TopBar({
  bench,
  title,
  leave,
}: {
  bench: Workbench;
  title: string;
  leave: () => void;
}): VNode {
  const { lesson } = bench;
  return (
    <header class={lesson.mayRun.value ? "top-bar runs" : "top-bar"}>
      <div class="name">
        {lesson.isTeacher.value ? (
          <Button look="icon" icon={ArrowLeft} label="Back to the desk" onClick={leave} />
        ) : (
          <img src="/assets/icon.svg" alt="" width={28} height={28} />
        )}
        <h1>{title}</h1>
        <WatchAgain lesson={lesson} />
      </div>
      <Transport lesson={lesson} />
      <div class="corner">
        {lesson.isTeacher.value && <FreezeButton lesson={lesson} />}
        <button type="button" class="button code-chip" onClick={() => (bench.panel.value = "Class")}>
          <span class="quiet">Code</span> <span class="code">{lesson.code}</span>
        </button>
      </div>
    </header>
  );
}
