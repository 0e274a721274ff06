import { ChevronLeft, ChevronRight, Pause, Play, SkipBack, SkipForward } from "lucide";
import type { VNode } from "preact";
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
        label="Previous mark"
        repeats
        onClick={() => goToMark(viewer, -1)}
      />
      <Button
        look="icon"
        icon={ChevronLeft}
        label="Frame back"
        repeats
        tip="One frame back (,)"
        onClick={() => playback.step(-1)}
      />
      <Button
        look="primary"
        icon={playing ? Pause : Play}
        label={playing ? "Pause" : "Play"}
        tip="Play or pause the replay (P)"
        onClick={() => head.toggle()}
      />
      <Button
        look="icon"
        icon={ChevronRight}
        label="Frame on"
        repeats
        tip="One frame on (.)"
        onClick={() => playback.step(1)}
      />
      <Button look="icon" icon={SkipForward} label="Next mark" repeats onClick={() => goToMark(viewer, 1)} />
    </div>
  );
}

function Pickers({ viewer }: ViewerProps): VNode {
  const { head } = viewer.playback;
  const speed = head.speed.value;
  return (
    <div class="pickers">
      <select
        aria-label="Replay speed"
        value={speed}
        onChange={({ currentTarget }) => head.setSpeed(Number(currentTarget.value))}
      >
        {[...new Set([...SPEEDS, speed])].map((option) => (
          <option key={option} value={option}>
            {option}×
          </option>
        ))}
      </select>
      <select
        aria-label="What the bar covers"
        value={viewer.narrowed.value ? "run" : "all"}
        onChange={({ currentTarget }) => viewer.narrow(currentTarget.value === "run")}
      >
        <option value="run">This run</option>
        <option value="all">All runs</option>
      </select>
    </div>
  );
}

/** The strip under a replay's board. */
export function Controls({ viewer }: ViewerProps): VNode {
  const { head } = viewer.playback;
  const led = viewer.led.value;
  return (
    <section class={led ? "replay-controls led" : "replay-controls"} aria-label="Replay controls">
      {led ? (
        <span class="quiet" role="status">
          {head.playing.value ? `Playing at ${head.speed.value}×` : "Paused"}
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
