import { Bookmark, type IconNode, RotateCcw, Scissors, TriangleAlert, Trophy, Unplug } from "lucide";
import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { t } from "../base/text";
import { type Mark, Mark_Kind } from "../proto/archive_pb";
import { Icon } from "../widgets/icon";
import { formatPlace, nameOf, spread } from "./marks";
import type { Playhead } from "./playhead";
import type { ViewerProps } from "./viewer";
import "./scrub_bar.css";

export const MARK_ICONS: Record<Mark_Kind, IconNode> = {
  [Mark_Kind.CUT]: Scissors,
  [Mark_Kind.JAM]: TriangleAlert,
  [Mark_Kind.RESET]: RotateCcw,
  [Mark_Kind.SAVE]: Bookmark,
  [Mark_Kind.GAP]: Unplug,
  [Mark_Kind.SOLVED]: Trophy,
};

const MARK_PX = 16;
/** A press this near to a mark means the mark. */
const SNAP_PX = 8;
/** A save's name is written out where it has this much room. */
const NAME_PX = 60;

interface ThumbProps {
  head: Playhead;
  disabled: boolean;
  snap: (ms: number) => number;
}

/** Apart from the marks, since it moves at every refresh of the screen. */
function Thumb({ head, disabled, snap }: ThumbProps): VNode {
  const [ms, [from, to]] = [head.ms.value, head.span.value];
  const pressed = useRef(false);
  return (
    <input
      type="range"
      aria-label={t("replay.controls.place")}
      aria-valuetext={t("replay.controls.placeOfAll", { place: formatPlace(ms), end: formatPlace(to) })}
      min={from}
      max={to}
      value={Math.floor(ms)}
      disabled={disabled}
      style={{ "--share": (ms - from) / Math.max(to - from, 1) }}
      onPointerDown={() => {
        pressed.current = !disabled;
        if (!disabled) head.pause();
      }}
      onInput={({ currentTarget: { valueAsNumber } }) => {
        head.cue(pressed.current ? snap(valueAsNumber) : valueAsNumber, false);
        pressed.current = false;
      }}
    />
  );
}

export function ScrubBar({ viewer }: ViewerProps): VNode {
  const { head } = viewer.playback;
  const span = head.span.value;
  const all = viewer.open.value?.timeline.marks;
  const track = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(1);
  useLayoutEffect(() => {
    const resizes = new ResizeObserver(([entry]) => setWidth(entry?.contentRect.width || 1));
    if (track.current) resizes.observe(track.current);
    return () => resizes.disconnect();
  }, []);

  const marks = useMemo(() => spread(all ?? [], span, width / MARK_PX), [all, span, width]);
  const pixelOf = (ms: number | bigint): number =>
    (width * (Number(ms) - span[0])) / Math.max(span[1] - span[0], 1);
  const snap = (ms: number): number =>
    Number(marks.find((mark) => Math.abs(pixelOf(mark.ms) - pixelOf(ms)) <= SNAP_PX)?.ms ?? ms);
  const label = (mark: Mark, index: number): VNode | false => {
    const [before, after] = [marks[index - 1], marks[index + 1]];
    const here = pixelOf(mark.ms);
    const right = pixelOf(after?.ms ?? span[1]) - here - MARK_PX;
    const left = before?.name ? 0 : here - pixelOf(before?.ms ?? span[0]) - MARK_PX;
    const room = right >= NAME_PX ? right : left;
    return (
      room >= NAME_PX && (
        <bdi class={room === right ? undefined : "before"} style={{ maxWidth: `${room}px` }}>
          {mark.name}
        </bdi>
      )
    );
  };
  return (
    <div class="scrub">
      <div ref={track} class="marks" aria-hidden="true">
        {marks.map((mark, index) => (
          <span
            key={mark.ms}
            class={Mark_Kind[mark.kind].toLowerCase()}
            data-name={nameOf(mark)}
            style={{ left: `${pixelOf(mark.ms)}px` }}
          >
            <Icon of={MARK_ICONS[mark.kind]} />
            {mark.name && label(mark, index)}
          </span>
        ))}
      </div>
      <Thumb head={head} disabled={viewer.led.value} snap={snap} />
    </div>
  );
}
