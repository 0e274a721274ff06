import { batch } from "@preact/signals";
import type { VNode } from "preact";
import { DEGREE } from "../base/rounding";
import { rich, t } from "../base/text";
import { isApparatus } from "../equipment/catalogue";
import { titleOf } from "../model/part";
import { Trait, is } from "../model/schema";
import { Choice } from "../widgets/choice";
import { Section } from "../widgets/section";
import { NumberField } from "../widgets/text_field";
import { Toggle } from "../widgets/toggle";
import type { KitProps } from "./kit";
import { INTERVAL, chosenAxes } from "./overlays/switches";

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

function Follows({
  kit,
  label,
  follows,
  follow,
}: Pick<SettingsProps, "kit" | "follows" | "follow"> & { label: string }): VNode {
  const parts =
    kit.bench.source.scene.value?.equipment.filter((piece) => isApparatus(piece) && !is(piece, Trait.CORD)) ??
    [];
  return (
    <Choice
      label={label}
      value={parts.find(({ id }) => id === follows)?.id ?? ""}
      options={[["", t("board.part.nothing")], ...parts.map((piece) => [piece.id, titleOf(piece)] as const)]}
      choose={(id) => follow(id || undefined)}
    />
  );
}

function Settings({ kit, names, follows, direction, follow, turn }: SettingsProps): VNode {
  return (
    <div class="settings">
      <Follows kit={kit} label={names[0]} follows={follows} follow={follow} />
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
      {rich("measure.show.angle", {
        angle: kit.recorder.format(".protractor", kit.protractor.reading(), "°"),
      })}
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

function AxesSettings({ kit: { shown, settings } }: KitProps): VNode {
  const axes = chosenAxes(shown, settings);
  return (
    <div class="settings">
      <Choice
        label={t("measure.show.axes")}
        value={typeof axes === "number" ? "" : axes}
        options={[
          ["", t("measure.show.axesFixed")],
          ["surface", t("measure.show.axesSurface")],
          ["motion", t("measure.show.axesMotion")],
        ]}
        choose={(choice) =>
          batch(() => {
            shown.along_surface.value = choice === "surface";
            shown.along_motion.value = choice === "motion";
          })
        }
      />
      {typeof axes === "number" && (
        <NumberField
          label={t("measure.show.axesDirection")}
          unit="°"
          value={axes}
          commit={(degrees) => void (settings.direction.value = degrees % 360)}
        />
      )}
    </div>
  );
}

function Motion({ kit }: KitProps): VNode {
  const { shown, settings, bench } = kit;
  const { least, most } = INTERVAL;
  return (
    <>
      <Switch label={t("measure.show.trail")} of={shown.trail} />
      <Switch label={t("measure.show.strobe")} of={shown.strobe} />
      {shown.strobe.value && (
        <div class="settings">
          <NumberField
            label={t("measure.show.interval")}
            unit="s"
            value={settings.interval.value}
            commit={(seconds) =>
              seconds < least || seconds > most
                ? t("measure.strobe.outOfRange", { least, most })
                : void (settings.interval.value = seconds)
            }
          />
        </div>
      )}
      <Switch label={t("measure.show.centreOfMass")} of={shown.centre_of_mass} />
      <Follows
        kit={kit}
        label={t("measure.show.viewFollows")}
        follows={bench.camera.follows.value}
        follow={(id) => bench.camera.follow(id)}
      />
    </>
  );
}

export function ShowPanel({ kit }: KitProps): VNode {
  const { shown } = kit;
  return (
    <>
      <Switch label={t("measure.show.forces")} of={shown.forces} />
      <Switch label={t("measure.show.netForce")} of={shown.net_force} />
      <Switch label={t("measure.show.velocities")} of={shown.velocities} />
      <Switch label={t("measure.show.acceleration")} of={shown.acceleration} />
      <Switch label={t("measure.show.momentum")} of={shown.momentum} />
      <Switch label={t("measure.show.components")} of={shown.components} />
      {shown.components.value && <AxesSettings kit={kit} />}
      <Switch label={t("measure.show.selectedOnly")} of={shown.selectedOnly} />
      <Switch label={t("measure.show.diagram")} of={shown.diagram} />
      {shown.diagram.value && (
        <div class="settings">
          <Switch label={t("measure.show.tipToTail")} of={shown.tip_to_tail} />
        </div>
      )}
      <Switch label={t("measure.show.energy")} of={shown.energy} />
      <Section title={t("measure.show.motion")}>
        <Motion kit={kit} />
      </Section>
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
