import { ChevronLeft, ChevronRight, Pause, Play, SkipBack, SkipForward } from "lucide";
import type { VNode } from "preact";
import { numeral } from "../base/numerals";
import { t } from "../base/text";
import { ClockFace } from "../board/panels/clock";
import { Button } from "../widgets/button";
import { goToMark } from "./keys";
import { SPEEDS } from "./playhead";
import { ScrubBar } from "./scrub_bar";
import type { ViewerProps } from "./viewer";
import "./controls.css";

function Clock({ viewer }: ViewerProps): VNode {
  return <ClockFace seconds={viewer.playback.calmFrame.value?.time ?? 0} />;
}

function Buttons({ viewer }: ViewerProps): VNode {
  const { playback } = viewer;
  const { head } = playback;
  const playing = head.playing.value;
  return (
    <div class="buttons">
      <Button
        look="icon"
        icon={SkipBack}
        label={t("replay.controls.previousMark")}
        repeats
        onClick={() => goToMark(viewer, -1)}
      />
      <Button
        look="icon"
        icon={ChevronLeft}
        label={t("replay.controls.frameBack")}
        repeats
        tip={t("replay.controls.frameBackTip")}
        onClick={() => playback.step(-1)}
      />
      <Button
        look="primary"
        icon={playing ? Pause : Play}
        label={playing ? t("replay.controls.pause") : t("replay.controls.play")}
        tip={t("replay.controls.playTip")}
        onClick={() => head.toggle()}
      />
      <Button
        look="icon"
        icon={ChevronRight}
        label={t("replay.controls.frameOn")}
        repeats
        tip={t("replay.controls.frameOnTip")}
        onClick={() => playback.step(1)}
      />
      <Button
        look="icon"
        icon={SkipForward}
        label={t("replay.controls.nextMark")}
        repeats
        onClick={() => goToMark(viewer, 1)}
      />
    </div>
  );
}

function Pickers({ viewer }: ViewerProps): VNode {
  const { head } = viewer.playback;
  const speed = head.speed.value;
  return (
    <div class="pickers">
      <select
        aria-label={t("replay.controls.speed")}
        value={speed}
        onChange={({ currentTarget }) => head.setSpeed(Number(currentTarget.value))}
      >
        {[...new Set([...SPEEDS, speed])].map((option) => (
          <option key={option} value={option}>
            {numeral(option)}×
          </option>
        ))}
      </select>
      <select
        aria-label={t("replay.controls.span")}
        value={viewer.narrowed.value ? "run" : "all"}
        onChange={({ currentTarget }) => viewer.narrow(currentTarget.value === "run")}
      >
        <option value="run">{t("replay.controls.thisRun")}</option>
        <option value="all">{t("replay.controls.allRuns")}</option>
      </select>
    </div>
  );
}

/** The strip under a replay's board. */
export function Controls({ viewer }: ViewerProps): VNode {
  const { head } = viewer.playback;
  const led = viewer.led.value;
  return (
    <section class={led ? "replay-controls led" : "replay-controls"} aria-label={t("replay.controls.title")}>
      {led ? (
        <span class="quiet" role="status">
          {head.playing.value
            ? t("replay.controls.playing", { speed: head.speed.value })
            : t("replay.controls.paused")}
        </span>
      ) : (
        <Buttons viewer={viewer} />
      )}
      <ScrubBar viewer={viewer} />
      <Clock viewer={viewer} />
      {!led && <Pickers viewer={viewer} />}
    </section>
  );
}
