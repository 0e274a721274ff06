import type { VNode } from "preact";
import { rich, t } from "../base/text";
import { Trait, is } from "../model/schema";
import { Choice } from "../widgets/choice";
import { Section } from "../widgets/section";
import { NumberField } from "../widgets/text_field";
import { Toggle } from "../widgets/toggle";
import type { KitProps } from "./kit";
import { formatReading } from "./numbers/format";

const DEGREE = Math.PI / 180;

function Switch({ label, of }: { label: string; of: { value: boolean } }): VNode {
  return <Toggle label={label} on={of.value} turn={(on) => (of.value = on)} />;
}

interface SettingsProps extends KitProps {
  /** The names of the two fields. */
  names: readonly [follows: string, direction: string];
  follows?: string;
  direction: number;
  follow: (id?: string) => void;
  turn: (direction: number) => void;
}

function Settings({ kit, names, follows, direction, follow, turn }: SettingsProps): VNode {
  const parts = kit.bench.source.scene.value?.equipment.filter((piece) => !is(piece, Trait.CORD)) ?? [];
  return (
    <div class="settings">
      <Choice
        label={names[0]}
        value={parts.find(({ id }) => id === follows)?.id ?? ""}
        options={[["", t("board.part.nothing")], ...parts.map(({ id }) => [id, id] as const)]}
        choose={(id) => follow(id || undefined)}
      />
      <NumberField
        label={names[1]}
        unit="°"
        value={Number((direction / DEGREE).toFixed(1))}
        commit={(degrees) => {
          turn(degrees * DEGREE);
          return undefined;
        }}
      />
    </div>
  );
}

function Angle({ kit }: KitProps): VNode {
  return (
    <p class="field settings" role="group" aria-label={t("measure.show.protractorAngle")}>
      {rich("measure.show.angle", { angle: formatReading(kit.protractor.reading(), "°") })}
    </p>
  );
}

function Instruments({ kit }: KitProps): VNode {
  const { ruler, protractor, stopwatch } = kit;
  const [rule, dial] = [ruler.state.value, protractor.state.value];
  return (
    <>
      <Switch label={t("measure.instrument.stopwatch")} of={stopwatch.shown} />
      <Toggle label={t("measure.instrument.ruler")} on={rule !== undefined} turn={(on) => ruler.show(on)} />
      {rule && (
        <Settings
          kit={kit}
          names={[t("measure.show.markerFollows"), t("measure.show.rulerDirection")]}
          follows={rule.follows}
          direction={rule.pose.angle}
          follow={(follows) => ruler.set({ follows })}
          turn={(angle) => ruler.set({ pose: { ...rule.pose, angle } })}
        />
      )}
      <Toggle
        label={t("measure.instrument.protractor")}
        on={dial !== undefined}
        turn={(on) => protractor.show(on)}
      />
      {dial && <Angle kit={kit} />}
      {dial && (
        <Settings
          kit={kit}
          names={[t("measure.show.armFollows"), t("measure.show.zeroDirection")]}
          follows={dial.follows}
          direction={dial.base}
          follow={(follows) => protractor.set({ follows })}
          turn={(base) => protractor.set({ base })}
        />
      )}
    </>
  );
}

export function ShowPanel({ kit }: KitProps): VNode {
  const { shown } = kit;
  return (
    <>
      <Switch label={t("measure.show.forces")} of={shown.forces} />
      <Switch label={t("measure.show.velocities")} of={shown.velocities} />
      {(shown.forces.value || shown.velocities.value) && (
        <div class="settings">
          <Switch label={t("measure.show.selectedOnly")} of={shown.selectedOnly} />
        </div>
      )}
      <Switch label={t("measure.show.energy")} of={shown.energy} />
      <Section title={t("measure.show.instruments")}>
        <Instruments kit={kit} />
      </Section>
      <Section title={t("measure.show.labels")}>
        <Switch label={t("measure.show.tensions")} of={shown.tensions} />
        <Switch label={t("measure.show.mounts")} of={shown.mounts} />
        <Switch label={t("measure.show.wheels")} of={shown.wheels} />
        <Switch label={t("measure.show.work")} of={shown.work} />
      </Section>
    </>
  );
}
