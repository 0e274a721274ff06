import { type JsonValue, fromJson } from "@bufbuild/protobuf";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { numeral } from "../base/numerals";
import { type TextKey, t } from "../base/text";
import { AGAINST } from "../measure/display";
import { MOST_LINES, TOOLS } from "../measure/graph/graph";
import { TOOL_LOOKS } from "../measure/graph/graph_panel";
import type { Switches } from "../measure/overlays/switches";
import type { Quantity } from "../measure/readings/catalogue";
import { QuantitySelect } from "../measure/readings/quantity_select";
import { FITS, FIT_NAMES, fitSwitch } from "../measure/table/plot_fits";
import { isReading } from "../measure/table/scene_sources";
import type { Lesson } from "../model/lesson";
import { titleOf } from "../model/part";
import { SceneSchema } from "../proto/scene_pb";
import { Choice } from "../widgets/choice";
import { Section } from "../widgets/section";
import { NumberField } from "../widgets/text_field";
import { Toggle } from "../widgets/toggle";
import { sourcesIn } from "./column_sources";
import { Line } from "./inputs";
import { type DisplayDraft, displayDraft } from "./plan_draft";
import { SlidersForm, taking } from "./sliders_form";
import "./display_form.css";

export const SWITCH_LABELS = {
  forces: "measure.show.forces",
  net_force: "measure.show.netForce",
  velocities: "measure.show.velocities",
  acceleration: "measure.show.acceleration",
  momentum: "measure.show.momentum",
  components: "measure.show.components",
  along_surface: "plans.display.alongSurface",
  along_motion: "plans.display.alongMotion",
  selectedOnly: "measure.show.selectedOnly",
  diagram: "measure.show.diagram",
  tip_to_tail: "measure.show.tipToTail",
  trail: "measure.show.trail",
  strobe: "measure.show.strobe",
  centre_of_mass: "measure.show.centreOfMass",
  tensions: "measure.show.tensions",
  mounts: "measure.show.mounts",
  wheels: "measure.show.wheels",
  work: "measure.show.work",
  energy: "measure.show.energy",
  stopwatch: "measure.instrument.stopwatch",
  ruler: "measure.instrument.ruler",
  protractor: "measure.instrument.protractor",
} as const satisfies Record<keyof Switches | "stopwatch" | "ruler" | "protractor", TextKey>;

type Options = readonly (readonly [value: string, text: string])[];

interface FieldsProps {
  display: DisplayDraft;
  set: (changes: Partial<DisplayDraft>) => void;
}

const turned = (show: readonly string[], name: string, on: boolean): string[] => [
  ...show.filter((each) => each !== name),
  ...(on ? [name] : []),
];

/** Switches of which one at most is on. The first option is none of them. */
function OneOf({
  display: { show },
  set,
  label,
  options,
}: FieldsProps & { label: string; options: Options }): VNode {
  const isOption = (name: string): boolean => options.some(([value]) => value === name);
  const choose = (name: string): void =>
    set({
      show: turned(
        show.filter((each) => !isOption(each)),
        name,
        name !== "",
      ),
    });
  return <Choice label={label} value={show.find(isOption) ?? ""} options={options} choose={choose} />;
}

interface ListProps {
  sources: readonly string[];
  readings: readonly Quantity[];
  labelled: (number: number) => string;
  change: (sources: string[]) => void;
}

/** Those that are chosen, and room for one more. */
function ReadingList({ sources, readings, labelled, change }: ListProps): VNode {
  const lacking = sources
    .filter((source) => !readings.some((each) => each.source === source))
    .map((source) => ({ source, group: t("plans.columns.notInScene"), name: source, unit: "" }));
  return (
    <>
      {[...sources, ""].slice(0, MOST_LINES).map((source, index) => (
        <label key={index} class="text">
          {labelled(index + 1)}
          <QuantitySelect
            optional
            label={labelled(index + 1)}
            prompt={t("plans.question.forNothing")}
            quantities={[...lacking, ...readings]}
            value={source}
            choose={(chosen) =>
              change(Object.assign([...sources], { [index]: chosen?.source }).filter(Boolean))
            }
          />
        </label>
      ))}
    </>
  );
}

