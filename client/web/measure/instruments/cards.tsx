import { CircleSlash2, type IconNode, Play, Ruler, Square, Timer } from "lucide";
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useReducer } from "preact/hooks";
import { t } from "../../base/text";
import { Button } from "../../widgets/button";
import { Icon } from "../../widgets/icon";
import type { KitProps } from "../kit";
import "./cards.css";

const TICK_MS = 50;

function Card({
  name,
  icon,
  text,
  children,
}: {
  name: string;
  icon: IconNode;
  text: string;
  children: ComponentChildren;
}): VNode {
  return (
    <div class="instrument float" role="group" aria-label={name}>
      <Icon of={icon} />
      <strong>{text}</strong>
      {children}
    </div>
  );
}

function StopwatchCard({ kit: { stopwatch, recorder } }: KitProps): VNode {
  const { running } = stopwatch;
  const [, tick] = useReducer((count: number) => count + 1, 0);
  useEffect(() => {
    const timer = running ? setInterval(tick, TICK_MS) : undefined;
    return () => clearInterval(timer);
  }, [running]);
  return (
    <Card
      name={t("measure.instrument.stopwatch")}
      icon={Timer}
      text={recorder.format(".stopwatch", stopwatch.seconds(), "s")}
    >
      <Button
        look="tab"
        icon={running ? Square : Play}
        label={running ? t("measure.instrument.stop") : t("measure.instrument.start")}
        repeats
        onClick={() => (running ? stopwatch.stop() : stopwatch.start())}
      />
      <Button
        look="tab"
        icon={CircleSlash2}
        label={t("measure.instrument.zero")}
        onClick={() => stopwatch.zero()}
      />
    </Card>
  );
}

export function InstrumentCards({ kit }: KitProps): VNode {
  const metres = kit.ruler.reading();
  return (
    <>
      {kit.stopwatch.shown.value && <StopwatchCard kit={kit} />}
      {metres !== undefined && (
        <Card name={t("measure.instrument.ruler")} icon={Ruler} text={kit.ruler.format(metres)}>
          <Button
            look="tab"
            icon={CircleSlash2}
            label={t("measure.instrument.zero")}
            tip={t("measure.instrument.zeroTip")}
            onClick={() => kit.ruler.zero()}
          />
        </Card>
      )}
    </>
  );
}
