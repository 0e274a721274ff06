import type { VNode } from "preact";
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
        options={[["", "Nothing"], ...parts.map(({ id }) => [id, id] as const)]}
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
    <p class="field settings" role="group" aria-label="Protractor’s angle">
      Angle <strong>{formatReading(kit.protractor.reading(), "°")}</strong>
    </p>
  );
}

function Instruments({ kit }: KitProps): VNode {
  const { ruler, protractor, stopwatch } = kit;
  const [rule, dial] = [ruler.state.value, protractor.state.value];
  return (
    <>
      <Switch label="Stopwatch" of={stopwatch.shown} />
      <Toggle label="Ruler" on={rule !== undefined} turn={(on) => ruler.show(on)} />
      {rule && (
        <Settings
          kit={kit}
          names={["Marker follows", "Ruler’s direction"]}
          follows={rule.follows}
          direction={rule.pose.angle}
          follow={(follows) => ruler.set({ follows })}
          turn={(angle) => ruler.set({ pose: { ...rule.pose, angle } })}
        />
      )}
      <Toggle label="Protractor" on={dial !== undefined} turn={(on) => protractor.show(on)} />
      {dial && <Angle kit={kit} />}
      {dial && (
        <Settings
          kit={kit}
          names={["Arm follows", "Direction of 0°"]}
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
      <Switch label="Force arrows" of={shown.forces} />
      <Switch label="Velocity arrows" of={shown.velocities} />
      {(shown.forces.value || shown.velocities.value) && (
        <div class="settings">
          <Switch label="On the selected part only" of={shown.selectedOnly} />
        </div>
      )}
      <Switch label="Energy bars" of={shown.energy} />
      <Section title="Instruments">
        <Instruments kit={kit} />
      </Section>
      <Section title="Labels">
        <Switch label="Tension in each strand" of={shown.tensions} />
        <Switch label="Forces on mounts" of={shown.mounts} />
        <Switch label="Rpm, turns and torque" of={shown.wheels} />
        <Switch label="Work by hands and pullers" of={shown.work} />
      </Section>
    </>
  );
}
