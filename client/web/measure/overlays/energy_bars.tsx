import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { t } from "../../base/text";
import { isFromAbove } from "../../board/view/extent";
import { isElastic } from "../../equipment/catalogue";
import type { Kit, KitProps } from "../kit";
import { Peak } from "./peak";
import "./energy_bars.css";

/** Long, or energy that is lost would not show as a shorter bar. */
const MEMORY_SECONDS = 120;
/** Less work than this is rounding, and needs no bar. */
const LEAST_WORK = 5e-4;

interface Bar {
  readonly name: string;
  readonly source: string;
  readonly joules: number;
  readonly from: number;
}

/** What a run has had so far. Its bar then stays, even if the energy is taken out again. */
interface Seen {
  hasWork: boolean;
  /** A rope or a soft contact stores energy too. */
  hasStretched: boolean;
}

function barsOf({ recorder, bench }: Kit, { hasWork, hasStretched }: Seen): Bar[] {
  const bar = (name: string, source: string, from = 0): Bar => ({
    name,
    source,
    joules: recorder.now(source) ?? 0,
    from,
  });
  const scene = bench.source.frame.value?.scene;
  const hasSpring = hasStretched || scene?.equipment.some(isElastic);
  const mechanical = [
    bar(t("measure.energy.kinetic"), ".kinetic"),
    ...(isFromAbove(scene) ? [] : [bar(t("measure.energy.gravitational"), ".gravitational")]),
    ...(hasSpring ? [bar(t("measure.energy.elastic"), ".spring")] : []),
  ];
  if (!recorder.reading(".thermal")) return [...mechanical, bar(t("measure.energy.mechanical"), ".energy")];
  const total = bar(t("measure.energy.total"), ".total");
  // It starts where the total did, so the two end together.
  const work = bar(t("measure.energy.work"), ".work", total.joules - (recorder.now(".work") ?? 0));
  return [...mechanical, bar(t("measure.energy.thermal"), ".thermal"), total, ...(hasWork ? [work] : [])];
}

function Bars({ kit }: KitProps): VNode {
  const { recorder, bench } = kit;
  const frame = bench.source.frame.value;
  const peaks = useMemo(
    () => ({ above: new Peak(MEMORY_SECONDS), below: new Peak(MEMORY_SECONDS) }),
    [recorder.heightZero],
  );
  const run = useMemo((): Seen => ({ hasWork: false, hasStretched: false }), [frame?.bench, frame?.run]);
  run.hasWork ||= Math.abs(recorder.now(".work") ?? 0) > LEAST_WORK;
  run.hasStretched ||= (recorder.now(".spring") ?? 0) > LEAST_WORK;
  const bars = barsOf(kit, run);
  const ends = bars.flatMap(({ from, joules }) => [from, from + joules]);
  peaks.above.add(frame?.time ?? 0, Math.max(...ends));
  peaks.below.add(frame?.time ?? 0, -Math.min(...ends));
  // Once its zero is moved, gravitational energy can be negative, and the bars then start further in.
  const [low, high] = [Math.min(-peaks.below.value, ...ends), Math.max(peaks.above.value, ...ends, 1e-3)];
  const percent = (value: number): string => `${(100 * value) / (high - low)}%`;
  return (
    <ul class="energy float" aria-label={t("measure.energy.title")}>
      {bars.map(({ name, source, joules, from }) => (
        <li key={name} class={`${source.slice(1)}-bar`}>
          <span>{name}</span>
          <strong>{kit.recorder.format(source, joules, "J")}</strong>
          <div class="track">
            <div
              style={{
                marginLeft: percent(from + Math.min(joules, 0) - low),
                width: percent(Math.abs(joules)),
              }}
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
    <p class="energy float">{t("measure.energy.hidden")}</p>
  );
}