function SuggestFields({ display: { suggest }, set }: FieldsProps): VNode {
  return (
    <>
      <Toggle
        label={t("plans.display.suggests")}
        on={suggest !== undefined}
        turn={(on) => set({ suggest: on ? { from: 0, to: 1 } : undefined })}
      />
      {suggest && (
        <div class="slider-fields">
          {(["from", "to"] as const).map((end) => (
            <NumberField
              key={end}
              label={t(end === "from" ? "measure.graph.start" : "measure.graph.end")}
              unit="s"
              value={suggest[end]}
              commit={taking((time) => set({ suggest: { ...suggest, [end]: time } }))}
            />
          ))}
        </div>
      )}
    </>
  );
}

function GraphFields({ display, set, readings }: FieldsProps & { readings: readonly Quantity[] }): VNode {
  const { graph, show, stacked, match } = display;
  const change = (sources: string[]): void =>
    set({
      graph: sources,
      show: turned(show, AGAINST, sources.length > 1 && show.includes(AGAINST)),
      ...(sources.length === 0 && { stacked: false, match: "" }),
    });
  const tools = TOOLS.map((tool) => [tool, t(TOOL_LOOKS[tool].label)] as const);
  return (
    <>
      <ReadingList
        sources={graph}
        readings={readings}
        labelled={(number) => t("plans.display.reading", { number })}
        change={change}
      />
      {graph.length > 1 && (
        <Toggle
          label={t("plans.display.against")}
          on={show.includes(AGAINST)}
          turn={(on) => set({ show: turned(show, AGAINST, on) })}
        />
      )}
      {graph.length > 0 && (
        <>
          <Toggle label={t("measure.graph.stackTip")} on={stacked} turn={(on) => set({ stacked: on })} />
          <Line
            label={t("plans.display.match")}
            value={match}
            placeholder={`0 ${numeral(0.5)}; 2 ${numeral(1.5)}; 4 ${numeral(1.5)}`}
            type={(typed) => set({ match: typed })}
          />
        </>
      )}
      <OneOf
        display={display}
        set={set}
        label={t("measure.graph.tools")}
        options={[["", t("plans.display.usual")], ...tools]}
      />
    </>
  );
}

interface DisplayProps {
  display?: DisplayDraft;
  /** That the step's benches start from. */
  scene?: JsonValue;
  lesson?: Lesson;
  change: (display?: DisplayDraft) => void;
}

function Fields({
  display,
  set,
  scene: held,
  lesson,
}: FieldsProps & Pick<DisplayProps, "scene" | "lesson">): VNode {
  const bench = lesson?.live.scene.value;
  const scene = useMemo(() => (held ? fromJson(SceneSchema, held) : bench), [held, bench]);
  const readings = useMemo(() => sourcesIn(scene).filter(({ source }) => isReading(source)), [scene]);
  const part = (field: "select" | "follow", label: string): VNode => {
    const names = new Map(scene?.equipment.map((piece) => [piece.id, titleOf(piece)]));
    const id = display[field];
    const lacking: Options = id === "" || names.has(id) ? [] : [[id, t("measure.graph.gone", { label: id })]];
    const options: Options = [["", t("plans.question.forNothing")], ...lacking, ...names];
    return (
      <Choice label={label} value={id} options={options} choose={(chosen) => set({ [field]: chosen })} />
    );
  };
  const fits = FIT_NAMES.map((fit) => [fit === "line" ? "" : fitSwitch(fit), t(FITS[fit].choice)] as const);
  return (
    <>
      <SlidersForm sliders={display.vary ?? []} scene={scene} change={(vary) => set({ vary: [...vary] })} />
      <ReadingList
        sources={display.readings ?? []}
        readings={readings}
        labelled={(number) => t("plans.display.figure", { number })}
        change={(sources) => set({ readings: sources })}
      />
      <GraphFields display={display} set={set} readings={readings} />
      <SuggestFields display={display} set={set} />
      <OneOf display={display} set={set} label={t("plans.display.fit")} options={fits} />
      {part("select", t("plans.display.select"))}
      {part("follow", t("plans.display.follow"))}
      <div class="display-switches">
        {Object.entries(SWITCH_LABELS).map(([name, label]) => (
          <Toggle
            key={name}
            label={t(label)}
            on={display.show.includes(name)}
            turn={(on) => set({ show: turned(display.show, name, on) })}
          />
        ))}
      </div>
    </>
  );
}

export function DisplayForm({ display, change, ...rest }: DisplayProps): VNode {
  return (
    <Section title={t("plans.display.title")}>
      <Toggle
        label={t("plans.display.sets")}
        on={display !== undefined}
        turn={(on) => change(on ? displayDraft() : undefined)}
      />
      {display && (
        <Fields display={display} set={(changes) => change({ ...display, ...changes })} {...rest} />
      )}
    </Section>
  );
}
