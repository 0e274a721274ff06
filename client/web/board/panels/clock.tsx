import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { numeral } from "../../base/numerals";
import { t } from "../../base/text";
import type { BenchSource } from "../../model/bench_source";
import "./clock.css";

const CLOCK_MS = 100;

export function Clock({ source }: { source: BenchSource }): VNode {
  const [time, setTime] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTime(source.player.time(performance.now())), CLOCK_MS);
    return () => clearInterval(timer);
  }, [source]);
  return <ClockFace seconds={time} />;
}

export function ClockFace({ seconds }: { seconds: number }): VNode {
  return (
    <span class="clock" role="timer" aria-label={t("board.time.clock")}>
      {numeral(seconds.toFixed(2))} s
    </span>
  );
}
