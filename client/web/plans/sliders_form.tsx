import { X } from "lucide";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { t } from "../base/text";
import { tidy } from "../measure/numbers/format";
import { type Quantity, labelOf } from "../measure/readings/catalogue";
import { QuantitySelect } from "../measure/readings/quantity_select";
import { namedValue } from "../measure/table/slider_sources";
import type { Scene } from "../proto/scene_pb";
import { Button } from "../widgets/button";
import { type Commit, NumberField } from "../widgets/text_field";
import { Line } from "./inputs";
import type { SliderDraft } from "./plan_draft";
import { targetsIn } from "./slider_targets";

/** The server's limit. */
const MOST_SLIDERS = 4;

/** A draft takes any number. The server checks them together when the plan is saved. */
export const taking =
  (take: (value: number) => void): Commit<number> =>
  (value) => {
    take(value);
    return undefined;
  };

/** It goes from half the value to twice that, in round steps. */
function sliderFor(target: Quantity, value: number): SliderDraft {
  const size = Math.abs(value) || 1;
  const step = tidy(10 ** Math.floor(Math.log10(size / 5)));
  const [least = 0, most = 0] = (value ? [value / 2, 2 * value] : [0, 1])
    .map((end) => tidy(Math.round(end / step) * step))
    .sort((a, b) => a - b);
  const label = labelOf(target).replace(/^./, (first) => first.toUpperCase());
  return { label, unit: target.unit, least, most, step, sets: [{ value: target.source, times: 1, plus: 0 }] };
}

interface SliderProps {
  slider: SliderDraft;
  targets: readonly Quantity[];
  set: (changes: Partial<SliderDraft>) => void;
}

function Targets({ slider: { sets }, targets, set }: SliderProps): VNode {
  const lacking = sets
    .filter(({ value }) => !targets.some(({ source }) => source === value))
    .map(({ value }) => ({ source: value, group: t("plans.sliders.other"), name: value, unit: "" }));
  return (
    <>
      {[...sets, undefined].map((target, index) => {
        const label = t(index === 0 ? "plans.sliders.sets" : "plans.sliders.alsoSets");
        const put = (changes: Partial<SliderDraft["sets"][number]>): void => {
          const changed = { value: "", times: 1, plus: 0, ...target, ...changes };
          set({ sets: Object.assign([...sets], { [index]: changed }).filter(({ value }) => value) });
        };
        return (
          <div key={index} class="slider-fields">
            <label class="text">
              {label}
              <QuantitySelect
                optional={index > 0}
                label={label}
                prompt={t("plans.question.forNothing")}
                quantities={[...lacking, ...targets]}
                value={target?.value}
                choose={(chosen) => put({ value: chosen?.source ?? "" })}
              />
            </label>
            {target && (
              <>
                <NumberField
                  label={t("plans.sliders.times")}
                  unit=""
                  value={target.times}
                  commit={taking((times) => put({ times }))}
                />
                <NumberField
                  label={t("plans.sliders.plus")}
                  unit={targets.find(({ source }) => source === target.value)?.unit ?? ""}
                  value={target.plus}
                  commit={taking((plus) => put({ plus }))}
                />
              </>
            )}
          </div>
        );
      })}
    </>
  );
}

const RANGE = {
  least: "plans.sliders.least",
  most: "plans.sliders.most",
  step: "plans.sliders.step",
} as const;

interface SlidersProps {
  sliders: readonly SliderDraft[];
  scene?: Scene;
  change: (sliders: readonly SliderDraft[]) => void;
}

export function SlidersForm({ sliders, scene, change }: SlidersProps): VNode {
  const targets = useMemo(() => targetsIn(scene), [scene]);
  return (
    <>
      {sliders.map((slider, index) => {
        const set = (changes: Partial<SliderDraft>): void =>
          change(sliders.map((each) => (each === slider ? { ...slider, ...changes } : each)));
        const number = index + 1;
        return (
          <div key={index} class="column" role="group" aria-label={t("plans.sliders.slider", { number })}>
            <div class="cells">
              <Line label={t("plans.sliders.label")} value={slider.label} type={(label) => set({ label })} />
              <Line label={t("plans.columns.unit")} value={slider.unit} type={(unit) => set({ unit })} />
              <Button
                look="icon"
                icon={X}
                label={t("plans.sliders.remove", { number })}
                onClick={() => change(sliders.filter((each) => each !== slider))}
              />
            </div>
            <div class="slider-fields">
              {(["least", "most", "step"] as const).map((key) => (
                <NumberField
                  key={key}
                  label={t(RANGE[key])}
                  unit={slider.unit}
                  value={slider[key]}
                  commit={taking((value) => set({ [key]: value }))}
                />
              ))}
            </div>
            <Targets slider={slider} targets={targets} set={set} />
          </div>
        );
      })}
      {scene && sliders.length < MOST_SLIDERS && (
        <label class="text" key={sliders.length}>
          {t("plans.sliders.add")}
          <QuantitySelect
            label={t("plans.sliders.add")}
            prompt={t("plans.sliders.choose")}
            quantities={targets}
            choose={(target) =>
              target && change([...sliders, sliderFor(target, namedValue(scene, target.source))])
            }
          />
        </label>
      )}
    </>
  );
}
