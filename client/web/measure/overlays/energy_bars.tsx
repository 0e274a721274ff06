import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { KitProps } from "../kit";
import { formatReading } from "../numbers/format";
import { Peak } from "./peak";

/** Long, or energy that is lost would not show as a shorter bar. */
const MEMORY_SECONDS = 120;
const BARS = [
  ["Kinetic", ".kinetic"],
  ["Gravitational", ".gravitational"],
  ["Spring", ".spring"],
  ["Total", ".energy"],
] as const;

function Bars({ kit: { recorder, bench } }: KitProps): VNode {
  const peaks = useMemo(
    () => ({ above: new Peak(MEMORY_SECONDS), below: new Peak(MEMORY_SECONDS) }),
    [recorder.heightZero],
  );
  const frame = bench.lesson.frame.value;
  const hasSpring = frame?.scene.equipment.some(({ kind }) => kind.case === "spring");
  const bars = BARS.filter(([name]) => name !== "Spring" || hasSpring).map(([name, source]) => ({
    name,
    joules: recorder.now(source) ?? 0,
  }));
  const joules = bars.map((bar) => bar.joules);
  peaks.above.add(frame?.time ?? 0, Math.max(0, ...joules));
  peaks.below.add(frame?.time ?? 0, -Math.min(0, ...joules));
  // Once its zero is moved, gravitational energy can be negative, and the bars then start further in.
  const [low, high] = [Math.min(-peaks.below.value, ...joules), Math.max(peaks.above.value, ...joules, 1e-3)];
  const percent = (value: number): string => `${(100 * value) / (high - low)}%`;
  return (
    <ul class="energy float" aria-label="Energy">
      {bars.map(({ name, joules: value }) => (
        <li key={name}>
          <span>{name}</span>
          <strong>{formatReading(value, "J")}</strong>
          <div class="track">
            <div
              class={name.toLowerCase()}
              style={{ marginLeft: percent(Math.min(value, 0) - low), width: percent(Math.abs(value)) }}
            />
          </div>
        </li>
      ))}
    </ul>
  );
}

export function EnergyBars({ kit }: KitProps): VNode | null {
  if (!kit.shown.energy.value) return null;
  return kit.recorder.reading(".energy") ? (
    <Bars kit={kit} />
  ) : (
    <p class="energy float">The energy is hidden.</p>
  );
}
