import { useComputed } from "@preact/signals";
import { Feather, Pause, Play, RotateCcw, StepForward } from "lucide";
import type { VNode } from "preact";
import { numeral } from "../../base/numerals";
import { t } from "../../base/text";
import type { Lesson } from "../../model/lesson";
import { Rules_Tool } from "../../proto/scene_pb";
import { Button } from "../../widgets/button";
import { Icon } from "../../widgets/icon";
import { Clock } from "./clock";
import "./transport.css";

const SPEEDS = [1, 0.5, 0.25, 0.1];

export function Transport({ lesson }: { lesson: Lesson }): VNode {
  const playing = lesson.live.playing.value;
  const speed = useComputed(() => lesson.live.frame.value?.speed ?? 1).value;
  const disabled = !lesson.online.value;
  const send = (action: "play" | "pause" | "reset" | "singleStep" | "still") => () =>
    lesson.command({ case: action, value: {} });
  const reset = (
    <Button
      look="tab"
      icon={RotateCcw}
      label={t("board.time.reset")}
      tip={t("board.time.resetTip")}
      disabled={disabled}
      onClick={send("reset")}
    />
  );
  if (!lesson.mayRun.value || !lesson.live.rules.value.offers(Rules_Tool.RUN)) {
    return (
      <div class="transport">
        <span class="state" role="status">
          <Icon of={playing ? Play : Pause} />
          {!playing
            ? t("board.time.paused")
            : speed < 1
              ? t("board.time.slow", { speed })
              : t("board.time.playing")}
        </span>
        {lesson.mayRun.value && reset}
        <Clock source={lesson.live} />
      </div>
    );
  }
  return (
    <div class="transport" role="group" aria-label={t("board.time.title")}>
      <Button
        look="primary"
        icon={playing ? Pause : Play}
        label={playing ? t("board.time.pause") : t("board.time.play")}
        tip={t("board.time.playTip")}
        disabled={disabled}
        onClick={send(playing ? "pause" : "play")}
      />
      {reset}
      <Button
        look="tab"
        icon={StepForward}
        label={t("board.time.step")}
        repeats
        tip={t("board.time.stepTip")}
        disabled={disabled}
        onClick={send("singleStep")}
      />
      <Button
        look="tab"
        icon={Feather}
        label={t("board.time.still")}
        tip={t("board.time.stillTip")}
        disabled={disabled}
        onClick={send("still")}
      />
      <select
        aria-label={t("board.time.speed")}
        title={t("board.time.speedTip")}
        value={speed}
        disabled={disabled}
        onChange={({ currentTarget }) =>
          void lesson.command({ case: "setSpeed", value: { speed: Number(currentTarget.value) } })
        }
      >
        {[...new Set([...SPEEDS, speed])].map((option) => (
          <option key={option} value={option}>
            {numeral(option)}×
          </option>
        ))}
      </select>
      <Clock source={lesson.live} />
    </div>
  );
}
