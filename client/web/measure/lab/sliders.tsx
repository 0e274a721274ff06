import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { inOwnLanguage } from "../../base/library_text";
import { numeral } from "../../base/numerals";
import { withUnit } from "../../base/units";
import type { Slider } from "../../proto/plan_pb";
import { NumberField } from "../../widgets/text_field";
import type { KitProps } from "../kit";
import { positionOf } from "../table/slider_sources";
import "./sliders.css";

/** Longer than the gap between the repeats of a held key, each of which would reset the bench. */
const KEY_PAUSE_MS = 350;

function OneSlider({
  kit: { bench, graph, recorder },
  slider,
  index,
}: KitProps & { slider: Slider; index: number }): VNode {
  const { lesson, source } = bench;
  const { unit, least, most, step } = slider;
  const label = inOwnLanguage(slider.label);
  /** Where this person has put it, until the server has answered. */
  const [held, hold] = useState<number>();
  const keys = useRef({ used: false, timer: 0 }).current;
  const position = positionOf(slider, source.scene.value, (reading) => recorder.now(reading));
  const value = held ?? position;
  const readOnly = !lesson.mayRun.value || !lesson.online.value;
  const stepId = lesson.step.value?.id;
  const vary = async (to: number): Promise<string | undefined> => {
    const { refusal } = await lesson.ask({ case: "vary", value: { slider: index, value: to, step: stepId } });
    if (!refusal) graph.goLive();
    return refusal || undefined;
  };
  const release = async (to: number): Promise<void> => {
    const refusal = await vary(to);
    if (refusal) lesson.notices.tell(refusal, "refusal");
    // The answer may overtake the frame that shows the new value.
    setTimeout(() => hold((now) => (now === to ? undefined : now)), refusal ? 0 : KEY_PAUSE_MS);
  };
  return (
    <div class="slider">
      <NumberField label={label} unit={unit} value={value} readOnly={readOnly} commit={vary} />
      <input
        type="range"
        aria-label={label}
        aria-valuetext={withUnit(numeral(value), unit)}
        min={least}
        max={most}
        step={step || "any"}
        value={value}
        disabled={readOnly}
        onPointerDown={() => (keys.used = false)}
        onKeyDown={() => (keys.used = true)}
        onInput={({ currentTarget }) => hold(currentTarget.valueAsNumber)}
        // A drag that ends where it began brings no change.
        onPointerUp={() => value === position && hold(undefined)}
        onChange={({ currentTarget: { valueAsNumber } }) => {
          clearTimeout(keys.timer);
          keys.timer = window.setTimeout(() => void release(valueAsNumber), keys.used ? KEY_PAUSE_MS : 0);
        }}
      />
    </div>
  );
}

export function Sliders({ kit }: KitProps): VNode {
  const { id, display } = kit.bench.lesson.step.value ?? {};
  const isNext = kit.progress.next.value === "done" && kit.progress.columns.value.length > 0;
  return (
    <div class={isNext ? "sliders next" : "sliders"}>
      {display?.vary.map((slider, index) => (
        <OneSlider key={`${id}.${index}`} kit={kit} slider={slider} index={index} />
      ))}
    </div>
  );
}
